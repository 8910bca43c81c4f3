"""Narrowing the inbox's list by team and label, and each agent's saved filters."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.text.normalising import shorten, storable
from gatte.desk.models import VIEW, SavedFilter
from gatte.teams.models import NAME_LENGTH, Label, Team

NO_TEAM = "none"
MOST_LABELS = 10
MOST_SAVED = 20


@dataclass(frozen=True)
class Narrowing:
    """A row must be of the team, and have every label."""

    team: Team | None = None
    teamless: bool = False
    labels: tuple[Label, ...] = ()
    # Parameters that name nothing, as after a deletion. They match no row.
    unknown: tuple[tuple[str, str], ...] = ()

    @classmethod
    def read(cls, query: QueryDict) -> "Narrowing":
        """Each is given by its id or its name."""
        team = storable(query.get("team", ""))
        named = Team.numbered(team) or Team.called(team) if team not in ("", NO_TEAM) else None
        unknown = [("team", team)] if named is None and team not in ("", NO_TEAM) else []
        asked = filter(None, map(storable, query.getlist("label")[:MOST_LABELS]))
        found = {each: Label.numbered(each) or Label.called(each) for each in asked}
        unknown += [("label", each) for each, label in found.items() if label is None]
        labels = sorted({*filter(None, found.values())}, key=lambda label: label.pk)
        return cls(named, team == NO_TEAM, tuple(labels), tuple(unknown))

    @property
    def has_team(self) -> bool:
        return self.teamless or self.team is not None

    @property
    def parameters(self) -> list[tuple[str, Any]]:
        team = [("team", self.team.pk if self.team else NO_TEAM)] if self.has_team else []
        return [*team, *(("label", label.pk) for label in self.labels), *self.unknown]

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    @property
    def summary(self) -> str:
        team = [self.team.name if self.team else _("No team")] if self.has_team else []
        unknown = (f"{shorten(value, NAME_LENGTH)}?" for _name, value in self.unknown)
        return " · ".join([*team, *(label.name for label in self.labels), *unknown])

    def apply(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        if self.has_team:
            rows = rows.filter(team=self.team)
        for label in self.labels:
            rows = rows.filter(labels=label)
        return rows.none() if self.unknown else rows


class SavingForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.SlugField(max_length=20)
    tab = forms.SlugField(max_length=20)


class ForgettingForm(forms.Form):
    filter = forms.IntegerField(min_value=1, max_value=10**18)


@pages.page(VIEW)
def choices(request: StaffRequest) -> HttpResponse:
    context = {
        "chosen": Narrowing.read(request.GET),
        "teams": Team.objects.all(),
        "labels": Label.objects.all(),
        "saved": SavedFilter.objects.filter(user=request.user),
    }
    return pages.show(request, "gatte/desk/sheets/filter.html", context)


@pages.action(VIEW)
def save(request: StaffRequest) -> HttpResponse:
    """Saving under a name that is in use replaces that filter."""
    posted, own = pages.cleaned(SavingForm(request.POST)), SavedFilter.objects.all()
    if own.filter(user=request.user).exclude(name=posted["name"]).count() >= MOST_SAVED:
        raise Invalid(_("You have %(count)d saved filters. Remove one.") % {"count": MOST_SAVED})
    place = [("kind", posted["kind"]), ("tab", posted["tab"])]
    query = urlencode([*place, *Narrowing.read(request.POST).parameters])
    own.update_or_create(user=request.user, name=posted["name"], defaults={"query": query})
    return pages.done()


@pages.action(VIEW)
def forget(request: StaffRequest) -> HttpResponse:
    asked = pages.cleaned(ForgettingForm(request.POST))["filter"]
    SavedFilter.objects.filter(user=request.user, pk=asked).delete()
    return pages.done()
