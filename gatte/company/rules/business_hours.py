"""When the company is open: its weekly periods, less holidays and its own days off."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import accumulate, groupby, takewhile
from zoneinfo import ZoneInfo

import holidays

from balcao.core.text.prose import listing
from gatte.company.rules.dates import WEEKDAYS, spell_time

SEARCH_DAYS = 400
# The law leaves these optional, but firms close.
CUSTOMARY_HOLIDAYS = ("Carnaval", "Corpus Christi")

_NO_TIME = timedelta(0)
_Span = tuple[time, time]


@dataclass(frozen=True)
class Period:
    """A stretch of one day. Monday is weekday 0, and closing at 00:00 is the end of the day."""

    weekday: int
    opens: time
    closes: time


@dataclass(frozen=True)
class BusinessHours:
    zone: ZoneInfo
    periods: tuple[Period, ...]
    closed_days: Mapping[date, str]
    subdivision: str = ""

    def holiday(self, day: date) -> str | None:
        """The name of the holiday or day off that falls on a day."""
        if day in self.closed_days:
            return self.closed_days[day] or "Recesso"
        return _holidays(day.year, self.subdivision).get(day)

    def openings(self, day: date) -> list[tuple[datetime, datetime]]:
        """A day's open stretches in order, each from its opening to its closing."""
        if self.holiday(day):
            return []
        return [
            (self._moment(day, opens), self._moment(day, closes))
            for opens, closes in self._spans(day.weekday())
        ]

    def is_open(self, at: datetime) -> bool:
        return self.fits(at, timedelta(0))

    def next_opening(self, at: datetime) -> datetime | None:
        """The first open moment from `at` on, so `at` itself while the company is open."""
        local = at.astimezone(self.zone)
        for offset in range(min(SEARCH_DAYS, (date.max - local.date()).days)):
            for opens, closes in self.openings(local.date() + timedelta(days=offset)):
                if local < closes:
                    return max(opens, local)
        return None

    def fits(self, start: datetime, length: timedelta) -> bool:
        """Whether the company is open from `start` for the whole length, within one day."""
        local = start.astimezone(self.zone)
        return any(
            opens <= local < closes and length <= closes - local
            for opens, closes in self.openings(local.date())
        )

    def add(self, start: datetime, duration: timedelta) -> datetime:
        """The first moment by which the company has been open for `duration` since `start`.

        A company with no opening hours counts every hour, so that its deadlines still arrive.
        """
        if duration <= timedelta(0):
            return start
        for opens, closes in self._stretches(start):
            if duration <= closes - opens:
                return (opens + duration).astimezone(self.zone)
            duration -= closes - opens
        raise OverflowError("The calendar ends before the duration does.")

    def between(self, start: datetime, end: datetime) -> timedelta:
        """How long the company is open from `start` to `end`. Never negative."""
        return self.between_each([(start, end)])[0]

    def between_each(self, spans: Sequence[tuple[datetime, datetime]]) -> list[timedelta]:
        """`between` for many starts and ends, from one walk through the calendar."""
        if not spans:
            return []
        first, last = min(start for start, _ in spans), max(end for _, end in spans)
        stretches = list(takewhile(lambda each: each[0] < last, self._stretches(first)))
        openings = [opens for opens, _ in stretches]
        before = [*accumulate((end - start for start, end in stretches), initial=_NO_TIME)]

        def elapsed(moment: datetime) -> timedelta:
            if (index := bisect_right(openings, moment) - 1) < 0:
                return _NO_TIME
            opens, closes = stretches[index]
            return before[index] + (min(closes, moment) - opens)

        return [max(elapsed(end) - elapsed(start), _NO_TIME) for start, end in spans]

    def describe(self) -> str:
        """The week in words, such as "de segunda a sexta, das 8h às 18h"."""
        days_by_spans: dict[tuple[_Span, ...], list[int]] = {}
        for weekday in range(7):
            if spans := self._spans(weekday):
                days_by_spans.setdefault(spans, []).append(weekday)
        parts = [
            f"{_spell_days(days)}, {listing([_spell_span(*span) for span in spans])}"
            for spans, days in days_by_spans.items()
        ]
        return "; ".join(parts) or "sem horário definido"

    def _stretches(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The open stretches from `start` on. They are in UTC, where no clock change skews them."""
        day, start = start.astimezone(self.zone).date(), start.astimezone(UTC)
        if not any(self._spans(weekday) for weekday in range(7)):
            yield start, datetime.combine(date.max, time.min, UTC)
            return
        while day < date.max:
            for opens, closes in self.openings(day):
                if start < closes:
                    yield max(opens.astimezone(UTC), start), closes.astimezone(UTC)
            day += timedelta(days=1)

    def _spans(self, weekday: int) -> tuple[_Span, ...]:
        """A weekday's periods in order, joined where they touch or overlap."""
        periods = sorted(
            (period.opens, time.max if period.closes == time.min else period.closes)
            for period in self.periods
            if period.weekday == weekday
        )
        spans: list[_Span] = []
        for opens, closes in periods:
            if spans and opens <= spans[-1][1]:
                spans[-1] = (spans[-1][0], max(spans[-1][1], closes))
            elif opens < closes:
                spans.append((opens, closes))
        return tuple(spans)

    def _moment(self, day: date, clock: time) -> datetime:
        moment = datetime.combine(day, clock, self.zone)
        return moment + timedelta.resolution if clock == time.max and day < date.max else moment


@lru_cache(maxsize=64)
def _holidays(year: int, subdivision: str) -> Mapping[date, str]:
    def calendar(category: str, state: str | None = None) -> dict[date, str]:
        return dict(
            holidays.country_holidays(
                "BR", subdiv=state, years=year, categories=(category,), language="pt_BR"
            )
        )

    states = {state.upper(): state for state in holidays.country_holidays("BR").subdivisions}
    customary = {
        day: name
        for day, names in calendar("optional").items()
        for name in CUSTOMARY_HOLIDAYS
        if name in names
    }
    # Where two fall on one day, the national name is the one that everybody knows.
    return calendar("public", states.get(subdivision.upper())) | customary | calendar("public")


def _spell_days(days: list[int]) -> str:
    if len(days) == 7:
        return "todos os dias"
    names = [name.removesuffix("-feira") for name in WEEKDAYS]
    parts: list[str] = []
    for _, pairs in groupby(enumerate(days), key=lambda pair: pair[1] - pair[0]):
        run = [day for _, day in pairs]
        if len(run) > 2:
            parts.append(f"de {names[run[0]]} a {names[run[-1]]}")
        else:
            parts.extend(f"{'aos' if day >= 5 else 'às'} {names[day]}s" for day in run)
    return listing(parts)


def _spell_span(opens: time, closes: time) -> str:
    if (opens, closes) == (time.min, time.max):
        return "24 horas"
    start = f"{'da' if opens.hour < 2 else 'das'} {spell_time(opens)}"
    if closes == time.max:
        return f"{start} à meia-noite"
    return f"{start} {'à' if closes.hour < 2 else 'às'} {spell_time(closes)}"
