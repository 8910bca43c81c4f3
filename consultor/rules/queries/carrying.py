"""Carrying a pinned query over to a newer file, whose dates may not hold its period."""

import calendar
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, takewhile
from typing import Self

from balcao.core.text.normalising import fold
from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries.spec import Period, Query, Total

# A month with less than this share of the busiest month's rows holds only stray ones.
STRAY = 0.1
WEEK = timedelta(days=7)
_TIME = re.compile(
    r"(?<![a-z])(?:mes|ano|data|semana|[bt]r?imestre|semestre|periodo|competencia|safra|month|year"
    r"|date)(?![a-z]).*=|= (?:\d+[/-]\d+|(?:jan(?:eiro)?|fev(?:ereiro)?|mar(?:co)?|abr(?:il)?|maio?"
    r"|ju[nl](?:ho)?|ago(?:sto)?|(?:set|nov|dez)(?:embro)?|out(?:ubro)?)(?:\W+\d+)?$)"
)


@dataclass(frozen=True)
class Span:
    """The months that a file is about, by their first days, and its first and last day in them."""

    months: frozenset[date]
    first: date
    last: date

    @classmethod
    def of(cls, rows_by_day: Mapping[date, int]) -> Self | None:
        rows = Counter[date]()
        for day, number in rows_by_day.items():
            rows[day.replace(day=1)] += number
        least = STRAY * max(rows.values(), default=0)
        months = frozenset(month for month, number in rows.items() if number >= least)
        days = [day for day in rows_by_day if day.replace(day=1) in months]
        return cls(months, min(days), max(days)) if days else None

    def within(self, period: Period | None) -> set[date]:
        if period is None:
            return set()
        start, end = period.start or date.min, period.end or date.max
        return {month for month in self.months if start.replace(day=1) <= month <= end}

    def __str__(self) -> str:
        return _spelt(Period(start=self.first, end=self.last))


def carry(query: Query, former: Span | None, new: Span | None) -> tuple[Query, str]:
    """The query for the new file, and what to say of its period. Raises Needs if there is none.

    A period that reached the former file's end means "the latest", and moves with the files.
    """
    if former is None or new is None:
        return query, ""
    if new.last < former.first:
        raise Needs(f"Ela é de {new}, antes da planilha da resposta fixada.")
    period, periods = query.period, (query.period, query.versus)
    if period is None:
        is_alike = len(former.months) == len(new.months)
        return query, "" if is_alike else f"Esta planilha é de {new}, e a anterior, de {former}."
    stays = all(former.within(each) <= new.months for each in periods)
    if period.end and (period.end >= former.last or not stays):
        # The last sale of a whole month is seldom on its last day.
        slack = max(WEEK, period.end - former.last) if _months(period) else timedelta()
        later = [each for each in _later(query, new.last) if _is_held(each, query, former, new)]
        whole = [each for each in later if _end(each) - new.last <= slack]
        if moved := next(reversed(whole or ([] if stays else later)), None):
            said = f"O período passou de {_spelt(period)} para {_spelt(moved.period or period)}."
            cut = "" if whole else f" A planilha só vai até {wording.day(new.last)}."
            return moved, said + cut
    if not stays:
        named = " contra ".join(_spelt(each) for each in periods if each)
        raise Needs(f"Ela é de {new}, e a resposta fixada é de {named}.")
    return query, ""


def filters_by_time(query: Query) -> bool:
    """Whether a filter names a time, as on a column "Mês" or "Ano", which no period moves."""
    totals = [*query.measures, *(m.per for m in query.measures if isinstance(m.per, Total))]
    chosen = (*query.filters, *(each for total in totals for each in total.filters))
    return any(_TIME.search(fold(f"{each.column} = {each.value}")) for each in chosen)


def _later(query: Query, until: date) -> Iterator[Query]:
    """The query for each following period of the same length that begins by a day."""
    period = query.period
    if period is None or period.start is None or period.end is None:
        return
    start, length = period.start, period.end - period.start + timedelta(days=1)
    months = _months(period) or (0 if length <= WEEK else max(round(length.days / 30), 1))

    def shifted(day: date | None, steps: int) -> date | None:
        return day and (_plus(day, months * steps) if months else day + length * steps)

    for steps in takewhile(lambda steps: (shifted(start, steps) or until) <= until, count(1)):
        yield query.model_copy(
            update={
                name: Period(start=shifted(each.start, steps), end=shifted(each.end, steps))
                for name, each in (("period", period), ("versus", query.versus))
                if each
            }
        )


def _is_held(moved: Query, query: Query, former: Span, new: Span) -> bool:
    """Whether the new file has as many of its months as the former had of the query's."""
    pairs = ((moved.period, query.period), (moved.versus, query.versus))
    return all(len(new.within(now)) >= max(len(former.within(was)), 1) for now, was in pairs if was)


def _months(period: Period) -> int:
    """Zero unless it is made of whole months."""
    start, end = period.start, period.end
    if start is None or end is None or start.day != 1 or end != _last_of(end):
        return 0
    return (end.year - start.year) * 12 + end.month - start.month + 1


def _plus(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = _last_of(date(min(year, date.max.year), month + 1, 1))
    return last if day == _last_of(day) else last.replace(day=min(day.day, last.day))


def _last_of(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _end(query: Query) -> date:
    return (query.period and query.period.end) or date.max


def _spelt(period: Period) -> str:
    start, end = period.start, period.end
    if start and _months(period) == 1:
        return f"{start:%m/%Y}"
    return f"{wording.day(start) if start else 'o início'} a {wording.day(end) if end else 'hoje'}"
