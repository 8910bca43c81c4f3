"""What customers brought, and what the bot made of it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from django.db.models import Case, Count, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.fields.json import KT

from balcao.core.models import Author, ClaudeCall, Message, Turn
from gatte.contacts.services import contacts
from gatte.conversations.models import Conversation
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import State
from gatte.desk.models import Escalation
from gatte.reports.rules import Period
from gatte.reports.services import scope
from gatte.tickets.models import Ticket


class Ending(StrEnum):
    SOLVED = "solved"
    PERSON = "person"
    TICKET = "ticket"
    UNANSWERED = "unanswered"


@dataclass(frozen=True)
class Volume:
    conversations: Counter[date]
    messages: Counter[date]
    escalations: Counter[date]
    tickets: Counter[date]


@dataclass(frozen=True)
class Usage:
    purpose: str
    model: str
    calls: int
    failed: int
    tokens_in: int
    tokens_out: int


def volume(period: Period) -> Volume:
    return Volume(
        scope.by_day(_conversations(period), period),
        scope.by_day(_turns(period), period),
        scope.by_day(scope.rows(Escalation, period), period),
        scope.by_day(scope.rows(Ticket, period), period),
    )


def endings(period: Period) -> Counter[Ending]:
    said = Message.objects.filter(conversation=OuterRef("pk"))
    # An escalation points at its latest conversation only, so the messages tell of earlier ones.
    met_a_person = scope.has(Escalation.objects.filter(conversation=OuterRef("pk"))) | scope.has(
        said.filter(Q(author=Author.AGENT) | Q(turn__state=State.HUMAN))
    )
    last_turn = (
        said.filter(author=Author.CONTACT)
        .annotate(missed=Case(When(turn__trace__has_key="missed", then=True), default=False))
        .order_by("-created_at", "-pk")
    )
    ending = Case(
        When(met_a_person, then=Value(Ending.PERSON.value)),
        When(
            scope.has(Ticket.objects.filter(conversation=OuterRef("pk"))),
            then=Value(Ending.TICKET.value),
        ),
        When(ended_on_a_miss=True, then=Value(Ending.UNANSWERED.value)),
        default=Value(Ending.SOLVED.value),
    )
    closed = _conversations(period).exclude(closed_at=None)
    judged = closed.alias(ended_on_a_miss=Subquery(last_turn.values("missed")[:1]))
    return Counter(map(Ending, judged.annotate(ending=ending).values_list("ending", flat=True)))


def intents(period: Period) -> Counter[Intent]:
    found = scope.tally(_turns(period).annotate(intent=KT("result__intent")), "intent")
    return Counter({intent: found[intent] for intent in Intent if found[intent]})


def claude_usage(period: Period) -> list[Usage]:
    totals = (
        _calls(period)
        .values("purpose", "model")
        .annotate(
            calls=Count("*"),
            failed=Count("pk", filter=~Q(outcome=ClaudeCall.Outcome.OK)),
            tokens_in=Sum("input_tokens") + Sum("cached_tokens"),
            tokens_out=Sum("output_tokens"),
        )
    )
    return [Usage(**row) for row in totals.order_by("purpose", "model")]


def _conversations(period: Period) -> QuerySet[Any]:
    """A conversation that only carries a notice from the company is no demand."""
    wrote = Message.objects.filter(conversation=OuterRef("pk"), author=Author.CONTACT)
    return scope.rows(Conversation, period).filter(scope.has(wrote))


def _turns(period: Period) -> QuerySet[Any]:
    """Each message from a contact has one turn, so the larger table needs no index for this."""
    return scope.logged(Turn, period)


def _calls(period: Period) -> QuerySet[Any]:
    purpose = f"{contacts.ASSISTANT}."
    return ClaudeCall.objects.filter(scope.during(period), purpose__startswith=purpose)
