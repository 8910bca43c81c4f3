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
class Demand:
    volume: Volume
    endings: Counter[Ending]
    intents: Counter[Intent]


@dataclass(frozen=True)
class Usage:
    purpose: str
    model: str
    calls: int
    failed: int
    tokens_in: int
    tokens_out: int


def demand(period: Period) -> Demand:
    """The two largest tables are each read once."""
    conversations, endings = _cross(_with_ending(_conversations(period)), "ending", period)
    messages, intents = _cross(
        _turns(period).annotate(intent=KT("result__intent")), "intent", period
    )
    escalations = scope.by_day(scope.rows(Escalation, period), period)
    tickets = scope.by_day(scope.rows(Ticket, period), period)
    return Demand(
        Volume(conversations, messages, escalations, tickets),
        Counter({ending: endings[ending] for ending in Ending if endings[ending]}),
        Counter({intent: intents[intent] for intent in Intent if intents[intent]}),
    )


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


def _with_ending(conversations: QuerySet[Any]) -> QuerySet[Any]:
    """An open conversation has none."""
    said = Message.objects.filter(conversation=OuterRef("pk"))
    last = Message.objects.filter(conversation=OuterRef(OuterRef("pk")), author=Author.CONTACT)
    missed = Turn.objects.filter(
        pk=Subquery(last.order_by("-created_at", "-pk").values("turn")[:1]), trace__has_key="missed"
    )
    # An escalation points at its latest conversation only, so the messages tell of earlier ones.
    signs = (
        (Ending.PERSON, Escalation.objects.filter(conversation=OuterRef("pk"))),
        (Ending.PERSON, said.filter(Q(author=Author.AGENT) | Q(turn__state=State.HUMAN))),
        (Ending.TICKET, Ticket.objects.filter(conversation=OuterRef("pk"))),
        (Ending.UNANSWERED, missed),
    )
    judged: QuerySet[Any] = conversations.annotate(
        ending=Case(
            When(closed_at=None, then=Value("")),
            *(When(scope.has(rows), then=Value(ending.value)) for ending, rows in signs),
            default=Value(Ending.SOLVED.value),
        )
    )
    return judged


def _cross(found: QuerySet[Any], column: str, period: Period) -> tuple[Counter[date], Counter[Any]]:
    """How many rows there are on each day, and with each value of a column."""
    days: Counter[date] = Counter()
    values: Counter[Any] = Counter()
    for day, value, times in (
        scope.with_day(found, period).values_list("day", column).annotate(times=Count("*"))
    ):
        days[day] += times
        values[value] += times
    return days, values


def _turns(period: Period) -> QuerySet[Any]:
    """Each message from a contact has one turn, so the larger table needs no index for this."""
    return scope.logged(Turn, period)


def _calls(period: Period) -> QuerySet[Any]:
    purpose = f"{contacts.ASSISTANT}."
    return ClaudeCall.objects.filter(scope.during(period), purpose__startswith=purpose)
