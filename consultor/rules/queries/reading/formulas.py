"""Figures that no one column holds: a row's amount, arithmetic, profit, days between dates."""

from decimal import Decimal

from consultor.rules.queries.reading import lexicon, states
from consultor.rules.queries.reading.columns import NUMBERS, Column, Role
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading, headers, use

_SIGNS = {Is.TIMES: "*", Is.MINUS: "-", Is.LESS: "-", Is.PLUS: "+", Is.MORE: "+", Is.DIVIDED: "/"}
_UNITS = {"day": "", "hour": " * 24", "minute": " * 1440", "month": " / 30", "year": " / 365"}


def read(reading: Reading) -> None:
    """Leaves each figure as one mark of the kind MEASURE."""
    _arithmetic(reading)
    _duration(reading)
    for mark in reading.free(Is.FORMULA):
        if "profit" in mark.concepts:
            mark.kind, mark.of, mark.role = Is.MEASURE, profit(reading, mark), Role.MONEY
    _stock_value(reading)


def amount(reading: Reading, mark: Mark | None = None) -> str:
    """The row's amount, or "" when the sheet has none."""
    sheet = reading.sheet
    if len(sheet.amounts) > 1:
        raise reading.doubt("Qual valor devo usar: {}?", mark, headers(sheet.amounts))
    if sheet.amounts:
        column = sheet.amounts[0]
        if mark and column.own and len(sheet.having(Role.MONEY)) > 1:
            reading.say(f"Tomei “{reading.typed(mark)}” como a coluna “{column.header}”.")
        return column.header
    if not (sheet.price and sheet.quantity):
        return sheet.price.header if sheet.price else ""
    of = f"{sheet.price.formula} * {sheet.quantity.formula}"
    if discounts := sheet.having(*NUMBERS, about="discount"):
        cut = discounts[0]
        of += f" * (1 - {cut.formula})" if cut.role is Role.LEVEL else f" - {cut.formula}"
    reading.say(f"A planilha não tem o total de cada linha, e o calculei: {_shown(of)}.")
    return of


def enclosed(of: str, reading: Reading) -> str:
    column = reading.sheet.column(of)
    return column.formula if column else f"({of})"


def profit(reading: Reading, mark: Mark) -> str:
    sheet = reading.sheet
    if held := sheet.having(Role.MONEY, about="profit"):
        return held[0].header
    costs = [it for name in ("cost", "expense") for it in sheet.having(*NUMBERS, about=name)]
    costs = costs or sheet.having(Role.LEVEL, about="purchase")
    income = amount(reading)
    if not costs or not income or costs[0].header == income or costs[0] is sheet.price:
        lacking = "de custo" if income and not costs else "de receita"
        raise reading.doubt(
            f"Para calcular “{reading.typed(mark)}” falta uma coluna {lacking}, que a planilha "
            "não tem. Diga a conta, como em “Valor - Custo”, ou envie uma planilha com ela.",
            mark,
        )
    cost = min(costs, key=lambda column: column.role is Role.LEVEL)
    is_per_unit = cost.role is Role.LEVEL or not (sheet.amounts or "total" in cost.concepts)
    if is_per_unit and sheet.quantity:
        return f"{enclosed(income, reading)} - {cost.formula} * {sheet.quantity.formula}"
    return f"{enclosed(income, reading)} - {cost.formula}"


def _shown(of: str) -> str:
    return of.replace("[", "").replace("]", "").replace("*", "×")


def _operand(reading: Reading, mark: Mark | None) -> str:
    if mark is None or mark.is_used:
        return ""
    if mark.kind is Is.MONEY and not mark.is_verb:
        return enclosed(amount(reading, mark), reading)
    if mark.kind is Is.NUMBER:
        share = Decimal(100 if "percent" in mark.concepts else 1)
        return f"{(mark.number or 0) / share:f}".replace(".", ",")
    if mark.kind is Is.DATE and mark.column:
        return mark.column.formula
    return enclosed(mark.of, reading) if mark.kind is Is.MEASURE else ""


def _arithmetic(reading: Reading) -> None:
    signs = [it for it in reading.marks if it.kind in _SIGNS or it.plain in {"x", "descontando"}]
    # Brackets first, then products, then sums.
    signs.sort(key=lambda it: (-_depth(reading, it), _SIGNS.get(it.kind, "-") in "+-"))
    for sign in signs:
        left, right = reading.before(sign), reading.after(sign)
        if not (left and right and _operand(reading, left) and _operand(reading, right)):
            continue
        roles = {left.role, right.role}
        operator = "*" if sign.plain == "x" else _SIGNS.get(sign.kind, "-")
        is_prose = sign.plain == "x" and roles != {Role.LEVEL, Role.COUNT}
        is_prose = is_prose or (
            sign.kind in {Is.MORE, Is.LESS} and bool(sign.lead or len(roles - {None}) > 1)
        )
        is_a_ratio = operator == "/" and Is.NUMBER not in {left.kind, right.kind}
        if (
            is_prose
            or left.kind is right.kind is Is.NUMBER
            or (Is.DATE in {left.kind, right.kind} and operator != "-")
        ):
            continue
        if is_a_ratio:
            sign.kind = Is.BY
            continue
        of = f"{_operand(reading, left)} {operator} {_operand(reading, right)}"
        is_level = left.kind is Is.DATE or (roles <= {Role.LEVEL, None} and Role.LEVEL in roles)
        left.kind, left.of, left.column, left.concepts = Is.MEASURE, of, None, frozenset()
        left.role = Role.LEVEL if is_level else Role.COUNT if roles == {Role.COUNT} else Role.MONEY
        left.words += [*sign.words, *right.words]
        reading.marks.remove(sign)
        reading.marks.remove(right)
    for formula in [it for it in reading.free(Is.MEASURE) if it.column is None]:
        # What comes before a formula only names it: "lucro (valor - custo)".
        if "(" in formula.lead or reading.follows(formula, Is.EQUAL):
            kinds = (Is.MEASURE, Is.MONEY, Is.FORMULA, Is.EQUAL, Is.ROWS)
            earlier = reading.marks[: reading.place(formula)]
            use(*(it for it in earlier if it.kind in kinds and it.kind is not Is.ROWS))


