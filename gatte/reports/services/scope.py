"""Which rows a report counts. Every query starts from an index on the period's column."""

from collections import Counter
from typing import Any

from django.db.models import Count, Model, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from balcao.core.models import Thread
from gatte.contacts.models import Contact
from gatte.reports.rules import Period
from gatte.reports.services import indexes


def during(period: Period, column: str = "created_at") -> Q:
    return Q(**{f"{column}__gte": period.start, f"{column}__lt": period.end})


def has(related: QuerySet[Any]) -> Q:
    """Like `Exists`, but looked up row by row. For `Exists`, PostgreSQL may hash a whole table."""
    return Q(IsNull(Subquery(related.values("pk")[:1]), False))


def rows(model: type[Model], when: Q) -> QuerySet[Any]:
    """Records, without the playground's."""
    playing = Contact.objects.filter(indexes.PLAYING).values("pk")
    return model._default_manager.filter(when).exclude(contact__in=playing).order_by()


def logged(model: type[Model], when: Q) -> QuerySet[Any]:
    """Turns or messages in contacts' threads, without the playground's."""
    playing = Contact.objects.filter(indexes.PLAYING).values("thread")
    others = Thread.objects.filter(indexes.OF_ANOTHER_APP).values("pk").union(playing, all=True)
    return model._default_manager.filter(when).exclude(thread__in=others).order_by()


def tally(found: QuerySet[Any], column: str) -> Counter[Any]:
    return Counter(dict(found.values_list(column).annotate(times=Count("*"))))
