"""Which rows a question is about: values, their negations, blanks and comparisons."""

from decimal import Decimal

from consultor.rules.queries.reading import formulas
from consultor.rules.queries.reading.columns import FEW_VALUES, NUMBERS, Role
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading, Threshold, headers, use
from consultor.rules.queries.spec import MAX_FILTERS, Filter, Operator

_BEFORE: dict[Is, Operator] = {
    Is.ABOVE: ">",
    Is.BELOW: "<",
    Is.AT_LEAST: ">=",
    Is.AT_MOST: "<=",
    Is.EQUAL: "=",
    Is.BETWEEN: ">=",
}
_AFTER: dict[Is, Operator] = {Is.OR_MORE: ">=", Is.OR_LESS: "<="}
_SIGNS: dict[Is, Operator] = {Is.ZERO: "=", Is.NEGATIVE: "<", Is.POSITIVE: ">"}
_OPPOSITE: dict[Operator, Operator] = {
    ">": "<=",
    "<": ">=",
    ">=": "<",
    "<=": ">",
    "=": "!=",
    "!=": "=",
}
_HAVING = frozenset({"com", "tem", "teve", "tiveram", "possuem", "with"})
_FIGURES = (Is.MEASURE, Is.MONEY, Is.FLOW, Is.FORMULA)
_Test = tuple[Operator, Decimal]


def read(reading: Reading) -> None:
    _columns_compared(reading)
    for mark in reading.marks:
        if not mark.is_used and (mark.kind in _SIGNS or mark.number is not None):
            _comparison(reading, mark)
    _blanks(reading)
    _values(reading)


def _choose(reading: Reading, mark: Mark, filters: list[Filter]) -> None:
    if len(filters) > MAX_FILTERS // 2:
        raise reading.doubt(
            f"“{reading.typed(mark)}” pede valores demais. Pode ser mais exato?", mark
        )
    mark.filters = filters
    reading.chosen.append(mark)
    use(mark)


def _negation(reading: Reading, mark: Mark) -> Mark | None:
    last = reading.before(mark, Is.IDLE)
    # "Sem as vendas da Ana" and "tirando o canal site" negate past a noun.
    if last and last.kind in {Is.ROWS, Is.LABEL, Is.MONEY, Is.FLOW} and mark.kind is Is.VALUE:
        last = reading.before(last, Is.IDLE)
    is_but = last is not None and last.kind is Is.LESS and bool(mark.lead or last.is_listed)
    return last if last and not last.is_used and (last.kind is Is.NOT or is_but) else None


def _values(reading: Reading) -> None:
    is_negated = False
    for mark in reading.free(Is.VALUE):
        last, following = reading.before(mark), reading.after(mark)
        if following and following.kind is Is.EITHER:
            use(mark, following)
            continue
        if last and last.kind is Is.INCLUDING:
            use(mark)
            continue
        negation = _negation(reading, mark)
        if mark.column and mark.column.role is Role.FLAG and following and not following.lead:
            # "Atrasou = não"
            answer = reading.after(following) if following.kind is Is.EQUAL else following
            if answer and answer.plain in {"sim", "nao"} and answer is reading.marks[-1]:
                use(following, answer)
                negation = answer if answer.plain == "nao" else negation
        goes_on = mark.is_listed and last is not None and last.kind is Is.VALUE
        is_negated = bool(negation) or (is_negated and goes_on)
        if is_negated and not mark.opposite:
            raise reading.doubt(
                f"Não sei tirar “{reading.typed(mark)}”. Diga o que deve ficar.", mark
            )
        if negation:
            negation.kind = Is.NOT
        use(negation)
        _choose(reading, mark, mark.opposite if is_negated else mark.filters)
        for beside in (reading.before(mark, Is.EQUAL, Is.NOT), following):
            # "O vendedor Bruno" names no group.
            is_its_name = beside and beside.kind is Is.LABEL and beside.column is mark.column
            if beside and is_its_name and not reading.follows(beside, Is.BY, Is.WHICH):
                is_asked = (beside.is_plural and beside is not last) or (
                    beside is last and is_negated
                )
                if not is_asked and (beside is not following or not following.lead):
                    use(beside, last if last and last.kind is Is.EQUAL else None)


def _blanks(reading: Reading) -> None:
    """ "Sem ocorrência", "com desconto", "telefone em branco"."""
    for mark in reading.free(Is.LABEL, Is.DATE, Is.MEASURE):
        column, following = mark.column, reading.after(mark)
        if column is None:
            continue
        negation = _negation(reading, mark)
        if following and following.kind is Is.BLANK:
            use(following, negation)
            _choose(
                reading, mark, [Filter(column=column.header, operator="!=" if negation else "=")]
            )
        elif negation and following and following.kind is Is.VALUE and mark.kind is Is.LABEL:
            continue
        elif negation and negation.kind is Is.NOT and mark.kind is Is.MEASURE:
            if negation.plain in {"sem", "nao", "without"} and not {"o", "a", "os"} & set(
                mark.lead
            ):
                is_zero = bool((column.numbers == 0).any()) or not column.has_blanks
                use(negation)
                _choose(reading, mark, [Filter(column=column.header, value="0" if is_zero else "")])
        elif negation and negation.kind is Is.NOT and column.has_blanks:
            use(negation)
            _choose(reading, mark, [Filter(column=column.header)])
        elif _is_had(reading, mark):
            if mark.kind is Is.MEASURE:
                _choose(reading, mark, [Filter(column=column.header, operator=">", value="0")])
            elif column.has_blanks:
                _choose(reading, mark, [Filter(column=column.header, operator="!=")])


