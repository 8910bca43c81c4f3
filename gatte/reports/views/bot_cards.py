"""The reports on demand, the bot, sales and Claude."""

from django.utils.translation import gettext as _

from gatte.bot.views import labels
from gatte.conversations import labels as conversation_labels
from gatte.reports.rules import Period, Pile, ratio
from gatte.reports.services import bot, sales
from gatte.reports.services.bot import Ending
from gatte.reports.services.desk import Kind
from gatte.reports.views.display import (
    Card,
    Column,
    Figure,
    Shape,
    counts,
    number,
    percent,
    piles,
    total,
)
from gatte.sales.models import Lead


def volume(period: Period, opened: Pile, conversations: Pile | None) -> Card:
    """Conversations and messages have no team or label, so a report on one leaves them out."""
    kinds = opened.by("kind")
    series = [
        (_("Conversations"), conversations, "main"),
        (_("Escalations"), kinds[Kind.ESCALATION], "second"),
        (_("Tickets"), kinds[Kind.TICKET], "third"),
    ]
    columns, figures = [], []
    for title, pile, colour in series:
        if pile is not None:
            daily = pile.by("day")
            columns.append(piles(title, [daily[day] for day in period.days], colour))
            figures.append(total(title, pile))
    received = [] if conversations is None else bot.messages(period)
    if received:
        columns.append(counts(_("Messages received"), received, None))
        figures.append(Figure(_("Messages received"), number(sum(received))))
    return Card(
        "volume",
        _("Volume"),
        _(
            "Each counts on the day that it began or arrived. "
            "A conversation counts if the customer wrote in it."
        ),
        has_data=bool(opened or conversations or any(received)),
        shape=Shape.LINES,
        heading=_("Day"),
        labels=_days(period),
        columns=columns,
        figures=figures,
        is_wide=True,
    )


def endings() -> dict[str, str]:
    return {
        Ending.SOLVED: _("Solved by the bot"),
        Ending.PERSON: _("Went to a person"),
        Ending.TICKET: _("Became a ticket"),
        Ending.UNANSWERED: _("Left unanswered"),
    }


def solved(conversations: Pile) -> Card:
    names, found = endings(), conversations.by("ending")
    closed = conversations.by("closed")[True]
    return Card(
        "solved",
        _("Solved by the bot"),
        _(
            "Of the conversations that began in the period and have closed, those that needed no "
            "person, opened no ticket, and did not end on a message that the bot missed. "
            "The customer is not asked to confirm it."
        ),
        has_data=bool(closed),
        shape=Shape.BARS,
        heading=_("Outcome"),
        labels=list(names.values()),
        columns=[piles(_("Conversations"), [found[ending] for ending in names])],
        figures=[
            Figure(_("Share solved"), percent(ratio(len(found[Ending.SOLVED]), len(closed)))),
            total(_("Closed conversations"), closed),
        ],
    )


def intents(period: Period) -> Card:
    found = bot.intents(period)
    ranked = found.most_common()
    return Card(
        "intents",
        _("Intents"),
        _(
            "Messages received in the period, by the intent that the bot acted on. "
            "Answers to the bot's questions, and messages to an agent, have none."
        ),
        has_data=bool(found),
        shape=Shape.BARS,
        heading=_("Intent"),
        labels=[str(conversation_labels.INTENTS[intent]) for intent, _times in ranked],
        columns=[
            counts(_("Messages"), [times for _intent, times in ranked]),
            Column(_("Share"), [percent(times / found.total()) for _intent, times in ranked]),
        ],
    )


def funnel(period: Period) -> Card:
    stages = sales.funnel(period)
    created, won = stages[0].reached, stages[-1].reached
    return Card(
        "funnel",
        _("Lead funnel"),
        _(
            "Leads created in the period that have reached each stage so far, even if they were "
            "lost afterwards. Conversion is those won out of those created."
        ),
        has_data=bool(created),
        shape=Shape.BARS,
        heading=_("Stage"),
        labels=[str(Lead.State(stage.state).label) for stage in stages],
        columns=[
            counts(_("Reached it"), [stage.reached for stage in stages]),
            counts(_("Lost there"), [stage.lost for stage in stages], "bad"),
        ],
        figures=[
            Figure(_("Conversion"), percent(ratio(won, created))),
            Figure(_("Leads created"), number(created)),
        ],
    )


def claude(period: Period) -> Card:
    usage = bot.claude_usage(period)
    return Card(
        "claude",
        _("Claude's usage"),
        _(
            "Calls that gatte made in the period. A failed call is one with no usable answer. "
            "The playground's calls count here, because they are billed too."
        ),
        has_data=bool(usage),
        shape=Shape.STACKS,
        heading=_("Purpose and model"),
        labels=[f"{labels.PURPOSES.get(row.purpose, row.purpose)} · {row.model}" for row in usage],
        columns=[
            counts(_("Calls"), [row.calls for row in usage], None),
            counts(_("Failed calls"), [row.failed for row in usage], None),
            counts(_("Input tokens"), [row.tokens_in for row in usage]),
            counts(_("Output tokens"), [row.tokens_out for row in usage], "second"),
        ],
        figures=[
            Figure(_("Tokens"), number(sum(row.tokens_in + row.tokens_out for row in usage))),
            Figure(_("Calls"), number(sum(row.calls for row in usage))),
            Figure(_("Failed calls"), number(sum(row.failed for row in usage))),
        ],
        is_wide=True,
    )


def _days(period: Period) -> list[str]:
    return [f"{day.day:02}/{day.month:02}" for day in period.days]
