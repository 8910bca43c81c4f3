"""A question's time: which date, which period, and which period it is compared with."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from consultor.rules.queries import periods as calendar
from consultor.rules.queries.reading import periods, words
from consultor.rules.queries.reading.columns import Column, Role
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.periods import Stretch
from consultor.rules.queries.reading.state import Reading, use
from consultor.rules.queries.spec import MAX_PROJECTED, Filter, Grain, Period

USUAL_PROJECTION = 3
CHANGES = (Is.CHANGE, Is.RISE, Is.FALL)
_OPEN_ENDS = (Is.AT_LEAST, Is.AT_MOST, Is.AFTER, Is.BEFORE)


def read(reading: Reading) -> None:
    _projection(reading)
    marks = reading.free(Is.PERIOD)
    if len(marks) == 1 and marks[0].plain == "hoje" and not _is_of_today(reading):
        # "Quanto tenho em aberto hoje" is about now, and not about today's rows.
        use(marks.pop())
    if not marks:
        return
    use(*marks)
    if not reading.sheet.dates or _is_in_plain_columns(reading):
        _plain_columns(reading, marks)
        return
    column = date_column(reading)
    stretches = _with_years(reading, column, _ranges(reading, marks))
    is_compared = bool(reading.all(Is.COMPARE, Is.OVER, *CHANGES, Is.ABOVE, Is.BELOW))
    is_compared = is_compared or bool("ou" in marks[-1].lead and len(stretches) == 2)
    if len(stretches) == 1:
        _one(reading, marks, stretches[0])
    else:
        _several(reading, sorted(stretches, key=lambda it: it.start), is_compared=is_compared)
    if reading.versus:
        reading.take(Is.COMPARE, Is.OVER, Is.BETWEEN, Is.ABOVE, Is.BELOW)


def date_column(reading: Reading) -> Column:
    """The one that the question names nearest to its period, or else the row's own."""
    if reading.date:
        return reading.date
    sheet = reading.sheet
    if not sheet.dates:
        raise reading.doubt("A planilha não tem uma coluna de datas, e a pergunta pede um período.")
    timed = [reading.place(mark) for mark in reading.all(Is.PERIOD, Is.GRAIN)] or [0]
    hints = [
        (mark.kind is not Is.DATE, min(abs(reading.place(mark) - at) for at in timed), at, mark)
        for at, mark in enumerate(reading.marks)
        if mark.kind not in {Is.MEASURE, Is.GRAIN, Is.PERIOD, Is.FORMULA}
        and any(not fit.is_stand_in for fit in mark.columns(Role.DATE))
    ]
    earlier = sheet.column(reading.base.date) if reading.base else None
    if hints:
        mark = min(hints)[-1]
        fits = mark.columns(Role.DATE)
        tied = [fit.column for fit in fits if fit.score == fits[0].score]
        reading.date = next(column for column in sheet.dates if column in tied)
    else:
        reading.date = earlier or sheet.dates[0]
    if len(sheet.dates) > 1 and not earlier and not (hints and min(hints)[-1].kind is Is.DATE):
        reading.say(f"Usei as datas de “{reading.date.header}”.")
    return reading.date


def latest(reading: Reading, grain: Grain) -> None:
    """ "No mês" and "do ano" are the last that the data reach."""
    first, last = _extent(date_column(reading))
    number = calendar.number(grain, min(last, max(first, reading.today)))
    if grain not in calendar.CYCLES and calendar.number(grain, first) != calendar.number(
        grain, last
    ):
        reading.period = _period(periods.of(grain, number))
        reading.say(f"Tomei o período mais recente dos dados: {calendar.name(reading.period)}.")


def previous(period: Period) -> Period | None:
    if not (period.start and period.end):
        return None
    stretch = periods.between(period.start, period.end)
    return _period(stretch.moved(-stretch.length))


def _period(stretch: Stretch) -> Period:
    return Period(start=stretch.start, end=stretch.end)


def _is_of_today(reading: Reading) -> bool:
    is_an_event = reading.says(
        "sale", "revenue", "due", "order", "appointment", "inflow", "outflow"
    )
    return bool(is_an_event or reading.base or reading.all(*_OPEN_ENDS)) and not reading.says(
        "open"
    )


