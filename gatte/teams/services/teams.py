"""A team's members and hours, and which team takes what the bot hands over."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.contrib.auth.models import User

from balcao.core.db import snapshots
from gatte.company import services as company
from gatte.company.rules.business_hours import BusinessHours, Period
from gatte.teams import rules
from gatte.teams.models import Agent, Team


def own_hours(team: Team) -> BusinessHours | None:
    """With the company's holidays. None for a team that has no hours of its own."""
    periods = tuple(Period(*row) for row in team.hours.values_list("weekday", "opens", "closes"))
    return replace(company.hours(), periods=periods) if periods else None


def hours(team: Team | None) -> BusinessHours:
    """When a customer can expect an answer."""
    return (own_hours(team) if team else None) or company.hours()


def enrol(members: Iterable[User]) -> None:
    """Give each the row on which a supervisor sets their limits."""
    Agent.objects.bulk_create((Agent(user=each) for each in members), ignore_conflicts=True)


@snapshots.kept(Team)
def _are_there_teams() -> bool:
    return Team.objects.exists()


def choose(occasions: Sequence[Team.Occasion], said: Sequence[str], asked: str = "") -> Team | None:
    """The team for a chat or a ticket, or None for the common queue.

    `occasions` and `said`, the customer's words, each begin with what matters most. `asked` is
    their request for a person, which may name a team.
    """
    teams = list(Team.objects.order_by("pk")) if _are_there_teams() else []
    takers = [(each, team) for each in occasions for team in teams if each in team.takes]
    best = [team for each, team in takers if each == Team.Occasion.COMPLAINT]
    named = [team for team in teams if rules.asks_for(team.name, asked)]
    best += sorted(named, key=lambda team: -len(team.name))
    for text in said:
        weights = {team: rules.weight(team.keywords, text) for team in teams if team.keywords}
        best += sorted(filter(weights.get, weights), key=lambda team: -weights[team])
    return next(iter([*best, *(team for _, team in takers)]), None)
