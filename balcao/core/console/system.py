"""Core's own entries in the sidebar and on the home page."""

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from balcao.core import failures
from balcao.core.console import first_steps, home, links, navigation
from balcao.core.console.first_steps import ADMINISTER, Step
from balcao.core.console.home import Panel, Row
from balcao.core.console.navigation import Records, Section
from balcao.core.llm import claude
from balcao.core.models import ClaudeCall, OutboxEntry, Turn
from balcao.core.services import mail, webhooks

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


def register() -> None:
    access = [Records("auth.User", "person"), Records("knox.AuthToken", "key")]
    logs = [
        Records("core.WebhookEndpoint", "webhook"),
        Records("core.OutboxEntry", "outbox"),
        Records("core.Turn", "sync_alt"),
        Records("core.TransitionLog", "history"),
        Records("core.ClaudeCall", "neurology"),
    ]
    navigation.register(Section(gettext_lazy("System"), 900, [*access, *logs], is_folded=True))
    first_steps.register(*STEPS)
    home.register(engine, 900)
    home.register(failed_deliveries, 910, "core.view_outboxentry")
    home.register(missing_mail, 920, "core.view_outboxentry")


def engine(user: User) -> Panel:
    trouble = _claude_trouble() if settings.ANTHROPIC_API_KEY else ""
    if not settings.ANTHROPIC_API_KEY:
        note = _("To have Claude answer, set ANTHROPIC_API_KEY and restart Balcão.")
    else:
        note = trouble or _("%(used)s of today's %(budget)s tokens are used.") % {
            "used": claude.tokens_today(),
            "budget": settings.CLAUDE_DAILY_TOKENS,
        }
    has_calls = settings.ANTHROPIC_API_KEY and user.has_perm("core.view_claudecall")
    is_claude = settings.ANTHROPIC_API_KEY and not trouble
    return Panel(
        _("Answering now"),
        "neurology",
        str((Turn.Engine.CLAUDE if is_claude else Turn.Engine.LOCAL).label),
        note=note,
        url=links.to_list(ClaudeCall) if has_calls else "",
        link_text=_("See the calls"),
        needs_attention=bool(trouble),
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


def _claude_trouble() -> str:
    """Read from the call log, because the breaker that matters may be another process's."""
    if claude.tokens_today() >= settings.CLAUDE_DAILY_TOKENS:
        return _("Today's token budget is spent. Claude answers again after midnight.")
    recent = ClaudeCall.objects.order_by("-pk")[: claude.FAILURES_BEFORE_PAUSE]
    if recent and all(call.outcome != ClaudeCall.Outcome.OK for call in recent):
        return _("The latest calls to Claude failed: %(outcome)s.") % {
            "outcome": recent[0].get_outcome_display()
        }
    return ""