def _is_had(reading: Reading, mark: Mark) -> bool:
    last = reading.before(mark)
    is_had = bool(_HAVING & set(mark.lead)) or (
        last is not None and last.kind is Is.IDLE and last.plain.endswith("am")
    )
    is_of_rows = reading.follows(mark, Is.ROWS, Is.LABEL, Is.VALUE, Is.COUNT, Is.RATE, Is.PERIOD)
    is_ranked = reading.precedes(mark, Is.MORE, Is.LESS, Is.TOP, Is.BOTTOM, Is.MEAN, Is.MAX, Is.MIN)
    return is_had and is_of_rows and not is_ranked


def _columns_compared(reading: Reading) -> None:
    """ "Estoque abaixo do mínimo"."""
    for sign in reading.free(Is.ABOVE, Is.BELOW, Is.AFTER, Is.BEFORE):
        right = reading.after(sign)
        roles = (Role.DATE,) if sign.kind in {Is.AFTER, Is.BEFORE} else NUMBERS
        if right is None or right.number is not None or not right.columns(*roles):
            continue
        limit = right.column if right.column and right.column.role in roles else None
        limit = limit or right.columns(*roles)[0].column
        earlier = reversed(reading.marks[: reading.place(sign)])
        left = next((it for it in earlier if it.columns(*roles) and it.kind is not Is.ROWS), None)
        column = left and (
            left.column if left.kind is Is.MEASURE else left.columns(*roles)[0].column
        )
        sheet = reading.sheet
        column = column or next(
            iter(sheet.amounts if limit.role is Role.MONEY else ()), sheet.quantity
        )
        if column is None or column is limit or column.role not in roles:
            continue
        is_above = sign.kind in {Is.ABOVE, Is.AFTER}
        of = f"{column.formula} - {limit.formula}"
        use(sign, left if left and left.kind is not Is.VALUE else None)
        right.kind, right.column = Is.MEASURE if column.is_number else Is.DATE, column
        right.of, right.role, right.fits = column.header, column.role, []
        _choose(reading, right, [Filter(column=of, operator=">" if is_above else "<", value="0")])


def _comparison(reading: Reading, mark: Mark) -> None:
    if mark.kind in _SIGNS:
        target = _nearest_figure(reading, mark)
        use(mark)
        _apply(reading, mark, target, [(_SIGNS[mark.kind], Decimal(0))])
        return
    last, following = reading.before(mark), reading.after(mark)
    number = mark.number or Decimal(0)
    tests: list[_Test] = []
    end, opening = mark, last if last and last.kind in _BEFORE and not last.is_used else None
    upper = reading.after(following) if following and following.kind is Is.AT_MOST else following
    is_range = bool(last and last.kind is Is.BETWEEN) or "de" in mark.lead
    if mark.kind is Is.PERIOD:
        # 2000 is a year, but in "acima de 2000" and "entre 2000 e 5000".
        is_figure = last is not None and last.kind in {Is.ABOVE, Is.BELOW}
        if not (is_figure or (is_range and upper and upper.kind is Is.NUMBER)):
            return
    if is_range and upper and upper.number is not None and (upper.lead or upper is not following):
        scale = 1000 if upper.plain.endswith("mil") and number * 1000 < upper.number else 1
        tests, end = [(">=", number * scale), ("<=", upper.number)], upper
        use(following)
    elif opening and opening.kind is not Is.BETWEEN:
        tests = [(_BEFORE[opening.kind], number)]
    unit = reading.after(end)
    unit = unit if unit and _is_a_unit(unit) and not unit.is_used else None
    closing = next(
        (
            it
            for it in (reading.after(end), unit and reading.after(unit))
            if it and it.kind in _AFTER
        ),
        None,
    )
    if closing and not tests:
        tests = [(_AFTER[closing.kind], number)]
        unit = unit or next((it for it in [reading.after(closing)] if it and _is_a_unit(it)), None)
    if not tests:
        named = last if last and last.kind is Is.MEASURE and not mark.lead else None
        target = named or (
            unit if unit and unit.kind is Is.MEASURE and _HAVING & set(mark.lead) else None
        )
        if target is None or reading.precedes(mark, Is.TOP, Is.BOTTOM):
            return
        tests, unit = [("=", number)], target
    first = opening or mark
    if negation := _negation(reading, first):
        if len(tests) > 1:
            return
        tests = [(_OPPOSITE[tests[0][0]], tests[0][1])]
    use(mark, end, opening, closing, negation)
    mark.concepts |= end.concepts
    mark.kind = end.kind = Is.NUMBER
    target = _nearest_figure(reading, first)
    if unit and (target is None or unit.kind is not Is.MONEY):
        if target and target.kind is Is.MEASURE and target.of == unit.of and target is not unit:
            use(target)
        target = unit
    _apply(reading, mark, target, tests)


