"""The local day of a stored moment, worked out by the database itself."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from django.db.models import Expression
from django.db.models.functions import TruncDate

# No zone changes its clocks twice within this.
_STEP = timedelta(days=1)
_SECOND = timedelta(seconds=1)


class LocalDay(TruncDate):
    """`TruncDate` for moments from `start` to `end`. On SQLite, that calls Python for each row."""

    def __init__(self, column: str, zone: tzinfo, start: datetime, end: datetime) -> None:
        super().__init__(column, tzinfo=zone)
        self.offsets = list(_offsets(zone, start.astimezone(UTC), end.astimezone(UTC)))

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, Any]:
        moment: Expression = self.get_source_expressions()[0]
        column, params = compiler.compile(moment)
        (_, first), *later = self.offsets
        shift = f"'{first} seconds'"
        for since, offset in later:
            stored = connection.ops.adapt_datetimefield_value(since)
            shift = f"CASE WHEN {column} >= '{stored}' THEN '{offset} seconds' ELSE {shift} END"
        # Without the fraction, which SQLite would round up into the next day.
        return f"date(substr({column}, 1, 19), {shift})", list(params) * len(self.offsets)


def _offsets(zone: tzinfo, start: datetime, end: datetime) -> Iterator[tuple[datetime, int]]:
    """Each offset from UTC, in seconds, with the moment from which it holds."""

    def offset(moment: datetime) -> int:
        return (moment.astimezone(zone).utcoffset() or timedelta(0)) // _SECOND

    before = start.replace(microsecond=0)
    yield before, offset(before)
    while before < end:
        after = before + _STEP
        if offset(after) != offset(before):
            while after - before > _SECOND:
                middle = before + (after - before) // _SECOND // 2 * _SECOND
                is_earlier = offset(middle) == offset(before)
                before, after = (middle, after) if is_earlier else (before, middle)
            yield after, offset(after)
        before = after
