"""Which rows a report counts. Every query starts from an index on the period's column."""

from collections import Counter
from datetime import date
from typing import Any

from django.db.models import Count, Model, Q, QuerySet
from django.db.models.functions import TruncDate

from gatte.rules.reporting import Period

# How the address of each of the playground's contacts begins.
PLAYGROUND = "playground-"


def during(period: Period, column: str = "created_at") -> Q:
    return Q(**{f"{column}__gte": period.start, f"{column}__lt": period.end})


def rows(
    model: type[Model], period: Period, column: str = "created_at", *, contact: str = "contact"
) -> QuerySet[Any]:
    """The period's records, without the playground's. `contact` is the path to their contact."""
    found = model._default_manager.filter(during(period, column))
    return found.exclude(**{f"{contact}__address__startswith": PLAYGROUND}).order_by()


def tally(found: QuerySet[Any], column: str) -> Counter[Any]:
    return Counter(dict(found.values_list(column).annotate(times=Count("*"))))


def by_day(found: QuerySet[Any], period: Period) -> Counter[date]:
    return tally(found.annotate(day=TruncDate("created_at", tzinfo=period.zone)), "day")
