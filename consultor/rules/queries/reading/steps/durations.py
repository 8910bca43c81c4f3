"""Lengths of time: a column that holds them, or the days between two dates."""

from consultor.rules.queries.reading.matching.columns import NUMBERS, Column, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import states
from consultor.rules.queries.reading.steps.state import Reading, headers, use
from consultor.rules.queries.reading.vocabulary import lexicon

# From days.
_UNITS = {"day": "", "hour": " * 24", "minute": " * 1440", "week": " / 7", "month": " / 30"}
_TIMED = frozenset({"time", "late", "quick", *_UNITS})


def read(reading: Reading) -> None:
    """Leaves the length as one mark of the kind MEASURE."""
    for mark in reading.free(Is.FORMULA):
        if "year" in mark.concepts:
            _in_years(reading, mark)
    asked = [it for it in reading.free(Is.FORMULA, Is.ADJECTIVE) if it.concepts & _TIMED]
    asked += [it for it in reading.free(Is.DATE) if it.plain == "prazo" and reading.all(Is.MEAN)]
    if not asked:
        return
    kinds = (Is.DATE, Is.ROWS, Is.IDLE, Is.VALUE, Is.LABEL, Is.MONEY)
    events = [it for it in reading.free(*kinds) if it not in asked and _is_an_end(reading, it)]
    ends = list(dict.fromkeys(it.columns(Role.DATE)[0].column for it in events))
    if len(ends) < 2 and any(
        it.column and _is_a_length(it.column) for it in reading.free(Is.MEASURE)
    ):
        use(*asked)
        return
    first, *others = asked
    first.concepts = first.concepts.union({"time"}, *(mark.concepts for mark in others))
    if held := _held(reading, first, ends):
        first.measure(held)
    else:
        start, end = _ends(reading, first, ends)
        of = f"{end.formula} - {start.formula}"
        unit = next((_UNITS[name] for name in _UNITS if name in first.concepts), "")
        first.of = f"({of}){unit}" if unit else of
        first.kind, first.role, first.column = Is.MEASURE, Role.LEVEL, None
    for mark in others:
        reading.marks.remove(mark)
    for mark in events:
        if mark.kind in {Is.DATE, Is.MONEY} or not mark.is_plural:
            mark.kind, mark.fits, mark.concepts = Is.IDLE, [], frozenset()
    if not reading.all(Is.NUMBER, Is.PERIOD):
        reading.take(Is.BETWEEN, Is.AT_MOST, Is.AFTER, Is.AT_LEAST)


def _in_years(reading: Reading, mark: Mark) -> None:
    """Years are an age, unless the question names something else that they measure."""
    named = [it.column for it in reading.free(Is.MEASURE) if it.concepts & {"age", "tenure"}]
    for column in named or reading.sheet.having(Role.LEVEL, about="age"):
        if column:
            mark.measure(column)


def _is_an_end(reading: Reading, mark: Mark) -> bool:
    is_of_a_period = reading.follows(mark, Is.GRAIN) or (
        mark.is_verb and reading.precedes(mark, Is.PERIOD)
    )
    return bool(mark.columns(Role.DATE)) and not is_of_a_period


def _is_a_length(column: Column) -> bool:
    is_timed = column.concepts & {"time", "wait", "day", "hour", "minute", "late"}
    return bool(is_timed) and not (
        lexicon.of_kind(column.concepts, "money") or "amount" in column.concepts
    )


def _held(reading: Reading, mark: Mark, ends: list[Column]) -> Column | None:
    sheet = reading.sheet
    held = [it for it in sheet.having(*NUMBERS) if _is_a_length(it) and len(ends) < 2]
    related = [it for it in held if it.concepts & reading.concepts - {"time", *_UNITS}]
    # A time of reply does not answer a question on the time to a date of closing.
    held = related or ([] if any(end is not sheet.dates[0] for end in ends) else held)
    if len(held) > 1:
        raise reading.doubt("Qual tempo devo usar: {}?", mark, headers(held))
    return next(iter(held), None)


def _ends(reading: Reading, mark: Mark, named: list[Column]) -> tuple[Column, Column]:
    due, done = states.deadline(reading.sheet) or (None, None)
    if due and done and "late" in mark.concepts:
        return due, done
    start, end = named[:2] if len(named) > 1 else _usual_ends(reading, mark, named)
    if due and done and {start, end} == {due, done}:
        return due, done
    dates = reading.sheet.table.dates
    is_backwards = dates(end.header) < dates(start.header)
    return (end, start) if is_backwards.sum() > is_backwards.count() / 2 else (start, end)


def _usual_ends(reading: Reading, mark: Mark, named: list[Column]) -> list[Column]:
    dates = [it for it in reading.sheet.dates if "born" not in it.concepts]
    actual = [it for it in dates if "due" not in it.concepts or it in named]
    dates = actual if len(actual) > 1 else dates
    if len(dates) < 2:
        question = f"Para medir “{reading.typed(mark)}” a planilha precisa de duas datas."
        raise reading.doubt(question, mark)
    if named and named[0] is not dates[0]:
        return [dates[0], named[0]]
    if len(dates) > 2:
        options = [f"entre {dates[0].header} e {each.header}" for each in dates[1:]]
        raise reading.doubt("Conto o tempo entre quais datas: {}?", None, options)
    return dates
