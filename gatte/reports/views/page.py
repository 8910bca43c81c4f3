"""Choosing a period, and showing its reports."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from gatte.reports.rules import DAY, Period
from gatte.reports.services import bot, desk
from gatte.reports.views import bot_cards, desk_cards, team_cards
from gatte.reports.views.display import Card
from gatte.teams.models import Label, Named, Team

VIEW = "gatte.view_reports"
PRESET_DAYS = (1, 7, 30, 90)
DEFAULT_DAYS = 30
MOST_DAYS = 366
YEARS = range(2000, 3000)


class PeriodForm(forms.Form):
    first = forms.DateField(required=False)
    last = forms.DateField(required=False)

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if not all(day and day.year in YEARS for day in (first, last)):
            raise forms.ValidationError(_("Choose a first and a last day."))
        if self.cleaned_data["first"] > self.cleaned_data["last"]:
            raise forms.ValidationError(_("The first day must not come after the last."))
        if (self.cleaned_data["last"] - self.cleaned_data["first"]).days >= MOST_DAYS:
            raise forms.ValidationError(_("Choose at most %(days)s days.") % {"days": MOST_DAYS})
        return self.cleaned_data

    @property
    def period(self) -> Period | None:
        if not self.is_valid():
            return None
        return Period(**self.cleaned_data, zone=timezone.get_default_timezone())


def period_form(request: StaffRequest) -> PeriodForm:
    today = timezone.localdate()
    usual = {"first": _first_of(DEFAULT_DAYS, today).isoformat(), "last": today.isoformat()}
    return PeriodForm(request.GET if usual.keys() & request.GET.keys() else usual)


@pages.page(VIEW)
def show(request: StaffRequest) -> HttpResponse:
    today, form = timezone.localdate(), period_form(request)
    known: dict[str, Sequence[Named]] = {
        "team": [*Team.objects.all()],
        "label": [*Label.objects.all()],
    }
    chosen = {facet: value for facet in known if (value := request.GET.get(facet))}
    offered = {facet: {str(each.pk) for each in rows} for facet, rows in known.items()}
    offered["team"].add(str(None))
    if any(value not in offered[facet] for facet, value in chosen.items()):
        form.add_error(None, _("That team or label no longer exists. Choose another."))
    context: dict[str, Any] = {
        "title": _("Reports"),
        "form": form,
        "today": today,
        "zone": settings.TIME_ZONE,
        "presets": [(days, _first_of(days, today)) for days in PRESET_DAYS],
        "known": known,
        "chosen": chosen,
        "cards": [],
    }
    if period := form.period:
        days = {"first": str(period.first), "last": str(period.last)}
        cards, page = _cards(period, known, chosen), f"?{urlencode(days | chosen)}"
        listing = f"{reverse('gatte:reports-counted')}?{urlencode(days)}"
        tables = [(card, card.body(page, listing)) for card in cards]
        context |= {"period": period, "cards": cards, "tables": tables, "listing": listing}
    return pages.show(request, "gatte/reports/page.html", context)


def _cards(
    period: Period, known: Mapping[str, Sequence[Named]], chosen: Mapping[str, str]
) -> list[Card]:
    """For one team or label, only those about escalations and tickets."""
    work = desk.work(period)
    for facet, value in chosen.items():
        work = work.where(facet, value)
    conversations = None if chosen else bot.conversations(period)
    compared = {"team": team_cards.teams, "label": team_cards.labels}
    cards = [
        bot_cards.volume(period, work.opened, conversations),
        *(card(work, known[by]) for by, card in compared.items() if known[by] and by not in chosen),
        None if conversations is None else bot_cards.solved(conversations),
        desk_cards.ratings(work.ended),
        desk_cards.first_response(work.opened),
        desk_cards.resolution(work.ended),
        desk_cards.deadlines(work.opened),
        *(() if chosen else (bot_cards.funnel(period), bot_cards.intents(period))),
        desk_cards.agents(work.ended, None if chosen else desk.replies(period)),
        None if chosen else bot_cards.claude(period),
    ]
    return [card for card in cards if card]


def _first_of(days: int, last: date) -> date:
    return last - DAY * (days - 1)
