"""SQL that the ORM has only in a form that is too slow for a year of records."""

import sys
from collections.abc import Sequence
from typing import Any

from django.db.models import BigIntegerField, Func, IntegerField, QuerySet, TextField
from django.db.models.expressions import RawSQL

from balcao.core.db import sql


class Ticks(Func):
    """A moment in microseconds since 1970. Django takes ten times as long to read a datetime."""

    output_field = BigIntegerField()
    template = "(EXTRACT(EPOCH FROM %(expressions)s) * 1000000)::bigint"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        # SQLite would round the fraction, so it is read apart.
        seconds = "round((julianday(substr(%(expressions)s, 1, 19)) - 2440587.5) * 86400)"
        fraction = "substr(%(expressions)s, 21)"
        template = f"CAST({seconds} AS INTEGER) * 1000000 + CAST({fraction} AS INTEGER)"
        return self.as_sql(compiler, connection, template=template)


class Key(Func):
    """A key of a JSON column, spelt out: SQLite matches no parameter to an index's expression."""

    output_field = TextField()
    template = "(%(expressions)s ->> '%(key)s')"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(
            compiler, connection, template="json_extract(%(expressions)s, '$.%(key)s')"
        )


class Start(Func):
    """The start of a text, with its length spelt out for the same reason."""

    output_field = TextField()
    template = "substr(%(expressions)s, 1, %(length)d)"


def given(position: int) -> RawSQL:
    """In a query for `count_each` or `ask_each`, one of a case's values."""
    return RawSQL(f"given.column{position + 1}", ())


def count_each(found: QuerySet[Any], cases: Sequence[Sequence[Any]]) -> list[int]:
    """How many rows each case finds. Each reads a range of an index, where GROUP BY would sort."""
    counted = found.values(times=Func(template="COUNT(*)", output_field=IntegerField()))
    count, params = counted.query.sql_with_params()
    values = ", ".join(f"({sql.marks(len(case))}, {at})" for at, case in enumerate(cases))
    order = f"given.column{len(cases[0]) + 1}"
    statement = f"SELECT ({count}) FROM (VALUES {values}) AS given ORDER BY {order}"
    return [row[0] for row in sql.rows(statement, *params, *(v for case in cases for v in case))]


def ask_each(question: QuerySet[Any], found: QuerySet[Any], *columns: Any) -> list[tuple[Any, ...]]:
    """Each row's columns and the question's first answer.

    The rows are sorted by their first column beforehand, so an index on it is read in order.
    """
    named = {f"column{at}": column for at, column in enumerate(columns, 1)}
    # The limit keeps the database from putting the sort off until the end.
    ordered = found.values(**named).order_by("column1")[: sys.maxsize]
    (asked, first), (rows, second) = (q.query.sql_with_params() for q in (question[:1], ordered))
    listed = ", ".join(f"given.{name}" for name in named)
    return sql.rows(f"SELECT {listed}, ({asked}) FROM ({rows}) AS given", *first, *second)


def raw(found: QuerySet[Any]) -> list[tuple[Any, ...]]:
    """The rows of a `values_list` of numbers and texts, which need none of Django's converting."""
    statement, params = found.query.sql_with_params()
    return sql.rows(statement, *params)
