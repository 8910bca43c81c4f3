"""The arithmetic of reports. A figure with nothing behind it is None, never 0."""

import math
import statistics
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Any

from gatte.company.rules.business_hours import BusinessHours

# Moments and lengths of time are whole microseconds, as thousands are worked on at once.
TICK = timedelta(microseconds=1)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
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

    @cached_property
    def days(self) -> list[date]:
        return [self.first + DAY * offset for offset in range((self.last - self.first).days + 1)]

    @cached_property
    def midnights(self) -> list[datetime]:
        """The start of each day, and the end of the last."""
        return [*(datetime.combine(day, time.min, self.zone) for day in self.days), self.end]

    def calendar(self) -> Callable[[int], date | None]:
        """Gives the day of a moment, or None outside the period."""
        starts, days = [*map(ticks, self.midnights)], [None, *self.days, None]
        return lambda moment: days[bisect_right(starts, moment)]


@dataclass(slots=True)
class Pile:
    """Records that a figure counts, and the query that picks the same ones again."""

    rows: Sequence[Any]
    query: str

    def __len__(self) -> int:
        return len(self.rows)

    def by(self, facet: str) -> Mapping[Any, "Pile"]:
        """A row whose facet is a tuple is in the pile of each of its values."""
        groups: defaultdict[Any, list[Any]] = defaultdict(list)
        for key, row in zip(map(attrgetter(facet), self.rows), self.rows, strict=True):
            groups[key].append(row)
        for several in [key for key in groups if isinstance(key, tuple)]:
            rows = groups.pop(several)
            for value in several:
                groups[value] += rows
        piles = {key: Pile(rows, f"{self.query}&{facet}={key}") for key, rows in groups.items()}
        return defaultdict(lambda: Pile((), ""), piles)

    def where(self, facet: str, value: object) -> "Pile":
        """The value may be given as a query spells it."""
        found = (pile for key, pile in self.by(facet).items() if str(key) == str(value))
        return next(found, Pile((), ""))


@dataclass(frozen=True)
class Spread:
    count: int
    median: timedelta | None
    # The shortest time that at least nine in ten do not exceed.
    ninetieth: timedelta | None


def spread(lengths: Iterable[int]) -> Spread:
    ordered = sorted(lengths)
    if not (count := len(ordered)):
        return Spread(0, None, None)
    middle = [each * TICK for each in ordered[(count - 1) // 2 : count // 2 + 1]]
    median = timedelta(seconds=statistics.median(each.total_seconds() for each in middle))
    return Spread(count, median, ordered[math.ceil(count * 9 / 10) - 1] * TICK)


def ticks(moment: datetime) -> int:
    return (moment - EPOCH) // TICK


def clock(hours: BusinessHours, first: int, last: int) -> Callable[[int], int]:
    """Gives the business time from `first` to a moment no later than `last`."""
    stretches = list(hours.counted(EPOCH + first * TICK, EPOCH + last * TICK))
    openings = [first, *(ticks(opens) for opens, _ in stretches)]
    lengths = [0, *((closes - opens) // TICK for opens, closes in stretches)]
    before = [*accumulate(lengths, initial=0)]

    def elapsed(moment: int) -> int:
        index = bisect_right(openings, moment, 1) - 1
        since, length = moment - openings[index], lengths[index]
        return before[index] + (since if since < length else length)

    return elapsed


def ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
