"""Flows that have ended. A completed one keeps its own labels, and outlasts its version."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from balcao.core.db import searches, sql
from balcao.core.delivery.services.webhooks import Event
from balcao.core.models import Attachment
from gatte.contacts.services import announcing
from gatte.flows.models import FlowRun
from gatte.flows.rules import values
from gatte.flows.rules.definition import Ask, Type
from gatte.flows.rules.program import Flow

COMPLETED = Event("flow.completed", _("Flow completed"))
RESULTS = {
    "ticket.protocol": _("Ticket"),
    "booking.when": _("Booked for"),
    "booking.calendar": _("Calendar"),
}


@dataclass(frozen=True)
class Entry:
    """An answer, or something that the flow made."""

    slot: str
    label: str
    type: Type
    # As a program gets it, and as staff read it. None and empty for a question that was skipped.
    plain: values.Plain
    shown: str
    # Each has `id`, `name` and `content_type`.
    files: Sequence[Mapping[str, str]] = ()


def completed() -> QuerySet[FlowRun]:
    return FlowRun.objects.filter(ending=FlowRun.Ending.COMPLETED)


def record(run: FlowRun, flow: Flow) -> None:
    """The caller holds the contact's lock."""
    run.title = flow.title
    # The pick of a calendar is among the results.
    asked = (slot for slot in run.answers if slot not in flow.picks)
    run.questions = [_question(flow.asks[slot], run.files.get(slot)) for slot in asked]
    run.results = {name: said for name, said in run.results.items() if said and name in RESULTS}
    spellings = (text for each in entries(run) for text in (each.shown, each.plain))
    run.words = "\n".join(
        dict.fromkeys(str(text) for text in spellings if text and text is not True)
    )
    sql.insert(run)
    if run.ending == FlowRun.Ending.COMPLETED:
        given = answers(run)
        announcing.publish(
            COMPLETED,
            run,
            *("flow", "title", "results"),
            conversation=str(run.conversation_id),
            answers={each.slot: each.plain for each in given},
            files={each.slot: each.files for each in given if each.files},
            created_at=run.created_at.isoformat(),
        )


def answers(run: FlowRun) -> list[Entry]:
    return [_entry(each, run.answers[each["slot"]]) for each in run.questions]


def answer(run: FlowRun, slot: str) -> Entry | None:
    asked = next((each for each in run.questions if each["slot"] == slot), None)
    return _entry(asked, run.answers[slot]) if asked else None


def entries(run: FlowRun) -> list[Entry]:
    made = ((name, str(label), run.results.get(name)) for name, label in RESULTS.items())
    results = [Entry(name, label, Type.TEXT, said, said) for name, label, said in made if said]
    return [*answers(run), *results]


def holding(text: str) -> Q:
    """The runs with every word of a text in their answers."""
    words = text.split()[:10]
    return searches.every_word(FlowRun, words, ["words"]) if words else Q()


def _question(ask: Ask, attachments: Sequence[int] | None) -> dict[str, Any]:
    question: dict[str, Any] = {"slot": ask.ask, "type": ask.type.value, "label": ask.title}
    if attachments:
        question["files"] = [
            {"id": str(file.public_id), "name": file.name, "content_type": file.content_type}
            for file in Attachment.objects.filter(pk__in=attachments).order_by("pk")
        ]
    return question


def _entry(question: Mapping[str, Any], stored: str) -> Entry:
    kind, files = Type(question["type"]), question.get("files", ())
    stored = ", ".join(file["name"] for file in files) or stored
    try:
        value = values.of_answer(
            Ask(ask=question["slot"], type=kind, text=question["label"]), stored
        )
    except (ValueError, ArithmeticError):
        # Erasing someone else has replaced a part of it.
        kind, value = Type.TEXT, values.of_plain(stored)
    shown = value.shown if stored else ""
    return Entry(question["slot"], question["label"], kind, value.plain, shown, files)