def _projection(reading: Reading) -> None:
    is_future = reading.text.lower().count("vou ") + reading.text.lower().count("vamos ")
    ahead = [it for it in reading.free(Is.PERIOD) if it.stretch and it.stretch.end > reading.today]
    is_to_come = bool(is_future and ahead and reading.says("sale", "revenue", "expense"))
    if not reading.take(Is.PROJECT) and not is_to_come:
        return
    column = date_column(reading)
    said = next((mark.grain for mark in reading.free(Is.GRAIN)), None)
    reading.grain = said or (reading.base and reading.base.grain) or Grain.MONTH
    reading.project = USUAL_PROJECTION
    last = _extent(column)[1]
    later = [it for it in reading.free(Is.PERIOD) if it.stretch and it.stretch.end > last]
    mark = next(iter(ahead or later or reading.free(Is.PERIOD)), None)
    if mark and (stretch := mark.stretch) and (not stretch.has_year or mark in ahead + later):
        use(mark, *reading.free(Is.AT_MOST))
        if not stretch.has_year:
            stretch = stretch.in_year(last.year + (stretch.in_year(last.year).end <= last))
        if (not said and stretch.grain in {Grain.DAY, Grain.WEEK}) or (
            stretch.length > 1 and not said
        ):
            reading.grain = stretch.grain
        first = calendar.number(reading.grain, stretch.start) - 1
        since = first if stretch.is_relative else calendar.number(reading.grain, last)
        reading.project = calendar.number(reading.grain, stretch.end) - since
    elif numbers := reading.take(Is.NUMBER):
        unit = reading.after(numbers[0])
        reading.project = int(numbers[0].number or 0)
        names = [grain for grain in Grain if unit and grain.value in unit.concepts]
        if names:
            reading.grain = names[0]
            use(unit)
    if not 0 < reading.project <= MAX_PROJECTED:
        raise reading.doubt(f"Projeto de 1 a {MAX_PROJECTED} períodos. Quantos você quer?", mark)


def _extent(column: Column) -> tuple[date, date]:
    days = column.table.dates(column.header).dt.date()
    first, last = days.min(), days.max()
    assert isinstance(first, date)
    assert isinstance(last, date)
    return first, last


def _ranges(reading: Reading, marks: list[Mark]) -> list[list[Stretch]]:
    """Each period alone, or the two ends of a range together."""
    is_moved = bool(reading.all(Is.COMPARE, *CHANGES)) and not reading.all(Is.GRAIN, Is.SERIES)
    found: list[list[Stretch]] = []
    for at, mark in enumerate(marks):
        assert mark.stretch
        last = reading.before(mark)
        is_next = at > 0 and last is marks[at - 1]
        is_until = last is not None and last.kind is Is.AT_MOST and at > 0
        is_to = is_next and bool({"a", "ao", "to"} & set(mark.lead[:1]))
        is_to = is_to or (last is not None and last.kind is Is.MINUS and at > 0)
        is_and = is_next and mark.is_listed and reading.follows(marks[at - 1], Is.BETWEEN)
        is_pair = is_moved and len(marks) == 2
        if (is_until or is_to or is_and) and not is_pair and len(found[-1]) == 1:
            found[-1].append(mark.stretch)
            opening = reading.before(marks[at - 1])
            use(last, opening if opening and opening.kind in {Is.BETWEEN, Is.AT_LEAST} else None)
        else:
            found.append([mark.stretch])
            use(last if is_until else None)
    return found


