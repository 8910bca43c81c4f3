"""Amounts that no one column holds: a row's total, its profit, the worth of its stock."""

from consultor.rules.queries.reading.matching.columns import NUMBERS, Column, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps.state import Reading, headers, use

# What rounding may add to a unit's price.
CENT = 0.01


def read(reading: Reading) -> None:
    """Leaves each as one mark of the kind MEASURE."""
    is_a_statement = reading.sheet.has_flows and not reading.sheet.having(*NUMBERS, about="cost")
    for mark in reading.free(Is.FORMULA):
        if "profit" in mark.concepts and is_a_statement:
            mark.concepts = frozenset({"balance"})
        elif "profit" in mark.concepts:
            mark.kind, mark.of, mark.role = Is.MEASURE, profit(reading, mark), Role.MONEY
    for mark in [] if reading.sheet.amounts else reading.free(Is.MEASURE):
        if "stock" in mark.concepts and mark.role is Role.COUNT:
            _worth(reading, mark)
        elif "discount" in mark.concepts:
            _discounted(reading, mark)
    for mark in reading.free(Is.MEASURE):
        _whole_cost(reading, mark)
        _left_out(reading, mark)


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
    if (discounts := sheet.having(*NUMBERS, about="discount")) and not reading.says("gross"):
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
    if _is_per_unit(reading, cost) and sheet.quantity:
        return f"{enclosed(income, reading)} - {cost.formula} * {sheet.quantity.formula}"
    return f"{enclosed(income, reading)} - {cost.formula}"


def _is_per_unit(reading: Reading, cost: Column) -> bool:
    return cost.role is Role.LEVEL or not (reading.sheet.amounts or "total" in cost.concepts)


def _whole_cost(reading: Reading, mark: Mark) -> None:
    """The "custo por mês" is of all the units sold, where a column has the cost of one."""
    cost, sold = mark.column, reading.sheet.quantity
    if not (cost and sold and mark.concepts & {"cost", "expense"} and _is_per_unit(reading, cost)):
        return
    sheet = reading.sheet
    if len(mark.words) > 1 or reading.all(Is.MEAN, Is.MEDIAN, Is.MAX, Is.MIN, Is.NUMBER):
        return
    # Beside the price or the quantity, it is one unit's that is meant.
    others = {it.column for it in reading.marks if it is not mark} & {sold, sheet.price or sold}
    is_sold = "stock" not in sold.concepts and (sheet.price or cost.role is Role.LEVEL)
    if is_sold and not others and "percent" not in cost.concepts:
        mark.of, mark.role, mark.column = f"{cost.formula} * {sold.formula}", Role.MONEY, None
        reading.say(f"Tomei “{cost.header}” como o de uma unidade, e calculei {_shown(mark.of)}.")


def _left_out(reading: Reading, mark: Mark) -> None:
    """In "faturamento sem frete" the freight is left out of the amount, and chooses no rows."""
    sheet, extra, denial = reading.sheet, mark.column, reading.before(mark)
    if not (extra and denial and denial.kind is Is.NOT and extra.concepts & {"freight", "tip"}):
        return
    others = [it.column for it in reading.free(Is.MEASURE) if it is not mark]
    is_of_the_amount = not reading.all(Is.COUNT, Is.RATE) and set(others) <= set(sheet.amounts)
    if extra.role is not Role.MONEY or extra in sheet.amounts or not is_of_the_amount:
        return
    has_none = extra.has_blanks or (extra.numbers == 0).any()
    if (has_none and denial.plain in {"sem", "nao"} and not mark.lead) or not (
        of := amount(reading)
    ):
        return
    whole, less = sheet.column(of), f"“{of} - {extra.header}”"
    if whole and "total" in whole.concepts and not _is_price_times_quantity(reading, whole):
        raise reading.doubt(
            f"Não sei se “{of}” inclui “{extra.header}”. Se inclui, peça {less}; se não, “{of}”."
        )
    use(mark, denial)
    caveat = f" Se “{of}” já inclui esse valor, peça {less}." if whole else ""
    reading.say(f"“{extra.header}” é uma coluna à parte, que não somei.{caveat}")


def _is_price_times_quantity(reading: Reading, column: Column) -> bool:
    sheet = reading.sheet
    if not (sheet.price and sheet.quantity):
        return False
    price, units, whole = (
        sheet.table.numbers(it.header).cast(float) for it in (sheet.price, sheet.quantity, column)
    )
    return bool((whole - price * units <= CENT * units.abs()).all())


def _shown(of: str) -> str:
    return of.replace("[", "").replace("]", "").replace("*", "×")


def _discounted(reading: Reading, mark: Mark) -> None:
    """In "receita já com o desconto", it says how the amount is worked out."""
    is_of_revenue = any(not it.is_verb for it in reading.free(Is.MONEY)) and not reading.all(
        Is.RATE
    )
    last = reading.before(mark)
    word = last if last and last.kind in {Is.NOT, Is.BEFORE, Is.AFTER, Is.LESS} else None
    is_how = word or reading.follows(mark, Is.IDLE) or {"o", "os", "com"} & set(mark.lead)
    if is_of_revenue and is_how and last and not mark.is_listed:
        is_gross = word and word.kind in {Is.BEFORE, Is.NOT} and word.plain != "descontando"
        mark.concepts = frozenset({"gross"} if is_gross else ())
        use(mark, word)


def _worth(reading: Reading, mark: Mark) -> None:
    """The "valor do estoque" is what its units are worth, at their price or at their cost."""
    last = reading.before(mark, Is.SUM, Is.IDLE)
    if not last or last.is_used or mark.is_listed or not last.concepts & {"amount", "cost"}:
        return
    costs = [it for it in reading.free(Is.MEASURE) if it.column and "cost" in it.column.concepts]
    each = costs[0].column if costs else reading.sheet.price
    if each and mark.column:
        mark.of, mark.role, mark.column = (
            f"{each.formula} * {mark.column.formula}",
            Role.MONEY,
            None,
        )
        reading.say(f"Calculei o valor do estoque como {_shown(mark.of)}.")
        use(last, *costs)
