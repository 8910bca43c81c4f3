"""Comparisons, with a number or between columns. Each holds for rows or for the groups' totals."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from balcao.core.tables.values import Kind
from consultor.rules.analyses.directions import OUT
from consultor.rules.queries.reading.matching.columns import NUMBERS, Column, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import conditions, formulas
from consultor.rules.queries.reading.steps.state import Reading, Threshold, headers, use
from consultor.rules.queries.spec import Filter, Operator

_BEFORE: dict[Is, Operator] = {
    Is.ABOVE: ">",
    Is.BELOW: "<",
    Is.AT_LEAST: ">=",
    Is.AT_MOST: "<=",
    Is.EQUAL: "=",
}
_AFTER: dict[Is, Operator] = {Is.OR_MORE: ">=", Is.OR_LESS: "<="}
_SIGNS: dict[Is, Operator] = {Is.ZERO: "=", Is.NEGATIVE: "<", Is.POSITIVE: ">"}
_OF_COLUMNS: dict[Is, Operator] = {
    Is.ABOVE: ">",
    Is.AFTER: ">",
    Is.BELOW: "<",
    Is.BEFORE: "<",
    Is.AT_LEAST: ">=",
}
_DENIED: dict[Operator, Operator] = {">": "<=", "<": ">=", ">=": "<", "<=": ">", "=": "!="}
_MIRRORED: dict[Operator, Operator] = {">": "<", "<": ">", ">=": "<=", "<=": ">="}
_FIGURES = (Is.MEASURE, Is.MONEY, Is.FLOW, Is.FORMULA)
_SECONDS = {"minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800, "second": 1}
_Test = tuple[Operator, Decimal]


@dataclass
class _Bound:
    tests: list[_Test]
    # Its first mark, and its last number.
    first: Mark
    last: Mark


def read(reading: Reading) -> None:
    for sign in reading.free(*_OF_COLUMNS):
        _between_columns(reading, sign)
    for mark in reading.marks:
        if not mark.is_used and (bound := _bound(reading, mark)):
            denial = conditions.negation(reading, bound.first)
            if denial and len(bound.tests) == 1:
                use(denial)
                bound.tests = [(_DENIED[operator], number) for operator, number in bound.tests]
            _apply(reading, bound, _target(reading, bound))


def _between_columns(reading: Reading, sign: Mark) -> None:
    """As in "estoque abaixo do mínimo" and "lojas que bateram a meta"."""
    roles = (Role.DATE,) if sign.kind in {Is.AFTER, Is.BEFORE} else NUMBERS
    right = reading.after(sign)
    limit = _column(right, roles) if right and right.number is None else None
    if right is None or limit is None:
        return
    earlier = reversed(reading.marks[: reading.place(sign)])
    left = next((it for it in earlier if it.kind is not Is.ROWS and _column(it, roles)), None)
    usual = reading.sheet.amounts if limit.role is Role.MONEY else [reading.sheet.quantity]
    column = _column(left, roles) if left else next(iter(usual), None)
    if column is None or column is limit or column.role not in roles:
        return
    operator, denial = _OF_COLUMNS[sign.kind], conditions.negation(reading, sign)
    operator = _DENIED[operator] if denial else operator
    difference = f"{column.formula} - {limit.formula}"
    use(sign, denial, left if left and left.kind is not Is.VALUE else None)
    right.measure(column)
    right.fits = []
    if limit.role is Role.MONEY and _is_of_groups(reading, sign, None):
        right.of, right.column = difference, None
        reading.thresholds += [] if reading.all(Is.MORE) else [Threshold(right, operator, "0")]
    else:
        right.of = column.header if column.is_number else ""
        reading.choose(right, [Filter(column=difference, operator=operator, value="0")])


def _column(mark: Mark, roles: tuple[Role, ...]) -> Column | None:
    if mark.column and mark.column.role in roles:
        return mark.column
    return next((fit.column for fit in mark.columns(*roles)), None)


def _bound(reading: Reading, mark: Mark) -> _Bound | None:
    """The comparison that this number or sign is in, with its words used."""
    if mark.kind in _SIGNS:
        use(mark)
        return _Bound([(_SIGNS[mark.kind], Decimal(0))], mark, mark)
    if mark.number is None:
        return None
    last, following = reading.before(mark), reading.after(mark)
    opening = last if last and not last.is_used and last.kind in {*_BEFORE, Is.BETWEEN} else None
    upper = reading.after(mark, Is.AT_MOST)
    is_from = (opening and opening.kind is Is.BETWEEN) or "de" in mark.lead
    is_a_range = is_from and upper and (upper.lead or upper is not following)
    # 2000 is a year, but in "acima de 2000" and in "entre 2000 e 5000".
    is_a_figure = mark.kind is Is.NUMBER or reading.follows(mark, Is.ABOVE, Is.BELOW)
    closing = reading.after(mark, *_FIGURES, Is.ROWS, Is.LABEL, Is.VALUE)
    if is_a_range and upper and upper.number is not None and Is.NUMBER in {mark.kind, upper.kind}:
        # "Entre 1 e 2 mil".
        scale = 1000 if upper.plain.endswith("mil") and mark.number * 1000 < upper.number else 1
        bound = _Bound([(">=", mark.number * scale), ("<=", upper.number)], opening or mark, upper)
        use(following, upper)
    elif not is_a_figure:
        return None
    elif opening and opening.kind in _BEFORE:
        bound = _Bound([(_BEFORE[opening.kind], mark.number)], opening, mark)
    elif closing and closing.kind in _AFTER:
        bound = _Bound([(_AFTER[closing.kind], mark.number)], mark, mark)
        use(closing)
    elif _is_exact(reading, mark):
        bound = _Bound([("=", mark.number)], mark, mark)
    else:
        return None
    use(mark, opening)
    mark.kind = bound.last.kind = Is.NUMBER
    bound.last.concepts |= mark.concepts
    return bound


def _is_exact(reading: Reading, mark: Mark) -> bool:
    """As in "nota 10" and "casas de 3 quartos"."""
    if reading.precedes(mark, Is.TOP, Is.BOTTOM) or reading.follows(mark, Is.TOP, Is.DESCENDING):
        return False
    unit = reading.after(mark)
    is_had = not {"de", *conditions.HAVING}.isdisjoint(mark.lead)
    is_numbered = unit and not unit.lead and (unit.kind is Is.MEASURE or _holds_a_count(unit))
    return bool(is_had and is_numbered) or (reading.follows(mark, Is.MEASURE) and not mark.lead)


def _holds_a_count(mark: Mark) -> bool:
    """A column of rooms, where a column of stores would have their codes."""
    column = mark.column
    if mark.kind is not Is.LABEL or column is None or column.kind is not Kind.NUMBER:
        return False
    return bool(column.subject("label")) and not column.concepts & {"code", "site", "product"}


def _target(reading: Reading, bound: _Bound) -> Mark | None:
    """What is compared: the unit after the number, or else the figure before it."""
    figure = _figure_before(reading, bound.first)
    unit = reading.after(bound.last, *_AFTER)
    if bound.first.kind in _SIGNS:
        return figure or (unit if unit and unit.kind is Is.MEASURE else None)
    if unit is None or unit.is_used or not _is_a_unit(unit):
        ages = reading.sheet.having(Role.LEVEL, about="age")
        if ages and not figure and re.fullmatch(r"m(aior|enor)(es)? de", bound.first.plain):
            bound.first.measure(ages[0])
            return bound.first
        return figure
    if figure and (unit.kind is Is.MONEY or (unit.kind is Is.TIMES and figure.kind is Is.MEASURE)):
        use(unit)
        return figure
    if _holds_a_count(unit) and unit.column:
        unit.measure(unit.column)
    if figure and figure.kind is Is.MEASURE and figure.of == unit.of:
        use(figure)
    return unit


def _is_a_unit(mark: Mark) -> bool:
    if mark.kind in _FIGURES:
        return set(mark.lead) <= {"de", "em", "no", "na"} and not mark.is_verb
    is_a_thing = mark.kind in {Is.ROWS, Is.LABEL, Is.VALUE} and mark.words[0].plain != "em"
    return mark.plain == "vezes" or (is_a_thing and not mark.lead and not mark.is_verb)


def _figure_before(reading: Reading, mark: Mark) -> Mark | None:
    last = reading.before(mark, Is.IDLE, Is.MEAN, Is.SUM, Is.NOT, Is.PERIOD)
    if last and last.kind is Is.NUMBER and last.is_used and (opening := reading.before(last)):
        # "Acima de 100 e abaixo de 500".
        return _figure_before(reading, opening)
    return last if last and last.kind in _FIGURES else None


def _apply(reading: Reading, bound: _Bound, target: Mark | None) -> None:
    mark = bound.last
    if target and "amount" in mark.concepts and target.role is Role.COUNT:
        target = None
    if target and target.kind not in _FIGURES:
        target.is_counted = True
        target.kind = Is.ROWS if target.kind is Is.TIMES else target.kind
    if (target and target.is_counted) or _is_of_groups(reading, mark, target):
        percent = "%" * ("percent" in mark.concepts)
        reading.thresholds += [Threshold(target, op, _typed(n) + percent) for op, n in bound.tests]
        return
    is_own = target is not None and target.kind is Is.MEASURE
    sheet, sign = reading.sheet, next((it.sign for it in reading.all(Is.FLOW)), 0)
    if target and is_own:
        of = target.of
    else:
        of = sheet.sides[sign == OUT].header if sign and sheet.sides else formulas.amount(reading)
    if not of or (target and target.kind is Is.FORMULA):
        options = headers(sheet.having(*NUMBERS))
        raise reading.doubt(f"“{reading.typed(mark)}” vale para qual coluna: {{}}?", None, options)
    tests: Iterable[_Test] = bound.tests
    if column := sheet.column(of):
        tests = _in_its_terms(reading, bound, column, is_going=sign == OUT and not is_own)
    if target and target.kind is not Is.FLOW and (is_own or not target.is_verb):
        is_asked_too = reading.follows(target, Is.SUM, Is.MEAN) or reading.place(target) == 0
        target.is_used = target.is_used or not is_asked_too or target.lead[-1:] == ("com",)
    mark.of, mark.role = of, column.role if column else None
    reading.choose(mark, [Filter(column=of, operator=op, value=_typed(n)) for op, n in tests])


def _in_its_terms(
    reading: Reading, bound: _Bound, column: Column, *, is_going: bool
) -> list[_Test]:
    """Two hours are 120 in a column of minutes, 10% may be 0,1 and an expense may be negative."""
    unit = reading.after(bound.last)
    said, held = (
        next((size for name, size in _SECONDS.items() if name in names), 0)
        for names in (unit.concepts if unit and not unit.lead else (), column.concepts)
    )
    scale = Decimal(said) / held if said and held else Decimal(1)
    if "percent" in bound.last.concepts and not (column.numbers.abs() > 1).any():
        scale /= 100
    if is_going and (column.numbers < 0).any():
        return [(_MIRRORED.get(operator, operator), -number) for operator, number in bound.tests]
    return [(operator, number * scale) for operator, number in bound.tests]


def _is_of_groups(reading: Reading, mark: Mark, target: Mark | None) -> bool:
    """For "clientes acima de 10 mil" it is each one's total, and for "vendas" each row."""
    earlier = reading.marks[: reading.place(mark)]
    nouns = [it for it in earlier if it.kind in {Is.LABEL, Is.ROWS, Is.GRAIN, Is.WHO}]
    nouns = [it for it in nouns if it.is_plural or not reading.precedes(it, Is.VALUE)]
    if not nouns:
        is_open = target is None or target.kind is Is.MONEY
        return is_open and reading.base is not None and reading.has_lines
    noun = nouns[-1]
    if noun.kind is Is.ROWS or (noun.column and noun.column.is_unique):
        return False
    if target is None or target.kind is not Is.MEASURE:
        return True
    if target.role is Role.LEVEL:
        return reading.follows(target, Is.MEAN) or reading.precedes(target, Is.MEAN)
    return target.is_verb or not reading.follows(noun, Is.COUNT, Is.RATE)


def _typed(number: Decimal) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".").replace(".", ",")