def _is_a_unit(mark: Mark) -> bool:
    is_near = set(mark.lead) <= {"de", "em", "no", "na"}
    is_counted = mark.kind in {Is.ROWS, Is.LABEL, Is.VALUE} and not mark.lead
    return (
        (mark.kind in _FIGURES and is_near and not mark.is_verb)
        or (is_counted and not mark.is_verb)
        or mark.plain in {"vezes", "vez"}
    )


def _nearest_figure(reading: Reading, mark: Mark) -> Mark | None:
    last = reading.before(mark, Is.IDLE, Is.MEAN, Is.SUM, Is.NOT, Is.PERIOD)
    if last and last.kind in _FIGURES:
        return last
    if last and last.kind is Is.NUMBER and last.is_used:
        # "Acima de 100 e abaixo de 500".
        opening = reading.before(last)
        return _nearest_figure(reading, opening) if opening else None
    following = reading.after(mark)
    return following if following and mark.kind in _SIGNS and following.kind is Is.MEASURE else None


def _apply(reading: Reading, mark: Mark, target: Mark | None, tests: list[_Test]) -> None:
    is_counted = target is not None and target.kind not in _FIGURES
    if "amount" in mark.concepts and target and target.role is Role.COUNT:
        target = None
    if target and is_counted:
        target.is_counted = True
        target.kind = Is.ROWS if target.kind is Is.TIMES else target.kind
    if is_counted or _is_of_groups(reading, mark, target):
        suffix = "%" if "percent" in mark.concepts else ""
        reading.thresholds += [Threshold(target, op, _written(n) + suffix) for op, n in tests]
        return
    is_own = target is not None and target.kind is Is.MEASURE
    of = target.of if target and is_own else formulas.amount(reading)
    if (target and target.kind is Is.FORMULA) or not of:
        options = headers(reading.sheet.having(*NUMBERS))
        raise reading.doubt(f"“{reading.typed(mark)}” vale para qual coluna: {{}}?", None, options)
    column = reading.sheet.column(of)
    if "percent" in mark.concepts and column and not (column.numbers.abs() > 1).any():
        tests = [(operator, number / 100) for operator, number in tests]
    flows = reading.all(Is.FLOW)
    if flows and flows[0].sign < 0 and not is_own:
        if sides := reading.sheet.sides:
            of = sides[1].header
        if (column := reading.sheet.column(of)) and (column.numbers < 0).any():
            flipped: dict[Operator, Operator] = {">": "<", "<": ">", ">=": "<=", "<=": ">="}
            tests = [(flipped.get(operator, operator), -number) for operator, number in tests]
    elif flows and not is_own and reading.sheet.sides:
        of = reading.sheet.sides[0].header
    if target and (is_own or not target.is_verb) and target.kind is not Is.FLOW:
        is_also_asked = reading.follows(target, Is.SUM, Is.MEAN) or reading.place(target) == 0
        target.is_used = not (is_also_asked and target.lead[-1:] != ("com",))
    mark.of, mark.role = of, column.role if column else None
    _choose(reading, mark, [Filter(column=of, operator=op, value=_written(n)) for op, n in tests])


def _is_of_groups(reading: Reading, mark: Mark, target: Mark | None) -> bool:
    """ "Clientes acima de 10 mil" holds each one's total, and "vendas acima de" each row."""
    earlier = reading.marks[: reading.place(mark)]
    nouns = [it for it in earlier if it.kind in {Is.LABEL, Is.ROWS, Is.GRAIN, Is.WHO}]
    nouns = [it for it in nouns if not reading.precedes(it, Is.VALUE) or it.is_plural]
    if not nouns:
        base = reading.base
        return bool(base and (base.groups or base.grain)) and (
            target is None or target.kind is Is.MONEY
        )
    noun = nouns[-1]
    if noun.kind is Is.ROWS or (noun.column and noun.column.is_unique):
        return False
    is_averaged = bool(target) and any(
        it.kind is Is.MEAN
        for it in (reading.before(target), reading.after(target))
        if it  # type: ignore[arg-type]
    )
    if target and target.kind is Is.MEASURE and target.role is Role.LEVEL:
        return is_averaged
    is_a_record = noun.column is not None and bool(noun.column.subject("record"))
    is_counted = reading.follows(noun, Is.COUNT, Is.RATE)
    if target and target.kind is Is.MEASURE and is_counted and not target.is_verb:
        return False
    return not (
        is_a_record and is_counted and noun.column is not None and noun.column.variety <= FEW_VALUES
    )


def _written(number: Decimal) -> str:
    return f"{number:f}".replace(".", ",")