def _with_years(reading: Reading, column: Column, ranges: list[list[Stretch]]) -> list[Stretch]:
    joined = [_joined(ends) for ends in ranges]
    years = [it for it in joined if it.grain is Grain.YEAR and it.length == 1]
    bare = [it for it in joined if not it.has_year]
    if bare and len(years) == 1 and not reading.all(Is.COMPARE):
        # "Em 2024, de março a junho".
        joined = [it.in_year(years[0].end.year) for it in bare]
    elif len(joined) == 2 and years and joined[1] in years and joined[0].grain is not Grain.YEAR:
        # "Março de 2025 contra 2024".
        joined[1] = joined[0].in_year(joined[1].end.year)
    said = [it.end.year for it in joined if it.has_year and not it.is_relative]
    bare = [it for it in joined if not it.has_year]
    year = said[-1] if said else _latest_year(reading, column, bare) if bare else 0
    dated = [it if it.has_year else it.in_year(year) for it in joined]
    if len(bare) == len(dated) == 2 and not said and bare[0].start.month - bare[1].start.month > 8:
        # "De dezembro para janeiro".
        dated[0] = dated[0].in_year(dated[1].end.year - 1)
    dated = [_anchored(reading, column, each, dated) for each in dated]
    for before, each in zip(joined, dated, strict=True):
        if before.is_relative:
            days = f"de {each.start:%d/%m/%Y} a {each.end:%d/%m/%Y}"
            reading.say(f"Contei o período {days}.")
        elif not before.has_year and not said:
            reading.say(f"Sem o ano, tomei {calendar.name(_period(each))}.")
    return dated


def _joined(ends: list[Stretch]) -> Stretch:
    first, last = ends[0], ends[-1]
    if first is last:
        return first
    if first.has_year and not last.has_year:
        last = last.in_year(first.end.year + (last.in_year(first.end.year).end < first.start))
    elif not first.has_year:
        year = last.end.year
        first = first.in_year(year - (first.in_year(year).start > last.end))
    grain = first.grain if first.grain is last.grain else Grain.DAY
    return Stretch(first.start, last.end, grain)


def _latest_year(reading: Reading, column: Column, bare: list[Stretch]) -> int:
    """The latest that has rows in all the periods, or failing that in the last of them."""
    base = reading.base.period if reading.base else None
    if base and base.end:
        return base.end.year
    days = column.table.dates(column.header).dt.date().drop_nulls().unique()
    years = sorted(days.dt.year().unique(), reverse=True)
    for wanted in (bare, bare[-1:]):
        for year in years:
            if all(
                days.is_between(it.start, it.end).any() for it in (s.in_year(year) for s in wanted)
            ):
                return int(year)
    return int(years[0])


def _anchored(reading: Reading, column: Column, stretch: Stretch, every: list[Stretch]) -> Stretch:
    others = [it for it in every if not (it.is_previous or it.is_year_before)]
    base = reading.base.period if reading.base else None
    if not others and base and base.start and base.end:
        others = [periods.between(base.start, base.end)]
    if others and (stretch.is_year_before or (stretch.is_previous and stretch.grain is Grain.YEAR)):
        return others[0].in_year(others[0].end.year - 1)
    if others and stretch.is_previous:
        return others[0].moved(-others[0].length)
    last = _extent(column)[1]
    if stretch.is_latest and last < stretch.start:
        reading.say(f"Os dados vão até {last:%d/%m/%Y}, e contei a partir daí.")
        grain = stretch.grain
        return stretch.moved(calendar.number(grain, last) - calendar.number(grain, stretch.end))
    return stretch


def _one(reading: Reading, marks: list[Mark], stretch: Stretch) -> None:
    reading.period = _period(stretch)
    last, following = reading.before(marks[0]), reading.after(marks[-1])
    day = timedelta(days=1)
    if last and last.kind in _OPEN_ENDS and not last.is_used:
        use(last)
        reading.period = {
            Is.AT_LEAST: Period(start=stretch.start),
            Is.AFTER: Period(start=stretch.end + day),
            Is.AT_MOST: Period(end=stretch.end),
            Is.BEFORE: Period(end=stretch.start - day),
        }[last.kind]
    elif following and following.kind is Is.OR_MORE:
        use(following)
        reading.period = Period(start=stretch.start)
    elif last and last.kind in {Is.COMPARE, Is.OVER}:
        base = reading.base.period if reading.base else None
        if base or last.kind is Is.OVER or "com" in marks[0].lead:
            following_one = _period(stretch.moved(stretch.length))
            pair = sorted(
                (base or following_one, reading.period), key=lambda it: it.start or date.min
            )
            reading.versus, reading.period = pair
    elif reading.all(*CHANGES) and not reading.all(Is.GRAIN, Is.SERIES):
        reading.versus = previous(reading.period)


