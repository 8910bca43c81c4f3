"""When the company is open: its weekly periods, less holidays and its own days off."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import groupby
from zoneinfo import ZoneInfo

import holidays

from balcao.core.text.dates import WEEKDAYS, spell_time
from balcao.core.text.prose import listing

SEARCH_DAYS = 400
# The law leaves these optional, but firms close.
CUSTOMARY_HOLIDAYS = ("Carnaval", "Corpus Christi")

_NO_TIME = timedelta(0)
_DAY = timedelta(days=1)
_MIDNIGHT = datetime(2000, 1, 1, tzinfo=UTC)
# In between, a day's neighbours and their moments in UTC are all on the calendar.
_FIRST_DAY, _LAST_DAY = date.min.toordinal() + 1, date.max.toordinal() - 3
# From the midnight that begins its day to its opening, and to its closing.
_Span = tuple[timedelta, timedelta]
Stretch = tuple[datetime, datetime]


@dataclass(frozen=True)
class Period:
    """A shift, which belongs to the day on which it opens. Monday is weekday 0.

    One that closes earlier than it opens, or at 00:00, closes on the next day.
    """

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

    def holiday_at(self, at: datetime) -> str | None:
        """The holiday that closes a moment: its own day's, or that of the shift that it ends."""
        local = at.astimezone(self.zone)
        if local.date() > date.min:
            eve = local.date() - _DAY
            if any(_offset(local.time()) + _DAY < end for _, end in self._week[eve.weekday()]):
                return self.holiday(eve)
        return self.holiday(local.date())

    def openings(self, day: date) -> list[Stretch]:
        """The shifts that open on a day, in order. The last may close on the next."""
        if self.holiday(day) or day.toordinal() > _LAST_DAY:
            return []
        midnight = datetime.combine(day, time.min, self.zone)
        return [(midnight + start, midnight + end) for start, end in self._week[day.weekday()]]

    def is_open(self, at: datetime) -> bool:
        return self.fits(at, _NO_TIME)

    def next_opening(self, at: datetime) -> datetime | None:
        """The first open moment from `at` on, so `at` itself while the company is open."""
        found = next(self._open_from(at, SEARCH_DAYS), None)
        return found[0].astimezone(self.zone) if found else None

    def fits(self, start: datetime, length: timedelta) -> bool:
        """Whether the company is open from `start` for the whole length."""
        reached = start
        for opens, closes in self._open_from(start, length.days + 2):
            if opens > reached:
                break
            if closes - start >= length:
                return True
            reached = closes
        return False

    def add(self, start: datetime, duration: timedelta) -> datetime:
        """The first moment by which the company has been open for `duration` since `start`."""
        if duration <= timedelta(0):
            return start
        for opens, closes in self.counted(start, datetime.max.replace(tzinfo=UTC)):
            if duration <= closes - opens:
                return (opens + duration).astimezone(self.zone)
            duration -= closes - opens
        raise OverflowError("The calendar ends before the duration does.")

    def between(self, start: datetime, end: datetime) -> timedelta:
        """How long the company is open from `start` to `end`. Never negative."""
        return sum((closes - opens for opens, closes in self.counted(start, end)), _NO_TIME)

    def counted(self, start: datetime, end: datetime) -> Iterator[Stretch]:
        """The stretches of business time between two moments, in UTC and in order.

        A company with no opening hours counts every hour, so that its deadlines still arrive.
        """
        end = end.astimezone(UTC)
        stretches = self._open_from(start, (end - start).days + 3)
        for opens, closes in stretches if any(self._week) else [(start.astimezone(UTC), end)]:
            if opens >= end:
                return
            yield opens, min(closes, end)

    def describe(self) -> str:
        """The week in words, such as "de segunda a sexta, das 8h às 18h"."""
        days_by_spans: dict[tuple[_Span, ...], list[int]] = {}
        for weekday, spans in enumerate(self._week):
            if spans:
                days_by_spans.setdefault(spans, []).append(weekday)
        parts = [
            f"{_spell_days(days)}, {listing([_spell_span(*span) for span in spans])}"
            for spans, days in days_by_spans.items()
        ]
        return "; ".join(parts) or "sem horário definido"

    def _open_from(self, start: datetime, days: int) -> Iterator[Stretch]:
        """They never overlap, and are in UTC, where no change of the clocks skews them."""
        today, reached = start.astimezone(self.zone).toordinal(), start
        for day in range(max(today - 1, _FIRST_DAY), min(today + days, _LAST_DAY + 1)):
            for local_opens, local_closes in self.openings(date.fromordinal(day)):
                if (closes := local_closes.astimezone(UTC)) > reached:
                    yield max(local_opens.astimezone(UTC), reached.astimezone(UTC)), closes
                    reached = closes

    @cached_property
    def _week(self) -> list[tuple[_Span, ...]]:
        """Each weekday's periods in order, joined where they touch or overlap."""
        week: list[list[_Span]] = [[] for _ in range(7)]
        for period in sorted(self.periods, key=lambda period: period.opens):
            opens, closes, spans = (
                _offset(period.opens),
                _offset(period.closes),
                week[period.weekday],
            )
            if closes < opens or not closes:
                closes += _DAY
            if spans and opens <= spans[-1][1]:
                spans[-1] = (spans[-1][0], max(spans[-1][1], closes))
            elif opens < closes:
                spans.append((opens, closes))
        return [tuple(spans) for spans in week]


def _offset(clock: time) -> timedelta:
    return datetime.combine(_MIDNIGHT, clock, UTC) - _MIDNIGHT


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


def _spell_span(start: timedelta, end: timedelta) -> str:
    if (start, end) == (_NO_TIME, _DAY):
        return "24 horas"
    opens, closes = (_MIDNIGHT + start).time(), (_MIDNIGHT + end).time()
    since = f"{'da' if opens.hour < 2 else 'das'} {spell_time(opens)}"
    if end == _DAY:
        return f"{since} à meia-noite"
    # "das 18h às 2h" is clear as it is, and "das 8h às 9h" would not be.
    day = " do dia seguinte" if end - start >= _DAY else ""
    return f"{since} {'à' if closes.hour < 2 else 'às'} {spell_time(closes)}{day}"
