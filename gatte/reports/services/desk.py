"""How quickly and how well people answered."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Avg, Count, Q, QuerySet

from balcao.core.models import Author, Message
from gatte.company import services as company
from gatte.company.rules.business_hours import BusinessHours
from gatte.desk.models import Escalation
from gatte.reports import rules
from gatte.reports.rules import Period, Spread
from gatte.reports.services import scope
from gatte.tickets.models import Ticket


@dataclass(frozen=True)
class Times:
    escalation_response: Spread
    ticket_response: Spread
    escalation_resolution: Spread
    ticket_resolution: Spread


@dataclass(frozen=True)
class Deadlines:
    met: int = 0
    breached: int = 0
    running: int = 0


@dataclass(frozen=True)
class Work:
    agent: User
    replies: int
    escalations: int
    tickets: int
    rating: float | None


def times(period: Period) -> Times:
    hours = company.hours()
    return Times(
        _until("first_response_at", _asked(period), hours),
        _until("first_response_at", scope.rows(Ticket, period), hours),
        _until("ended_at", _ended(period), hours),
        _until("resolved_at", _resolved(period), hours),
    )


def reply_deadlines(period: Period) -> Deadlines:
    counts = _deadlines(running=Q(first_response_at=None, ended_at=None))
    return Deadlines(**_asked(period).aggregate(**counts))


def ticket_deadlines(period: Period) -> dict[str, Deadlines]:
    """By priority, the most urgent first."""
    counts = _deadlines(running=Q(resolved_at=None))
    found = {
        row.pop("priority"): Deadlines(**row)
        for row in scope.rows(Ticket, period).values("priority").annotate(**counts)
    }
    return {level: found.get(level, Deadlines()) for level in reversed(Ticket.Priority.values)}


def ratings(period: Period) -> Counter[int]:
    return scope.tally(_ended(period).exclude(rating=None), "rating")


def agents(period: Period) -> list[Work]:
    replies = scope.tally(scope.logged(Message, period).filter(author=Author.AGENT), "user")
    ended = scope.tally(_ended(period), "agent")
    resolved = scope.tally(_resolved(period), "assignee")
    means = dict(_ended(period).values_list("agent").annotate(mean=Avg("rating")))
    people = User.objects.filter(pk__in={*replies, *ended, *resolved} - {None})
    return [
        Work(user, replies[user.pk], ended[user.pk], resolved[user.pk], means.get(user.pk))
        for user in people.order_by("username")
    ]


def _asked(period: Period) -> QuerySet[Any]:
    return scope.rows(Escalation, period).filter(by_staff=False)


def _ended(period: Period) -> QuerySet[Any]:
    return scope.rows(Escalation, period, "ended_at")


def _resolved(period: Period) -> QuerySet[Any]:
    return scope.rows(Ticket, period, "resolved_at")


def _until(column: str, found: QuerySet[Any], hours: BusinessHours) -> Spread:
    spans = found.exclude(**{column: None}).values_list("created_at", column)
    return rules.spread(hours.between_each(list(spans)))


def _deadlines(*, running: Q) -> dict[str, Count]:
    in_time = Q(sla_breached_at=None)
    return {
        "met": Count("pk", filter=in_time & ~running),
        "breached": Count("pk", filter=~in_time),
        "running": Count("pk", filter=in_time & running),
    }
