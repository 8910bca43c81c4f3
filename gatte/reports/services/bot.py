"""What customers brought, and what the bot made of it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db.models import (
    Case,
    Count,
    F,
    OuterRef,
    Q,
    QuerySet,
    Sum,
    Value,
    When,
)
from django.db.models.lookups import Exact, IsNull

from balcao.core.models import Author, ClaudeCall, Message, Turn
from gatte.contacts.services import contacts
from gatte.conversations.models import Conversation
from gatte.conversations.rules.intents import Intent
from gatte.desk.models import Escalation
from gatte.reports.rules import Period, Pile
from gatte.reports.services import indexes, scope
from gatte.reports.services.expressions import Ticks, ask_each, count_each, given
from gatte.tickets.models import Ticket

OPEN = ""


class Ending(StrEnum):
    SOLVED = "solved"
    PERSON = "person"
    TICKET = "ticket"
    UNANSWERED = "unanswered"


@dataclass(slots=True)
class Talk:
    # On SQLite, its text.
    pk: UUID | str
    began: int
    day: date | None
    # An Ending, or OPEN.
    ending: str
    closed: bool


@dataclass(frozen=True)
class Usage:
    purpose: str
    model: str
    calls: int
    failed: int
    tokens_in: int
    tokens_out: int


def conversations(period: Period) -> Pile:
    """A conversation that only carries a notice from the company is no demand."""
    found, day_of = scope.rows(Conversation, scope.during(period)), period.calendar()
    rows = ask_each(_ending(), found, F("pk"), Ticks("created_at"), IsNull(F("closed_at"), True))
    talks = [
        Talk(pk, began, day_of(began), OPEN if is_open else ending, not is_open)
        for pk, began, is_open, ending in rows
        if ending is not None
    ]
    return Pile(talks, "of=conversations")


def messages(period: Period) -> list[int]:
    """On each day. Each message from a contact has one turn, and there are fewer turns."""
    of_a_day = scope.logged(Turn, Q(created_at__gte=given(0), created_at__lt=given(1)))
    return count_each(of_a_day, list(pairwise(period.midnights)))


def intents(period: Period) -> Counter[Intent]:
    of_one = scope.logged(Turn, scope.during(period)).filter(Exact(indexes.INTENT, given(0)))
    times = count_each(of_one, [(intent,) for intent in Intent])
    return +Counter(dict(zip(Intent, times, strict=True)))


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


def _ending() -> QuerySet[Any]:
    """Judged from the customer's last message, so there is none if they never wrote."""
    here = Q(conversation=given(0))
    # The sum keeps the database on the small index, and off the turn's large row.
    its_turn = Exact(F("pk") + 0, OuterRef("turn"))
    # An escalation points at its latest conversation only, so the log tells of earlier ones.
    signs = (
        (Ending.PERSON, Escalation.objects.filter(here)),
        (Ending.PERSON, Message.objects.filter(here, author=Author.AGENT)),
        (Ending.PERSON, Turn.objects.filter(here, indexes.WITH_A_PERSON)),
        (Ending.TICKET, Ticket.objects.filter(here)),
        (Ending.UNANSWERED, Turn.objects.filter(here, indexes.MISSED, its_turn)),
    )
    ending = Case(
        *(When(scope.has(rows), then=Value(ending.value)) for ending, rows in signs),
        default=Value(Ending.SOLVED.value),
    )
    said = Message.objects.filter(here, author=Author.CONTACT)
    return said.order_by("-created_at", "-pk").values(ending=ending)


def _calls(period: Period) -> QuerySet[Any]:
    purpose = f"{contacts.ASSISTANT}."
    return ClaudeCall.objects.filter(scope.during(period), purpose__startswith=purpose)
