"""One measure: a count of things, or a column totalled as the question implies."""

from consultor.rules.queries.reading.matching.columns import NUMBERS, Column, Role
from consultor.rules.queries.reading.matching.marks import RANKS, Is, Mark
from consultor.rules.queries.reading.steps import dating, formulas
from consultor.rules.queries.reading.steps.state import Reading, headers
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Filter, Grain, How, Measure

ROWS = Measure(how=How.COUNT)
_MOVING = ("sale", "purchase", "outflow", "inflow", "output")


def count(reading: Reading, mark: Mark | None) -> Measure:
    sheet = reading.sheet
    if mark is None:
        return ROWS
    column = mark.column
    if mark.kind is Is.GRAIN:
        if mark.grain is not Grain.DAY:
            raise reading.doubt(f"Não sei contar “{reading.typed(mark)}”. Peça a lista.", mark)
        return Measure(how=How.DISTINCT, of=dating.column(reading).header)
    if sheet.quantity and _is_in_units(reading, mark):
        return Measure(of=sheet.quantity.header)
    if mark.kind is Is.LABEL and column:
        if column.subject("record") and column.has_blanks and not column.is_code:
            return Measure(how=How.COUNT, filters=(Filter(column=column.header, operator="!="),))
        if column.subject("label") == "description" and any(
            it.column is column for it in reading.chosen
        ):
            return ROWS
        is_of_kinds = mark.how or len(mark.words) > 1 or reading.says("type")
        if "service" in column.concepts and sheet.dates and not is_of_kinds:
            # "Quantos serviços" were done, and not how many kinds there are.
            return ROWS
        is_a_name = (column.is_party or column is sheet.name) and sheet.is_roster(column)
        return (
            ROWS if column.is_unique or is_a_name else Measure(how=How.DISTINCT, of=column.header)
        )
    order = sheet.order
    if mark.concepts & {"order", "sale", "invoice", "purchase"} and order and not order.is_unique:
        return Measure(how=How.DISTINCT, of=order.header)
    if "sale" in mark.concepts and sheet.tally:
        return Measure(of=sheet.tally.header)
    return ROWS


def _is_in_units(reading: Reading, mark: Mark) -> bool:
    """A count of drills that were sold adds up the quantities."""
    if mark.kind is Is.LABEL and (mark.how or reading.thresholds or reading.says("stock")):
        return False
    is_goods = mark.column is not None and mark.column.is_of_goods
    is_moved = mark.kind is Is.VALUE or bool(reading.says(*_MOVING))
    return "quantity" in mark.concepts or (is_goods and is_moved)


def of(
    reading: Reading, mark: Mark | None, formula: str, role: Role | None, hows: list[How]
) -> list[Measure]:
    is_how_much = not hows and reading.says("discount") and reading.all(Is.HOW_MUCH)
    hows = hows or [_usual_how(reading, mark, role)]
    column = reading.sheet.column(formula)
    is_a_balance = column and "balance" in column.concepts and reading.sheet.has_flows
    if is_a_balance and role is Role.MONEY and hows == [How.SUM]:
        options = ["entradas menos saídas", "menor saldo", "maior saldo", "saldo médio"]
        question = (
            f"“{formula}” é um saldo corrido, que não se soma. Para o saldo final, peça “faz a "
            "análise de fluxo de caixa”. Ou quer {}?"
        )
        raise reading.doubt(question, mark, options)
    is_a_rate = "%" in formula or (column and column.concepts - {"percent"} == {"discount"})
    if column and is_a_rate and role is Role.LEVEL and (hows == [How.SUM] or is_how_much):
        return _of_a_rate(reading, column)
    return [Measure(how=how, of=formula) for how in hows]


def _of_a_rate(reading: Reading, column: Column) -> list[Measure]:
    """Percentages do not add up. The total of a discount is what it took from the prices."""
    sheet = reading.sheet
    if "discount" in column.concepts and sheet.price and sheet.quantity:
        gross = f"{sheet.price.formula} * {sheet.quantity.formula}"
        return [Measure(of=f"{gross} - {gross} * (1 - {column.formula})", label="Desconto")]
    question = f"“{column.header}” é um percentual, que não se soma. Peça a média, ou diga a conta."
    raise reading.doubt(question)


def of_amount(reading: Reading, mark: Mark | None, hows: list[How]) -> list[Measure]:
    sheet = reading.sheet
    if sheet.sides:
        sides = sheet.sides[:1] if reading.all(Is.FLOW) else sheet.sides
        return [it for side in sides for it in of(reading, mark, side.header, Role.MONEY, hows)]
    is_a_noun = mark is not None and mark.kind is Is.MONEY and not mark.is_verb
    if amount := formulas.amount(reading, mark if is_a_noun else None):
        column = sheet.column(amount)
        return of(reading, mark, amount, column.role if column else Role.MONEY, hows)
    counts = [sheet.quantity] if sheet.quantity else sheet.having(Role.COUNT)
    is_money = mark is not None and bool(mark.concepts & {"amount", "revenue", "expense", "cost"})
    if is_money or len(counts) > 1 or (not counts and set(hows) - {How.SUM}):
        options, lack = headers(sheet.having(*NUMBERS)), "Não achei uma coluna de valores."
        raise reading.doubt(f"{lack} Qual devo usar: {{}}?" if options else lack, mark, options)
    return (
        of(reading, mark, counts[0].header, Role.COUNT, hows) if counts else [count(reading, mark)]
    )


def _usual_how(reading: Reading, mark: Mark | None, role: Role | None) -> How:
    ranks = reading.free(*RANKS)
    if ranks and (not reading.has_lines or _is_of_one_row(reading, ranks[0])):
        is_least = ranks[0].kind in {Is.LESS, Is.BOTTOM}
        return How.MIN if is_least != lexicon.has_trait(reading.concepts, "reversed") else How.MAX
    is_summed = mark and reading.follows(mark, Is.COUNT) and not mark.concepts & {"age", "time"}
    is_averaged = (role is Role.LEVEL and not is_summed) or reading.says("dear", "cheap")
    return How.MEAN if is_averaged else How.SUM


def _is_of_one_row(reading: Reading, rank: Mark) -> bool:
    """The "maior venda" of a seller is one sale, where the "maior faturamento" is a sum."""
    thing = reading.after(rank)
    if rank.kind in {Is.MORE, Is.LESS}:
        return reading.is_for_each and thing is not None and thing.kind is Is.ADJECTIVE
    if thing is None or thing.is_plural or thing.lead or thing.concepts & {"expense", "revenue"}:
        return False
    return thing.kind in {Is.ROWS, Is.FLOW} or (thing.kind is Is.MEASURE and reading.is_for_each)
