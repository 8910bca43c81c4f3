"""Which rows a report counts. Every query starts from an index on the period's column."""

from collections import Counter
from datetime import date
from typing import Any

from django.db.models import Count, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from balcao.core.db.days import LocalDay
from gatte.contacts.models import Contact
from gatte.contacts.services.contacts import PLAYGROUND
from gatte.reports.rules import Period


def during(period: Period, column: str = "created_at") -> Q:
    return Q(**{f"{column}__gte": period.start, f"{column}__lt": period.end})


def has(related: QuerySet[Any]) -> Q:
    """Like `Exists`, but looked up row by row. For `Exists`, PostgreSQL may hash a whole table."""
    return Q(IsNull(Subquery(related.values("pk")[:1]), False))


def rows(model: type[Model], period: Period, column: str = "created_at") -> QuerySet[Any]:
    """The period's records, without the playground's."""
    playing = Contact.objects.filter(pk=OuterRef("contact"), address__startswith=PLAYGROUND)
    return model._default_manager.filter(during(period, column), ~has(playing)).order_by()


def logged(model: type[Model], period: Period) -> QuerySet[Any]:
    """The period's turns or messages in contacts' threads, without the playground's."""
    real = Contact.objects.filter(thread=OuterRef("thread")).exclude(address__startswith=PLAYGROUND)
    return model._default_manager.filter(during(period), has(real)).order_by()


def tally(found: QuerySet[Any], column: str) -> Counter[Any]:
    return Counter(dict(found.values_list(column).annotate(times=Count("*"))))


def by_day(found: QuerySet[Any], period: Period) -> Counter[date]:
    return tally(with_day(found, period), "day")


def with_day(found: QuerySet[Any], period: Period) -> QuerySet[Any]:
    dated: QuerySet[Any] = found.annotate(
        day=LocalDay("created_at", period.zone, period.start, period.end)
    )
    return dated
