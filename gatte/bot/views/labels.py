"""The bot's own terms, in words for staff."""

from collections.abc import Iterator

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Turn
from balcao.core.turns.views.traces import Fact, Glossary
from gatte.bot.expectations import ON_TICKETS
from gatte.conversations.labels import FIELDS, INTENTS
from gatte.conversations.models import LABELS as STATES
from gatte.conversations.rules.memory import Kind, Slot

EXPECTATIONS = {
    Kind.STEP: _("A form's question"),
    Kind.OFFER: _("The bot's offer"),
    Kind.VALUES: _("Values to confirm"),
    Kind.SOLVED: _("Whether the article solved it"),
    Kind.TITLES: _("The titles on offer"),
    Kind.WHICH: _("What the last message was about"),
    Kind.TICKET_QUESTION: _("An agent's message on a ticket"),
    Kind.TICKET_RESOLUTION: _("A ticket's resolution"),
    Kind.TICKET_DETAILS: _("More on a ticket"),
    Kind.BOOKING: _("The booking just made"),
    Kind.RATING: _("The rating"),
    Kind.PROTOCOL: _("The request for a protocol"),
    Kind.DOCUMENT: _("The request for a CNPJ or CPF"),
    Kind.CODE: _("The request for a code"),
}
COMMANDS = {
    "Answer": _("Answer from an article"),
    "Suggest": _("Offer titles"),
    "Start": _("Start a flow"),
    "Fill": _("Note a value"),
    "Skip": _("Skip the step"),
    "Back": _("Go back a step"),
    "Cancel": _("Give up"),
    "Confirm": _("Take a yes or a no"),
    "Menu": _("Use the menu"),
    "Query": _("Look up their records"),
    "ReplyToTicket": _("Comment on the ticket"),
    "Rate": _("Take the rating"),
    "HandOver": _("Call a person"),
    "Complain": _("File a complaint"),
    "OptOut": _("Stop campaigns"),
    "OptIn": _("Allow campaigns again"),
    "Chat": _("Small talk"),
    "Unsure": _("Not understood"),
}
SUBJECTS: dict[str, str | Promise] = {
    "ticket": _("Ticket"),
    "lead": _("Lead"),
    "demo": _("Demo"),
    Slot.WHEN: _("Date and time"),
    Slot.CONFIRMATION: _("Confirmation"),
    Slot.CODE: _("Code"),
    **{slot.value: label for slot, label in FIELDS.items()},
}
PURPOSES = {
    "gatte.classify": _("Understanding"),
    "gatte.answer": _("Answering"),
    "gatte.smalltalk": _("Small talk"),
    "gatte.suggest": _("Suggested reply"),
    "gatte.describe": _("Drafting a flow"),
    "gatte.summarise": _("Summary"),
}

_TERMS: dict[str, str | Promise] = {
    term.value: label for labels in (INTENTS, STATES) for term, label in labels.items()
}


def trace(turn: Turn) -> Iterator[Fact]:
    if asked := turn.trace.get("expectation"):
        subject = asked["subject"] if asked["kind"] in (Kind.STEP, *ON_TICKETS) else ""
        yield Fact(str(_("In answer to")), _about(EXPECTATIONS[asked["kind"]], subject))
    commands = turn.trace.get("commands", ())
    named = (_about(COMMANDS[each["name"]], each["subject"]) for each in commands)
    yield Fact(str(_("Commands")), "; ".join(named))
    yield Fact(str(_("Intents")), ", ".join(map(_term, turn.trace.get("intents", ()))))
    if (confidence := turn.trace.get("confidence")) is not None:
        yield Fact(str(_("Confidence")), f"{confidence:.0%}")
    passages = (f"{each['title']} ({each['score']:.0%})" for each in turn.trace.get("passages", ()))
    yield Fact(str(_("Passages found")), "; ".join(passages))
    titles = (article["title"] for article in turn.trace.get("articles", ()))
    yield Fact(str(_("Articles")), "; ".join(titles))
    yield Fact(str(_("States")), " → ".join(map(_term, turn.trace.get("states", ()))))


def _about(label: str | Promise, subject: str) -> str:
    return f"{label} ({SUBJECTS.get(subject, subject)})" if subject else str(label)


def _term(value: str) -> str:
    return str(_TERMS.get(value, value))


GLOSSARY = Glossary("gatte", _("Bot"), trace, STATES)
