"""An index of the rows that may name some people, built in one reading of the history."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Model, Q, QuerySet

from balcao.core.db.searches import any_of
from gatte.privacy.rules import Marks, Sieve

ROWS_IN_A_QUERY = 2000


class Mentions:
    def __init__(self, people: Sequence[Marks], columns: Mapping[type[Model], list[str]]) -> None:
        """It reads whole tables, so hold no lock."""
        self._ids: dict[tuple[str, type[Model]], list[Any]] = defaultdict(list)
        if not (sieve := Sieve(people)):
            return
        for model, names in columns.items():
            rows = model._default_manager.all()
            # The database can rule rows out by one person's pattern, but crawls through many's.
            if len(people) == 1:
                rows = hinted(rows, names, people[0])
            for pk, *values in _read(rows, names):
                for mark in sieve.find(values):
                    self._ids[mark, model].append(pk)

    def rows(self, model: type[Model], marks: Collection[str]) -> Iterator[Any]:
        """Those that may hold one of these marks, as they are now."""
        ids = sorted({pk for mark in marks for pk in self._ids.get((mark, model), ())})
        for start in range(0, len(ids), ROWS_IN_A_QUERY):
            yield from model._default_manager.filter(pk__in=ids[start : start + ROWS_IN_A_QUERY])


def hinted(rows: QuerySet[Any], fields: Collection[str], marks: Marks) -> QuerySet[Any]:
    tests = [(f"{name}__iregex", marks.hint) for name in fields]
    return rows.filter(any_of(map(Q, tests))) if marks.hint else rows.none()


def _read(rows: QuerySet[Any], names: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """In short queries, as a long one would keep SQLite from emptying its log."""
    rest = ordered = rows.order_by("pk").values_list("pk", *names)
    while found := list(rest[:ROWS_IN_A_QUERY]):
        yield from found
        if len(found) < ROWS_IN_A_QUERY:
            return
        rest = ordered.filter(pk__gt=found[-1][0])