def _several(reading: Reading, stretches: list[Stretch], *, is_compared: bool) -> None:
    is_one_run = all(b.start == a.end + timedelta(days=1) for a, b in pairwise(stretches))
    is_added = bool(reading.all(Is.SUM, Is.HOW_MUCH, Is.COUNT, Is.GRAIN, Is.TOP, Is.MORE))
    if len(stretches) == 2 and (
        is_compared or not (is_one_run and (is_added or stretches[0].grain is not Grain.YEAR))
    ):
        reading.versus, reading.period = map(_period, stretches)
    elif is_one_run:
        reading.period = _period(replace(stretches[0], end=stretches[-1].end))
        if is_compared or not is_added:
            reading.grain = stretches[0].grain
            reading.take(Is.COMPARE)
    else:
        raise reading.doubt(
            "Comparo dois períodos, ou mostro uma sequência deles. Quais você quer?"
        )


def _is_in_plain_columns(reading: Reading) -> bool:
    """A column of months outranks dates that are about something else, such as a birth."""
    sheet = reading.sheet
    is_own = not sheet.dates[0].own or bool(reading.all(Is.DATE))
    return not is_own and sheet.dates[0].has_blanks and bool(sheet.calendar("month"))


def _plain_columns(reading: Reading, marks: list[Mark]) -> None:
    """Filters, where the year or the month is a column of its own."""
    stretches = [_joined(ends) for ends in _ranges(reading, marks)]
    year, month = reading.sheet.calendar("year"), reading.sheet.calendar("month")
    years = {day.year for it in stretches if it.has_year for day in (it.start, it.end)}
    if len(stretches) == 1 and stretches[0].grain is Grain.YEAR:
        years = set(range(min(years), max(years) + 1))
    within = [it for it in stretches if it.grain is not Grain.YEAR]
    months = {number for it in within for number in range(it.start.month, it.end.month + 1)}
    is_uneven = any(
        it.grain not in calendar.MONTHS_IN or it.start.year != it.end.year for it in within
    )
    is_crossed = len(years) > 1 and len({it.start.month for it in within}) > 1
    if (years and not year) or (within and not month) or is_uneven or is_crossed:
        question = f"A planilha não tem datas para eu achar “{reading.typed(marks[0])}”."
        raise reading.doubt(question, marks[0])
    filters: list[Filter] = []
    if year and not years and year.variety > 1:
        earlier = [
            it.value
            for it in (reading.base.filters if reading.base else ())
            if it.column == year.header
        ]
        cells = reading.sheet.table.cells
        rows = cells.filter(cells[month.header].is_in(_spelt(month, months))) if month else cells
        latest = earlier or sorted(rows[year.header].unique())[-1:]
        reading.say(f"Sem o ano, tomei {' e '.join(latest)}.")
        filters += [Filter(column=year.header, value=each) for each in latest]
    for column, wanted in ((year, years), (month, months)):
        if column and wanted:
            spelt = _spelt(column, wanted)
            if not spelt:
                question = f"“{column.header}” não tem “{reading.typed(marks[0])}”."
                raise reading.doubt(question, marks[0])
            filters += [Filter(column=column.header, value=each) for each in spelt]
    marks[0].filters = filters
    reading.chosen.append(marks[0])
    if len(stretches) > 1 and (reading.take(Is.COMPARE, Is.CHANGE, Is.BETWEEN) or len(years) > 1):
        reading.groups += [column for column in (year if len(years) > 1 else month,) if column]


def _spelt(column: Column, wanted: set[int]) -> list[str]:
    def number(text: str) -> int:
        first = next(iter(words.plains(text)), "")
        return int(first) if first.isdigit() else periods.MONTH_NAMES.get(first, 0)

    held = column.table.cells[column.header].unique()
    return sorted((text for text in held if number(text) in wanted), key=number)
