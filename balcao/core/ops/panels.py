"""Core's own panels and set-up steps, on the home page."""

from dataclasses import replace

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from balcao.core import failures
from balcao.core.console import home, links
from balcao.core.console.first_steps import ADMINISTER, Step
from balcao.core.console.home import Button, Panel, Row
from balcao.core.db import encryption
from balcao.core.delivery import destinations
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import mail, outages, webhooks
from balcao.core.inference import store
from balcao.core.llm import claude, health
from balcao.core.llm.models import ClaudeCall
from balcao.core.turns.models import Turn

STEPS = (
    Step(
        "claude",
        900,
        gettext_lazy("Connect Claude"),
        gettext_lazy("Set ANTHROPIC_API_KEY in .env and restart Balcão."),
        ADMINISTER,
        lambda: bool(settings.ANTHROPIC_API_KEY),
    ),
    Step(
        "email",
        910,
        gettext_lazy("Set up e-mail"),
        gettext_lazy("For codes, invitations and alerts: set EMAIL_URL in .env and restart."),
        ADMINISTER,
        mail.is_configured,
    ),
)


def engine(user: User) -> Panel:
    local = Panel(_("Answering now"), "neurology", str(Turn.Engine.LOCAL.label))
    if not settings.ANTHROPIC_API_KEY:
        note = _("To have Claude answer, set ANTHROPIC_API_KEY and restart Balcão.")
        return replace(local, note=note)
    sees_calls = user.has_perm("core.view_claudecall")
    if sees_calls:
        local = replace(local, url=links.to_list(ClaudeCall), link_text=_("See the calls"))
    used, budget = claude.tokens_today(), settings.CLAUDE_DAILY_TOKENS
    if used >= budget:
        note = _("Today's token budget is spent. Claude answers again after midnight.")
        return replace(local, note=note, needs_attention=True)
    if failing := health.failing():
        calls = dict.fromkeys(failing.values())
        return replace(
            local,
            figure=local.figure if list(failing) == health.models() else _("Claude, in part"),
            note=" ".join(_why(call, with_advice=sees_calls) for call in calls),
            quotes=[*dict.fromkeys(call.error for call in calls if call.error and sees_calls)],
            needs_attention=True,
        )
    note = _("%(used)s of today's %(budget)s tokens are used.") % {"used": used, "budget": budget}
    return replace(local, figure=str(Turn.Engine.CLAUDE.label), note=note)


def reading(user: User) -> Panel:
    status = store.status()
    modes = {store.Mode.READY: _("By meaning"), store.Mode.FETCHING: _("Fetching the models")}
    return Panel(
        _("Reading messages"),
        "manage_search",
        modes.get(status.mode, _("By words alone")),
        note=status.description,
        needs_attention=bool(status.cause),
    )


def failing_destinations(user: User) -> Panel | None:
    found = outages.among(webhooks.deliveries_for(user))
    reported = destinations.reported() if found else set()
    if not (found := [each for each in found if each.destination not in reported]):
        return None
    known, may_try = destinations.names(), user.has_perm("core.change_outboxentry")
    waiting = {"status__exact": OutboxEntry.Status.PENDING.value}
    rows = [
        Row(
            f"{destinations.name_of(each.destination, known)} ({each.waiting})",
            failures.told(each.error),
            links.to_list(OutboxEntry, destination=each.destination, **waiting),
            Button(_("Try now"), reverse("admin:core_outboxentry_try", args=[each.destination]))
            if may_try
            else None,
        )
        for each in found
    ]
    return Panel(
        _("Deliveries held up by a failure"),
        "sync_problem",
        sum(each.waiting for each in found),
        rows,
        url=links.to_list(OutboxEntry, **waiting),
        link_text=_("See the deliveries"),
        needs_attention=True,
    )


def failed_deliveries(user: User) -> Panel:
    failed = webhooks.deliveries_for(user).filter(status=OutboxEntry.Status.FAILED)
    rows = [
        Row(str(entry), failures.told(entry.error), links.to_record(entry))
        for entry in failed.order_by("-pk")[: home.ROWS]
    ]
    return Panel(
        _("Failed deliveries"),
        "outbox",
        failed.count(),
        rows,
        note=_("A delivery that runs out of attempts shows here, for you to retry."),
        url=links.to_list(OutboxEntry, status__exact=OutboxEntry.Status.FAILED if rows else ""),
        link_text=_("See the deliveries"),
        needs_attention=bool(rows),
    )


def missing_key(user: User) -> Panel | None:
    if not encryption.unreadable():
        return None
    note = _(encryption.UNREADABLE)
    return Panel(_("Secrets"), "key_off", _("No key"), note=note, needs_attention=True)


def missing_mail(user: User) -> Panel | None:
    if not mail.is_configured():
        note = _("No e-mail is sent. To send it, set EMAIL_URL and restart Balcão.")
        return Panel(_("E-mail"), "mail", _("Not set up"), note=note)
    if not user.email:
        note = _(
            "Your user has no e-mail address, so alerts do not reach you. "
            "The administrator can add it under Users."
        )
        return Panel(_("E-mail"), "mail", _("No address"), note=note, needs_attention=True)
    return None


def _why(call: ClaudeCall, *, with_advice: bool) -> str:
    outcome = call.get_outcome_display()
    if call.outcome in health.OF_THE_ACCOUNT:
        said = _("The latest calls to Claude failed: %(outcome)s.") % {"outcome": outcome}
    else:
        said = f"{call.model}: {outcome}."
    return f"{said} {health.ADVICE.get(call.outcome, '')}".strip() if with_advice else said
