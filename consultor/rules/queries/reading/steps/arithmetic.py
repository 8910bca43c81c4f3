"""Arithmetic that a question spells out, such as "preço vezes quantidade"."""

from consultor.rules.queries.reading.matching.columns import Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import formulas
from consultor.rules.queries.reading.steps.state import Reading, use

_SIGNS = {Is.TIMES: "*", Is.MINUS: "-", Is.LESS: "-", Is.PLUS: "+", Is.MORE: "+", Is.DIVIDED: "/"}
_WORDS = {"x": "*", "descontando": "-"}


def read(reading: Reading) -> None:
    """Leaves each formula as one mark of the kind MEASURE."""
    _differences(reading)
    signs = {
        it: sign for it in reading.marks if (sign := _SIGNS.get(it.kind) or _WORDS.get(it.plain))
    }
    # Brackets first, then products, then sums.
    for mark in sorted(signs, key=lambda it: (-_depth(reading, it), signs[it] in "+-")):
        left, right = reading.before(mark), reading.after(mark)
        if left and right and _is_arithmetic(left, mark, right, signs[mark]):
            _join(reading, left, mark, right, signs[mark])
    for mark in reading.free(Is.MEASURE):
        # What comes before a formula only names it: "lucro (valor - custo)".
        if mark.column is None and ("(" in mark.lead or reading.follows(mark, Is.EQUAL)):
            names = (Is.MEASURE, Is.MONEY, Is.FORMULA, Is.EQUAL)
            use(*(it for it in reading.marks[: reading.place(mark)] if it.kind in names))


def _differences(reading: Reading) -> None:
    """Makes "A - B" of "a diferença entre A e B"."""
    for mark in reading.free(Is.COMPARE):
        first = reading.after(mark, Is.BETWEEN, Is.MEAN, Is.SUM)
        second = reading.after(first) if first else None
        is_a_pair = all(it and it.kind in {Is.MEASURE, Is.MONEY} for it in (first, second))
        if mark.plain == "diferenca" and is_a_pair and second and second.is_listed:
            reading.marks.remove(mark)
            reading.marks.insert(reading.place(second), mark)
            reading.take(Is.BETWEEN)
            mark.kind = Is.MINUS


def _depth(reading: Reading, mark: Mark) -> int:
    before = reading.text[: mark.words[0].start]
    return before.count("(") - before.count(")")


def _is_arithmetic(left: Mark, mark: Mark, right: Mark, sign: str) -> bool:
    kinds, roles = {left.kind, right.kind}, {left.role, right.role}
    if Is.DATE in kinds:
        return kinds == {Is.DATE} and sign == "-"
    is_a_verb = any(it.is_verb and it.kind is Is.MONEY for it in (left, right))
    if is_a_verb or kinds == {Is.NUMBER} or not kinds <= {Is.MEASURE, Is.MONEY, Is.NUMBER}:
        return False
    if mark.plain == "x":
        # "Orçado x realizado" compares them.
        return roles == {Role.LEVEL, Role.COUNT}
    return mark.kind not in {Is.MORE, Is.LESS} or not (mark.lead or len(roles - {None}) > 1)


def _join(reading: Reading, left: Mark, mark: Mark, right: Mark, sign: str) -> None:
    if sign == "/" and Is.NUMBER not in {left.kind, right.kind}:
        # One total over another, and not row by row.
        mark.kind = Is.BY
        return
    roles = {left.role, right.role}
    is_a_level = left.kind is Is.DATE or roles - {None} == {Role.LEVEL}
    left.of = f"{_operand(reading, left)} {sign} {_operand(reading, right)}"
    left.kind, left.column, left.concepts = Is.MEASURE, None, frozenset()
    left.role = Role.LEVEL if is_a_level else Role.COUNT if roles == {Role.COUNT} else Role.MONEY
    left.words += [*mark.words, *right.words]
    reading.marks.remove(mark)
    reading.marks.remove(right)


def _operand(reading: Reading, mark: Mark) -> str:
    if mark.number is not None:
        return f"{mark.number:f}".replace(".", ",") + "%" * ("percent" in mark.concepts)
    if mark.kind is Is.DATE and mark.column:
        return mark.column.formula
    return formulas.enclosed(mark.of or formulas.amount(reading, mark), reading)
