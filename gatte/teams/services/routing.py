"""Giving a team's chats and tickets to its members.

A record's own locks keep it from two agents. Routing then takes one more, so that two records are
never both given the same free place.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from balcao.core import registry
from balcao.core.accounts.services import roles
from balcao.core.jobs.services import sweeps
from gatte.company.models import Company
from gatte.contacts.services import contacts
from gatte.teams import rules
from gatte.teams.models import Agent, Team
from gatte.teams.services import teams

AUTOMATIC = (Team.Routing.ROUND_ROBIN, Team.Routing.LEAST_BUSY)


@dataclass(frozen=True)
class Work:
    """Chats, or tickets."""

    permission: str
    # The names of three fields: the record's, an Agent's and a Team's.
    holder: str
    limit: str
    turn: str
    # Those that wait for an agent or keep one busy, in the order to take them.
    active: Callable[[], QuerySet[Any]]
    give: Callable[[Any, User], None]


def is_automatic(team: Team | None) -> bool:
    return team is not None and team.routing in AUTOMATIC


def serves(user: User) -> bool:
    return Team.objects.filter(members=user, routing__in=AUTOMATIC).exists()


def route(work: Work, record: Any) -> None:
    """Give a record to a member of its team, or leave it in the queue. The caller has locked it."""
    team = record.team
    if not is_automatic(team) or getattr(record, work.holder):
        return
    _lock()
    loads = _free(work, team)
    loads.pop(record.passed_by_id, None)
    if not loads:
        return
    stored = Team.objects.filter(pk=team.pk)
    last = stored.values_list(work.turn, flat=True).get()
    pick = rules.least_busy if team.routing == Team.Routing.LEAST_BUSY else rules.next_in_turn
    chosen = pick(loads, last)
    stored.update(**{work.turn: chosen})
    work.give(record, User.objects.get(pk=chosen))


def drain() -> None:
    """Route what waits in the teams' queues, for as long as someone is free."""
    for work in registry.of(Work):
        waiting = work.active().filter(team__routing__in=AUTOMATIC, **{work.holder: None})
        queued = set(waiting.order_by().values_list("team", flat=True).distinct())
        free = {team.pk: _free(work, team) for team in Team.objects.filter(pk__in=queued)}
        # One order for all the teams, since an agent may be in several.
        served = waiting.filter(team__in=[team for team, loads in free.items() if loads])
        for found in served.select_related("contact", "team")[: sweeps.BATCH]:
            if free[found.team_id].keys() - {found.passed_by_id}:
                with locked(found, waiting) as record:
                    if record:
                        route(work, record)
                free[found.team_id] = _free(work, found.team)


def drain_soon() -> None:
    """Call when a place may have come free. It waits, because it locks other contacts."""
    transaction.on_commit(drain, robust=True)


@transaction.atomic
def set_available(user: User, available: bool) -> None:
    """Once this is committed, an agent who went away is given nothing."""
    _lock()
    Agent.objects.update_or_create(user=user, defaults={"available": available})
    drain_soon()


@contextmanager
def locked(found: Any, among: QuerySet[Any]) -> Iterator[Any]:
    """A fresh copy of a record in a transaction of its own, or None if it has left the rows."""
    with transaction.atomic():
        contacts.hold(found.contact)
        yield among.select_for_update(of=["self"]).filter(pk=found.pk).first()


def _lock() -> None:
    """One for all teams, which share agents. Any single row would do."""
    list(Company.objects.select_for_update(no_key=True).values("pk"))


def _free(work: Work, team: Team) -> dict[int, int]:
    """How much each member holds, for those who can take one more now."""
    hours = teams.own_hours(team)
    if hours and not hours.is_open(timezone.now()):
        return {}
    present = roles.holders(work.permission).filter(teams=team).exclude(as_agent__available=False)
    limits = dict(present.values_list("pk", f"as_agent__{work.limit}"))
    held = work.active().filter(**{f"{work.holder}__in": list(limits)}).order_by()
    loads = dict.fromkeys(limits, 0) | dict(held.values_list(work.holder).annotate(Count("pk")))
    return {
        user: load for user, load in loads.items() if limits[user] is None or load < limits[user]
    }
