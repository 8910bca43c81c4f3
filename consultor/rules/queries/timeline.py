"""The days that a sheet covers, and the period that each row falls in."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import periods
from consultor.rules.queries.spec import YEARS, Grain, Period, Query

# A sheet with no rows on weekends, or with one row a month, is not short of the days in between.
# The gap that this share of its gaps stay within is usual.
USUAL_GAPS = 0.9
# February and March differ by this many days, and comparing them needs no warning.
USUAL_DAYS_APART = 3


@dataclass(frozen=True)
class Window:
    """A period that was asked for, cut to the sheet's first and last days."""

    period: Period
    first: date
    last: date
    # Added to a period's number, to set it beside the one that it is compared with.
    shift: int = 0

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    def numbers(self, grain: Grain) -> range:
        """Its periods, as they are numbered in the result."""
        first, last = (periods.number(grain, day) + self.shift for day in (self.first, self.last))
        return range(first, last + 1)


class Timeline:
    def __init__(self, query: Query, moments: pl.Series, today: date) -> None:
        # Some systems write 31/12/9999 for "never".
        self.is_absurd = (moments.dt.year() >= YEARS.stop).fill_null(False)
        if self.is_absurd.any():
            moments = pl.select(pl.when(~self.is_absurd).then(moments)).to_series()
        if moments.is_null().all():
            raise Needs(f"A coluna “{query.date}” não tem datas.")
        self.moments = moments
        self.days = moments.dt.date().drop_nulls().unique().sort()
        self.first: date = self.days[0]
        self.last: date = self.days[-1]
        gaps = self.days.diff().dt.total_days().drop_nulls()
        self._slack = min(int(gaps.quantile(USUAL_GAPS, "higher") or 1), 366) - 1
        self._today = today
        self._column = query.date
        self.windows = [self._window(query.period or Period())]
        if query.versus:
            shift = 0
            if query.grain and query.grain not in periods.CYCLES:
                now = periods.number(query.grain, self.windows[0].period.start or self.first)
                shift = now - periods.number(query.grain, query.versus.start or self.first)
            self.windows.append(self._window(query.versus, shift))

    def is_cut_short(self, end: date) -> bool:
        """Whether the sheet stops well before a day, or that day is still to come."""
        return (end - self.last).days > self._slack or self.last <= self._today < end

    def is_uneven(self) -> bool:
        """Whether one of two compared periods has had more days to add up than the other."""
        now, before = self.windows[0], self.windows[-1]
        starts, ends = (now.period.start, before.period.start), (now.period.end, before.period.end)
        if any(map(self.starts_late, filter(None, starts))) or any(
            map(self.is_cut_short, filter(None, ends))
        ):
            return now.length != before.length
        asked = [
            ((w.period.end or w.last) - (w.period.start or w.first)).days for w in (now, before)
        ]
        return abs(asked[0] - asked[1]) > USUAL_DAYS_APART

    def starts_late(self, start: date) -> bool:
        return (self.first - start).days > self._slack

    def is_partial(self, grain: Grain, number: int, window: Window) -> bool:
        """Whether the sheet, or the period asked for, has only a part of this one."""
        start, end = periods.days(grain, number)
        is_cut = (window.period.start or start) > start or (window.period.end or end) < end
        return is_cut or self.starts_late(start) or self.is_cut_short(end)

    def calendar(self, per: Grain, window: Window) -> pl.Series:
        """A moment in each period that an average divides by.

        A month with no rows counts. A day or an hour with none in the whole sheet does not: the
        firm was closed.
        """
        if per is Grain.DAY:
            return self.days.filter(self.days.is_between(window.first, window.last)).cast(
                pl.Datetime
            )
        if per is Grain.HOUR:
            hours = self.moments.drop_nulls().dt.truncate("1h").unique()
            return hours.filter(hours.dt.date().is_between(window.first, window.last))
        return pl.date_range(window.first, window.last, eager=True).cast(pl.Datetime)

    def _window(self, period: Period, shift: int = 0) -> Window:
        first = max(period.start or self.first, self.first)
        last = min(period.end or self.last, self.last)
        if first > last:
            raise Needs(
                f"A planilha não tem linhas {periods.during(period)}: “{self._column}” vai de "
                f"{wording.day(self.first)} a {wording.day(self.last)}."
            )
        return Window(period, first, last, shift)


def numbered(grain: Grain, moment: pl.Expr) -> pl.Expr:
    """`periods.number`, for a column."""
    if grain in periods.CYCLES:
        return (moment.dt.hour() if grain is Grain.HOUR else moment.dt.weekday()).cast(pl.Int64)
    if grain in periods.MONTHS_IN:
        months = moment.dt.year().cast(pl.Int64) * 12 + moment.dt.month() - 1
        return months // periods.MONTHS_IN[grain]
    days = moment.dt.date().cast(pl.Int64)
    return (days + periods.WEEK_SHIFT) // 7 if grain is Grain.WEEK else days


def distinct(per: Grain, moment: pl.Expr) -> pl.Expr:
    """Tells one period from another. Here nine o'clock on two days is two hours."""
    return moment.dt.truncate("1h") if per is Grain.HOUR else numbered(per, moment)
