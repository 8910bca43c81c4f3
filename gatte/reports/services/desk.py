"""How quickly and how well people answered. Each table is read once, and its rows piled up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from django.db import models
from django.db.models import Q, Value, When

from balcao.core.models import Author, Message
from gatte.company import services as company
from gatte.desk.models import Escalation
from gatte.reports import rules
from gatte.reports.rules import Period, Pile
from gatte.reports.services import scope
from gatte.reports.services.expressions import Ticks, raw
from gatte.teams.models import Team
from gatte.teams.services import teams
from gatte.tickets.models import Ticket


class Kind(StrEnum):
    ESCALATION = "escalation"
    TICKET = "ticket"


class Deadline(StrEnum):
    MET = "met"
    BREACHED = "breached"
    RUNNING = "running"


@dataclass(slots=True)
class Case:
    """An escalation or a ticket."""

    kind: Kind
    pk: int
    began: int
    team: int | None
    agent: int | None
    priority: str | None
    rating: int | None
    # A Deadline. None when an agent began it, so that nobody was kept waiting.
    sla: str | None
    label: tuple[int, ...]
    # When it was opened, if that was in the period.
    day: date | None = None
    # In business time. Each is None unless the period's reports measure it.
    response: int | None = None
    resolution: int | None = None

    @property
    def answered(self) -> bool:
        return self.response is not None

    @property
    def rated(self) -> bool:
        return self.rating is not None


@dataclass(frozen=True)
class Work:
    opened: Pile
    ended: Pile

    def where(self, facet: str, value: object) -> "Work":
        return Work(self.opened.where(facet, value), self.ended.where(facet, value))


def work(period: Period) -> Work:
    """The escalations and tickets that were opened in the period, and those that ended in it."""
    found = [*_read(Kind.ESCALATION, period), *_read(Kind.TICKET, period)]
    day_of, clocks = period.calendar(), _clocks(found)
    opened, ended = [], []
    for case, answered_at, ended_at in found:
        elapsed = clocks[case.team]
        start, case.day = elapsed(case.began), day_of(case.began)
        if case.day:
            opened.append(case)
            if case.sla and answered_at is not None:
                case.response = max(elapsed(answered_at) - start, 0)
        if ended_at is not None and day_of(ended_at):
            ended.append(case)
            case.resolution = max(elapsed(ended_at) - start, 0)
    return Work(Pile(opened, "of=opened"), Pile(ended, "of=ended"))


def replies(period: Period) -> Counter[int | None]:
    """By their author."""
    sent = scope.logged(Message, scope.during(period)).filter(author=Author.AGENT)
    return scope.tally(sent, "user")


# With the moments of its first response and of its end.
_Timed = tuple[Case, int | None, int | None]


def _read(kind: Kind, period: Period) -> Iterator[_Timed]:
    nothing = Value(None, models.IntegerField())
    model: type[Escalation | Ticket]
    # Its agent, priority and rating.
    own: tuple[str | Value, ...]
    if kind is Kind.ESCALATION:
        model, end, own = Escalation, "ended_at", ("agent", nothing, "rating")
        exempt, running = [When(by_staff=True, then=None)], Escalation.RUNNING
    else:
        model, end, own = Ticket, "resolved_at", ("assignee", "priority", nothing)
        exempt, running = [], Q(resolved_at=None)
    deadline = models.Case(
        *exempt,
        When(sla_breached_at__isnull=False, then=Value(Deadline.BREACHED.value)),
        When(running, then=Value(Deadline.RUNNING.value)),
        default=Value(Deadline.MET.value),
    )
    found = scope.rows(model, scope.during(period) | scope.during(period, end))
    moments = map(Ticks, ("created_at", "first_response_at", end))
    rows = raw(found.values_list("pk", "team", *own, deadline, *moments))
    labels: defaultdict[int, tuple[int, ...]] = defaultdict(tuple)
    if ids := [row[0] for row in rows]:
        links = model.labels.through.objects.filter(**{f"{kind}__pk__range": (min(ids), max(ids))})
        for pk, label in links.values_list(kind.value, "label"):
            labels[pk] += (label,)
    for pk, team, agent, priority, rating, sla, began, answered, ended in rows:
        case = Case(kind, pk, began, team, agent, priority, rating, sla, labels.get(pk, ()))
        yield case, answered, ended


def _clocks(found: list[_Timed]) -> Mapping[int | None, Callable[[int], int]]:
    """By team. Those with no hours of their own share the company's."""
    first = min((case.began for case, _, _ in found), default=0)
    last = max((max(answered or 0, ended or 0, first) for _, answered, ended in found), default=0)
    usual = rules.clock(company.hours(), first, last)
    own: dict[int | None, Callable[[int], int]] = {
        team.pk: rules.clock(teams.hours(team), first, last)
        for team in Team.objects.filter(hours__isnull=False).distinct()
    }
    return defaultdict(lambda: usual, own)
