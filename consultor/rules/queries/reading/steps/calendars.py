"""Periods as filters, in a sheet with no dates whose year or month is a column of its own."""

from collections.abc import Collection

from consultor.rules.queries import periods as calendar
from consultor.rules.queries.reading.matching.columns import Column
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps.state import Reading
from consultor.rules.queries.reading.vocabulary import periods, words
from consultor.rules.queries.reading.vocabulary.periods import Stretch
from consultor.rules.queries.spec import Filter, Grain


def read(reading: Reading, mark: Mark, stretches: list[Stretch]) -> None:
    year, month = reading.sheet.calendar("year"), reading.sheet.calendar("month")
    years = {n for it in stretches if it.has_year for n in range(it.start.year, it.end.year + 1)}
    parts = [it for it in stretches if it.grain is not Grain.YEAR]
    months = {number for it in parts for number in range(it.start.month, it.end.month + 1)}
    is_uneven = any(
        it.grain not in calendar.MONTHS_IN or it.start.year != it.end.year for it in parts
    )
    is_crossed = len(years) > 1 and len({it.start.month for it in parts}) > 1
    if (years and not year) or (parts and not month) or is_uneven or is_crossed:
        raise reading.doubt(
            f"A planilha não tem datas para eu achar “{reading.typed(mark)}”.", mark
        )
    filters = _holding(reading, mark, month, months) if month and months else []
    if year and years:
        filters = _holding(reading, mark, year, years) + filters
    elif year and year.variety > 1:
        filters = _latest(reading, year, filters) + filters
    reading.choose(mark, filters)
    varying = year if len(years) > 1 else month
    if (
        varying
        and len(stretches) > 1
        and (reading.take(Is.COMPARE, Is.CHANGE, Is.BETWEEN) or varying is year)
    ):
        reading.add_group(varying)


def _holding(reading: Reading, mark: Mark, column: Column, wanted: Collection[int]) -> list[Filter]:
    held = [text for text in column.table.cells[column.header].unique() if _number(text) in wanted]
    if not held:
        raise reading.doubt(f"“{column.header}” não tem “{reading.typed(mark)}”.", mark)
    return [Filter(column=column.header, value=text) for text in sorted(held, key=_number)]


def _latest(reading: Reading, year: Column, months: list[Filter]) -> list[Filter]:
    before = [f for f in (reading.base.filters if reading.base else ()) if f.column == year.header]
    found = before or [
        Filter(column=year.header, value=max(reading.sheet.rows(months)[year.header], key=_number))
    ]
    reading.say(f"Sem o ano, tomei {' e '.join(each.value for each in found)}.")
    return found


def _number(text: str) -> int:
    first = next(iter(words.plains(text)), "")
    return int(first) if first.isdecimal() else periods.MONTH_NAMES.get(first, 0)
