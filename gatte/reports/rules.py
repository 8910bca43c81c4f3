"""The arithmetic of reports. A figure with nothing behind it is None, never 0."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    """Whole days in the company's zone, both ends included."""

    first: date
    last: date
    zone: tzinfo

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first, time.min, self.zone)

    @property
    def end(self) -> datetime:
        """The first moment after it."""
        return datetime.combine(self.last + DAY, time.min, self.zone)

    @property
    def days(self) -> list[date]:
        return [self.first + DAY * offset for offset in range((self.last - self.first).days + 1)]


@dataclass(frozen=True)
class Spread:
    count: int
    median: timedelta | None
    # The shortest time that at least nine in ten do not exceed.
    ninetieth: timedelta | None


def spread(durations: Iterable[timedelta]) -> Spread:
    ordered = sorted(durations)
    if not ordered:
        return Spread(0, None, None)
    median = timedelta(seconds=statistics.median(each.total_seconds() for each in ordered))
    return Spread(len(ordered), median, ordered[math.ceil(len(ordered) * 9 / 10) - 1])


def ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
