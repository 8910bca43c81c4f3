"""Which column dates a question, and which days its periods are in that column."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from consultor.rules.analyses import wording
from consultor.rules.queries import periods as calendar
from consultor.rules.queries.reading.matching.columns import Column, Role
from consultor.rules.queries.reading.matching.marks import CHANGES, Is, Mark
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import periods
from consultor.rules.queries.reading.vocabulary.periods import Stretch
from consultor.rules.queries.spec import Grain

if TYPE_CHECKING:
    import polars as pl

# With this share of the rows in one year, "no ano" is all of them.
NEARLY_ALL = 0.95


def column(reading: Reading) -> Column:
    """The one that the question names nearest to its period, or else the row's own."""
    if reading.date:
        return reading.date
    sheet = reading.sheet
    if not sheet.dates:
        raise reading.doubt("A planilha não tem uma coluna de datas, e a pergunta pede um período.")
    hints = reading.all(Is.DATE) or [mark for mark in reading.marks if _hints(mark)]
    hint = reading.nearest([*reading.all(Is.PERIOD, Is.GRAIN), *reading.marks][0], hints)
    earlier = sheet.column(reading.base.date) if reading.base else None
    fits = hint.columns(Role.DATE) if hint else []
    tied = [fit.column for fit in fits if fit.score == fits[0].score]
    # What is yet to be paid is dated by when it falls due.
    is_owed = any(it.plain.endswith(("pagar", "receber")) for it in reading.says("open"))
    usual = [*sheet.having(Role.DATE, about="due") * is_owed, *sheet.dates][0]
    reading.date = next((it for it in sheet.dates if it in tied), earlier or usual)
    if len(sheet.dates) > 1 and not earlier and not reading.all(Is.DATE):
        reading.say(f"Usei as datas de “{reading.date.header}”.")
    return reading.date


def last_day(reading: Reading) -> date:
    return _days(reading).max()  # type: ignore[return-value]


def latest(reading: Reading, grain: Grain) -> None:
    """For "no mês" and "do ano", the last that the data reach."""
    if grain in calendar.CYCLES or not reading.sheet.dates:
        return
    days = _days(reading).sort()
    stretch = periods.of(
        grain,
        calendar.number(
            grain,
            days[int((len(days) - 1) * NEARLY_ALL)]
            if grain is Grain.YEAR
            else min(days[-1], max(days[0], reading.today)),
        ),
    )
    if days[0] < stretch.start:
        reading.period = stretch.period
        reading.say(f"Tomei o período mais recente dos dados: {calendar.name(stretch.period)}.")


def ranges(reading: Reading, marks: Sequence[Mark]) -> list[Stretch]:
    """Each period alone, or the two ends of a range as one."""
    is_moved = reading.all(Is.COMPARE, *CHANGES) and not reading.all(Is.GRAIN, Is.SERIES)
    found: list[Stretch] = []
    opened: Mark | None = None
    for mark in marks:
        assert mark.stretch
        link = reading.before(mark)
        is_until = opened and link and link.kind in {Is.AT_MOST, Is.MINUS}
        is_to = link is opened and not {"a", "ao", "to"}.isdisjoint(mark.lead[:1])
        is_and = (
            opened and link is opened and mark.is_listed and reading.follows(opened, Is.BETWEEN)
        )
        use(link if is_until else None)
        if opened and (is_until or is_to or is_and) and not (is_moved and len(marks) == 2):
            found[-1] = found[-1].through(mark.stretch)
            use(
                *(
                    it
                    for it in [reading.before(opened)]
                    if it and it.kind in {Is.BETWEEN, Is.AT_LEAST}
                )
            )
            opened = None
        else:
            found.append(mark.stretch)
            opened = mark
    return found


def dated(reading: Reading, stretches: list[Stretch]) -> list[Stretch]:
    """With their years, and counted from what they refer to. Each guess is said."""
    stretches = _sharing_a_year(reading, stretches)
    said = [it.end.year for it in stretches if it.has_year and not it.is_relative]
    bare = [it for it in stretches if not it.has_year]
    year = said[-1] if said else _latest_year(reading, bare) if bare else 0
    found = [it if it.has_year else it.in_year(year) for it in stretches]
    if len(bare) == len(found) == 2 and not said and bare[0].start.month - bare[1].start.month > 8:
        # "De dezembro para janeiro".
        found[0] = found[0].in_year(year - 1)
    found = [_anchored(reading, each, found) for each in found]
    for before, each in zip(stretches, found, strict=True):
        if before.is_relative:
            reading.say(f"Contei o período de {wording.day(each.start)} a {wording.day(each.end)}.")
        elif not before.has_year and not said:
            reading.say(f"Sem o ano, tomei {calendar.name(each.period)}.")
    return found


def _hints(mark: Mark) -> bool:
    is_an_event = mark.kind not in {Is.MEASURE, Is.GRAIN, Is.PERIOD, Is.FORMULA}
    fits = mark.columns(Role.DATE) if is_an_event else []
    return any(not fit.is_stand_in or "received" in mark.concepts for fit in fits)


def _days(reading: Reading) -> "pl.Series":
    dates = column(reading)
    return dates.table.dates(dates.header).dt.date().drop_nulls()


def _sharing_a_year(reading: Reading, stretches: list[Stretch]) -> list[Stretch]:
    years = [it for it in stretches if it.grain is Grain.YEAR and it.length == 1]
    parts = [it for it in stretches if it.grain is not Grain.YEAR]
    if len(years) != 1 or not parts:
        return stretches
    if len(parts) == 1 and years[0] is stretches[-1] and reading.all(Is.COMPARE, Is.OVER):
        # "Março de 2025 contra 2024", and "março contra o ano passado".
        is_relative = years[0].is_relative
        other = (
            replace(years[0], is_year_before=True)
            if is_relative
            else parts[0].in_year(years[0].end.year)
        )
        return [parts[0], other]
    # "Em 2024, de março a junho".
    are_bare = not any(each.has_year for each in parts)
    return [each.in_year(years[0].end.year) for each in parts] if are_bare else stretches


def _latest_year(reading: Reading, bare: list[Stretch]) -> int:
    """The latest that has rows in all the periods, or failing that in the last of them."""
    if reading.base and reading.base.period and reading.base.period.end:
        return reading.base.period.end.year
    days = _days(reading).unique()
    years: list[int] = sorted(days.dt.year().unique(), reverse=True)

    def has_rows(stretch: Stretch) -> bool:
        return bool(days.is_between(stretch.start, stretch.end).any())

    fitting = (
        year
        for wanted in (bare, bare[-1:])
        for year in years
        if all(has_rows(each.in_year(year)) for each in wanted)
    )
    return next(fitting, years[0])


def _anchored(reading: Reading, stretch: Stretch, every: list[Stretch]) -> Stretch:
    others = [it for it in every if not (it.is_previous or it.is_following or it.is_year_before)]
    base = reading.base.period if reading.base else None
    if base and base.start and base.end:
        others.append(periods.between(base.start, base.end))
    if others and (stretch.is_year_before or (stretch.is_previous and stretch.grain is Grain.YEAR)):
        return others[0].in_year(others[0].end.year - 1)
    if others and stretch.is_previous:
        return others[0].before
    if others and stretch.is_following:
        return periods.of(stretch.grain, calendar.number(stretch.grain, others[0].end) + 1)
    if stretch.is_latest and (last := last_day(reading)) < stretch.start:
        reading.say(f"Os dados vão até {wording.day(last)}, e contei a partir daí.")
        grain = stretch.grain
        return stretch.moved(calendar.number(grain, last) - calendar.number(grain, stretch.end))
    return stretch