def _depth(reading: Reading, mark: Mark) -> int:
    before = reading.text[: mark.words[0].start]
    return before.count("(") - before.count(")")


def _stock_value(reading: Reading) -> None:
    """ "Valor do estoque" is what the units in stock are worth."""
    sheet = reading.sheet
    for mark in reading.free(Is.MEASURE):
        last = reading.before(mark, Is.SUM, Is.IDLE)
        is_valued = last is not None and not last.is_used and not mark.is_listed
        if "stock" in mark.concepts and mark.role is Role.COUNT and is_valued and last:
            worth = last.column if "cost" in last.concepts else sheet.price
            if last.concepts & {"amount", "cost"} and mark.column and worth and not sheet.amounts:
                of = f"{worth.formula} * {mark.column.formula}"
                reading.say(f"Calculei o valor do estoque como {_shown(of)}.")
                mark.of, mark.role, mark.column = of, Role.MONEY, None
                use(last)


def _duration(reading: Reading) -> None:
    timed = {"time", "late", "quick", "minute", "age", "tenure", *_UNITS}
    asked = [it for it in reading.free(Is.FORMULA, Is.ADJECTIVE) if it.concepts & timed]
    asked += [it for it in reading.free(Is.DATE) if it.plain == "prazo" and reading.all(Is.MEAN)]
    if not asked:
        return
    named = [
        mark
        for mark in reading.free(Is.DATE, Is.ROWS, Is.IDLE, Is.VALUE, Is.LABEL, Is.MONEY)
        if mark.columns(Role.DATE) and mark not in asked and not _dates_a_period(reading, mark)
    ]
    ends = list(dict.fromkeys(it.columns(Role.DATE)[0].column for it in named))
    first = asked[0]
    spans = [it for it in reading.free(Is.MEASURE) if it.column and _is_a_span(it.column)]
    if spans and len(ends) < 2:
        use(*asked)
        return
    held = [it for it in reading.sheet.having(*NUMBERS) if _is_a_span(it)]
    if any(mark.plain in {"anos", "ano"} for mark in asked):
        held = reading.sheet.having(Role.LEVEL, about="age") or held
    if held and len(ends) < 2:
        said = frozenset().union(*(mark.concepts for mark in reading.marks))
        held = [it for it in held if it.concepts & said - set(_UNITS)] or held
        if len(held) > 1:
            raise reading.doubt("Qual tempo devo usar: {}?", first, headers(held))
        first.measure(held[0])
    elif first.concepts & {"year", "month", "week"} and not ends:
        return
    else:
        start, end = _ends(reading, first, ends, is_late=any("late" in it.concepts for it in asked))
        unit = next((name for it in asked for name in _UNITS if name in it.concepts), "day")
        of = f"{end.formula} - {start.formula}"
        first.of = f"({of}){_UNITS[unit]}" if _UNITS[unit] else of
        first.kind, first.role, first.column = Is.MEASURE, Role.LEVEL, None
    first.concepts |= frozenset().union(*(mark.concepts for mark in asked), {"time"})
    for mark in asked[1:]:
        reading.marks.remove(mark)
    for mark in named:
        if mark.kind in {Is.DATE, Is.MONEY} or (mark.kind is Is.VALUE and not mark.is_plural):
            mark.kind, mark.fits = Is.IDLE, []
    if not reading.all(Is.NUMBER, Is.PERIOD):
        reading.take(Is.BETWEEN, Is.AT_MOST, Is.AFTER, Is.AT_LEAST)


def _dates_a_period(reading: Reading, mark: Mark) -> bool:
    return reading.follows(mark, Is.GRAIN) or (mark.is_verb and reading.precedes(mark, Is.PERIOD))


def _is_a_span(column: Column) -> bool:
    is_timed = column.concepts & {"time", "wait", "day", "hour", "minute", "late"}
    return bool(is_timed) and not lexicon.of_kind(column.concepts, "money")


def _ends(
    reading: Reading, mark: Mark, named: list[Column], *, is_late: bool
) -> tuple[Column, Column]:
    dates = [it for it in reading.sheet.dates if "born" not in it.concepts]
    promised = states.deadline(reading.sheet)
    if is_late and promised and promised[1]:
        return promised[0], promised[1]
    if len(named) < 2:
        actual = [it for it in dates if "due" not in it.concepts or it in named]
        dates = actual if len(actual) > 1 else dates
        if named and named[0] is not dates[0]:
            named = [dates[0], named[0]]
        elif len(dates) == 2:
            named = dates
        elif len(dates) < 2:
            question = f"Para medir “{reading.typed(mark)}” a planilha precisa de duas datas."
            raise reading.doubt(question, mark)
        else:
            options = [f"entre {dates[0].header} e {each.header}" for each in dates[1:]]
            raise reading.doubt("Conto o tempo entre quais datas: {}?", None, options)
    start, end = named[:2]
    if promised and {start, end} == set(promised) and promised[1]:
        return promised[0], promised[1]
    table = reading.sheet.table
    is_backwards = (table.dates(end.header) < table.dates(start.header)).mean()
    return (end, start) if isinstance(is_backwards, float) and is_backwards > 0.5 else (start, end)
