"""Choosing a period, and showing its reports."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from gatte.reports.rules import DAY, Period
from gatte.reports.services import bot, desk
from gatte.reports.views import bot_cards, desk_cards
from gatte.reports.views.display import Card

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


@pages.page(VIEW)
def show(request: StaffRequest) -> HttpResponse:
    today = timezone.localdate()
    usual = {"first": _first_of(DEFAULT_DAYS, today).isoformat(), "last": today.isoformat()}
    form = PeriodForm(request.GET if usual.keys() & request.GET.keys() else usual)
    period = None
    if form.is_valid():
        period = Period(**form.cleaned_data, zone=timezone.get_default_timezone())
    context = {
        "title": _("Reports"),
        "form": form,
        "period": period,
        "today": today,
        "zone": settings.TIME_ZONE,
        "presets": [(days, _first_of(days, today)) for days in PRESET_DAYS],
        "cards": _cards(period) if period else [],
    }
    return pages.show(request, "gatte/reports/page.html", context)


def _cards(period: Period) -> list[Card]:
    demand, times = bot.demand(period), desk.times(period)
    return [
        bot_cards.volume(demand.volume, period),
        bot_cards.solved(demand.endings),
        desk_cards.ratings(period),
        desk_cards.first_response(times),
        desk_cards.resolution(times),
        desk_cards.deadlines(period),
        bot_cards.funnel(period),
        bot_cards.intents(demand.intents),
        desk_cards.agents(period),
        bot_cards.claude(period),
    ]


def _first_of(days: int, last: date) -> date:
    return last - DAY * (days - 1)
