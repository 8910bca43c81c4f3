"""The bot's own terms, in words for staff."""

from collections.abc import Iterator, Mapping

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from balcao.core.console.traces import Fact, Glossary
from balcao.core.models import Turn
from gatte.models import Ticket
from gatte.models.conversations import LABELS as STATES
from gatte.rules.dialogue.memory import Field
from gatte.rules.intents import Intent

INTENTS = {
    Intent.INFO_COMPANY: _("About the company"),
    Intent.INFO_PRODUCT: _("About products"),
    Intent.INFO_PLAN: _("About plans"),
    Intent.INFO_CERTIFICATE: _("About digital certificates"),
    Intent.INFO_INTEGRATION: _("About integrations"),
    Intent.OPEN_TICKET: _("Open a ticket"),
    Intent.CHECK_TICKET: _("Check a ticket"),
    Intent.CAPTURE_LEAD: _("Talk to sales"),
    Intent.SCHEDULE_DEMO: _("Book a demo"),
    Intent.QUERY_SERVICES: _("Their services"),
    Intent.QUERY_CERTIFICATE: _("Their certificate"),
    Intent.QUERY_TICKET_LIST: _("Their tickets"),
    Intent.MENU_OPEN: _("See the menu"),
    Intent.MENU_OPTION: _("Menu option"),
    Intent.HUMAN_REQUEST: _("Talk to a person"),
    Intent.COMPLAINT_FORMAL: _("Formal complaint"),
    Intent.SMALLTALK: _("Small talk"),
    Intent.FAQ: _("Frequent question"),
    Intent.OUT_OF_SCOPE: _("Out of scope"),
    Intent.UNKNOWN: _("Not understood"),
}
FIELDS = {
    Field.NAME: _("Name"),
    Field.EMAIL: _("E-mail"),
    Field.COMPANY: _("Company"),
    Field.INTEREST: _("Interest"),
    Field.DESCRIPTION: _("Description"),
    Field.PRIORITY: _("Priority"),
}
PURPOSES = {
    "gatte.classify": _("Understanding"),
    "gatte.answer": _("Answering"),
    "gatte.smalltalk": _("Small talk"),
    "gatte.suggest": _("Suggested reply"),
    "gatte.summarise": _("Summary"),
}

_TERMS: dict[str, str | Promise] = {
    term.value: label for labels in (INTENTS, STATES) for term, label in labels.items()
}


def answers(collected: Mapping[str, str]) -> list[Fact]:
    """What the bot collected, in the order that it asks."""
    priorities = dict(Ticket.Priority.choices)
    return [
        Fact(str(label), str(priorities.get(value, value)) if field is Field.PRIORITY else value)
        for field, label in FIELDS.items()
        if (value := collected.get(field))
    ]


def trace(turn: Turn) -> Iterator[Fact]:
    yield Fact(str(_("Intents")), ", ".join(map(_term, turn.trace.get("intents", ()))))
    if (confidence := turn.trace.get("confidence")) is not None:
        yield Fact(str(_("Confidence")), f"{confidence:.0%}")
    titles = (article["title"] for article in turn.trace.get("articles", ()))
    yield Fact(str(_("Articles")), "; ".join(titles))
    yield Fact(str(_("States")), " → ".join(map(_term, turn.trace.get("states", ()))))


def _term(value: str) -> str:
    return str(_TERMS.get(value, value))


GLOSSARY = Glossary(_("Bot"), trace, STATES, PURPOSES)
