"""The company's settings, as the rules take them."""

from copy import copy
from datetime import time
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction

from balcao.core.db import snapshots
from gatte.company.models import BotText, ClosedDay, Company, OpeningHours
from gatte.company.rules.business_hours import BusinessHours, Period
from gatte.company.rules.texts import Text, Wording, placeholders

WORKING_DAYS = range(5)
OPENS, CLOSES = time(8), time(18)


def current() -> Company:
    return copy(_stored())


@snapshots.kept(Company, BotText)
def wording() -> Wording:
    replaced = BotText.objects.exclude(text="").values_list("key", "text")
    return Wording(current().name, dict(replaced))


def hours() -> BusinessHours:
    return _hours(settings.TIME_ZONE)


def fill(article: str) -> str:
    """An article's text, with `{company}` and `{hours}` filled in."""
    values = {"hours": hours().describe()} if "hours" in placeholders(article) else {}
    return Wording(current().name, {}).fill(article, **values)


@transaction.atomic
def install(**kwargs: Any) -> None:
    """Create the company, and a row for each bot text. Runs after every `migrate`."""
    try:
        if migrated := kwargs.get("apps"):
            migrated.get_model("gatte", "Company")
    except LookupError:
        return
    company, is_new = Company.objects.get_or_create(pk=1)
    if is_new:
        OpeningHours.objects.bulk_create(
            OpeningHours(company=company, weekday=day, opens=OPENS, closes=CLOSES)
            for day in WORKING_DAYS
        )
    stored = set(BotText.objects.values_list("key", flat=True))
    BotText.objects.bulk_create(BotText(key=text.name) for text in Text if text.name not in stored)


@snapshots.kept(Company)
def _stored() -> Company:
    return Company.objects.get()


@snapshots.kept(Company, OpeningHours, ClosedDay)
def _hours(zone: str) -> BusinessHours:
    periods = OpeningHours.objects.values_list("weekday", "opens", "closes")
    return BusinessHours(
        zone=ZoneInfo(zone),
        periods=tuple(Period(*row) for row in periods),
        closed_days=dict(ClosedDay.objects.values_list("day", "name")),
        subdivision=current().subdivision,
    )
