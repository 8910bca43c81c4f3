"""Figures that divide one total by another: margin, average ticket, and anything "por kg"."""

from consultor.rules.queries.reading.matching.columns import NUMBERS, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import dating, flows, formulas, totals
from consultor.rules.queries.reading.steps.state import Reading, headers, use
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Grain, How, Measure, Total


def named(reading: Reading, mark: Mark, hows: list[How]) -> Measure:
    """What a mark of the kind FORMULA asks for."""
    if "balance" in mark.concepts:
        if reading.sheet.has_flows or "resultado" not in mark.plain:
            return flows.net(reading, mark)
        return Measure(of=formulas.profit(reading, mark), label="Resultado")
    for concept in lexicon.of_kind(mark.concepts, "formula"):
        if concept.ratio:
            return _listed(reading, mark, concept)
    if "margin" in mark.concepts:
        return _margin(reading, mark)
    if not (amount := formulas.amount(reading)):
        question = f"Para calcular “{reading.typed(mark)}” falta uma coluna de valores."
        raise reading.doubt(question, mark)
    if "price" in mark.concepts:
        return _price(reading, amount, hows)
    order = reading.sheet.order
    if order and not order.is_unique:
        return Measure(
            of=amount, per=Total(how=How.DISTINCT, of=order.header), label="Ticket médio"
        )
    if tally := reading.sheet.tally:
        return Measure(of=amount, per=Total(of=tally.header), label="Ticket médio")
    return Measure(how=How.MEAN, of=amount, label="Ticket médio")


def divide(reading: Reading) -> None:
    """By what followed "por", as in "frete por kg" and "média de pedidos por mês"."""
    mark = reading.per
    if mark is None or (reading.says("ticket") and mark.kind is Is.LABEL):
        return
    per: Total | Grain
    if mark.grain:
        dating.column(reading)
        per = mark.grain
    elif mark.kind is Is.LABEL and mark.column:
        per = Total(how=How.DISTINCT, of=mark.column.header)
        reading.measures = [
            _in_each(reading, each, mark.column.header) for each in reading.measures
        ]
    elif mark.kind is Is.MEASURE:
        per = Total(of=mark.of)
    else:
        counted = totals.count(reading, mark)
        per = Total(how=counted.how, of=counted.of)
    reading.measures = [
        each.model_copy(update={"per": per, "how": How.SUM if each.how is How.MEAN else each.how})
        for each in reading.measures
    ]


def _in_each(reading: Reading, measure: Measure, header: str) -> Measure:
    """A product that is in two orders counts in both, for "produtos por pedido"."""
    if measure.how is not How.DISTINCT or measure.of == header:
        return measure
    cells = reading.sheet.table.cells
    pairs = cells.select(measure.of, header).n_unique()
    if pairs == cells[measure.of].n_unique():
        return measure
    if pairs < cells.height:
        raise reading.doubt(f"Não sei tirar essa média. Peça “{measure.of}” por “{header}”.")
    return totals.ROWS


def _listed(reading: Reading, mark: Mark, concept: lexicon.Concept) -> Measure:
    def side(name: str) -> str:
        held = headers(reading.sheet.having(*NUMBERS, about=name))
        return formulas.amount(reading) if name == "amount" else next(iter(held), "")

    top, bottom = map(side, concept.ratio)
    if not (top and bottom):
        question = f"Não achei as colunas para calcular “{reading.typed(mark)}”. Qual é a conta?"
        raise reading.doubt(question, mark)
    return Measure(of=top, per=Total(of=bottom), is_percent="percent" in concept.traits)


def _margin(reading: Reading, mark: Mark) -> Measure:
    profit = formulas.profit(reading, mark)
    in_money = [it for it in reading.says("amount") if it.lead[-1:] == ("em",)]
    if in_money and not reading.all(Is.RATE):
        use(*in_money)
        return Measure(of=profit, label="Margem")
    reading.take(Is.RATE)
    per = Total(of=formulas.amount(reading))
    return Measure(of=profit, per=per, is_percent=True, label="Margem")


def _price(reading: Reading, amount: str, hows: list[How]) -> Measure:
    units = [it for it in reading.all(Is.MEASURE) if it.role is Role.COUNT and it.column]
    unit = units[0].column if units else reading.sheet.quantity
    if unit is None:
        return totals.of_amount(reading, None, hows or [How.MEAN])[0]
    use(*units)
    if reading.per in units:
        reading.per = None
    return Measure(of=amount, per=Total(of=unit.header), label="Preço médio")
