"""Money in and out on a statement: by sign, by a column of directions, or by two columns."""

from consultor.rules.analyses.directions import IN, OUT
from consultor.rules.queries.reading.matching.columns import Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import formulas
from consultor.rules.queries.reading.steps.state import Reading, headers
from consultor.rules.queries.spec import MAX_FILTERS, Filter, How, Measure

_LABELS = {IN: "Entradas", OUT: "Saídas"}
_NET = "Entradas menos saídas"
_BALANCE = r"(?i)^\W*(s ?a ?l ?d ?o|sdo)\b"


def read(reading: Reading) -> None:
    """Turns the measures to the side that was asked for. What went out is positive."""
    if not reading.sheet.has_flows:
        return
    signs = list(dict.fromkeys(mark.sign for mark in reading.all(Is.FLOW)))
    first = reading.measures[0]
    if len(signs) == 2:
        reading.take(Is.COMPARE)
        if reading.take(Is.LESS, Is.MINUS):
            reading.measures = [net(reading, None)]
        else:
            both = [first] if first.label == _NET else []
            moved = Measure() if both else first
            sides = (_on_side(reading, moved, sign) for sign in signs)
            pairs = zip(sides, signs, strict=True)
            labelled = (
                it.model_copy(update={"filters": _rows(reading, s), "label": _LABELS[s]})
                for it, s in pairs
            )
            reading.measures = [*labelled, *both]
        reading.measured = [None] * len(reading.measures)
    elif signs:
        reading.implied += _rows(reading, signs[0])
        reading.measures = [_on_side(reading, each, signs[0]) for each in reading.measures]
    elif first.of in headers(reading.sheet.amounts) and not reading.base:
        _unsided(reading, first)
    _without_balances(reading)


def net(reading: Reading, mark: Mark | None) -> Measure:
    sheet = reading.sheet
    if sheet.sides:
        came, went = sheet.sides
        sign = "+" if (went.numbers < 0).any() else "-"
        return Measure(of=f"{came.formula} {sign} {went.formula}", label=_NET)
    if sheet.is_signed:
        return Measure(of=formulas.amount(reading), label=_NET)
    if not (held := sheet.directions and sheet.column(sheet.directions.header)):
        raise reading.doubt("A planilha não distingue entradas de saídas, e não tem saldo.", mark)
    return Measure(of=f"{formulas.enclosed(_moved(reading), reading)} * {held.formula}", label=_NET)


def _moved(reading: Reading) -> str:
    quantity = reading.sheet.quantity
    if quantity and not (reading.sheet.amounts or reading.says("amount", "cost")):
        return quantity.header
    if not (moved := formulas.amount(reading) or (quantity.header if quantity else "")):
        raise reading.doubt("Não achei a coluna dos valores que entram e saem.")
    return moved


def _rows(reading: Reading, sign: int) -> tuple[Filter, ...]:
    sheet = reading.sheet
    if sheet.sides or sheet.is_signed:
        column = sheet.sides[sign == OUT] if sheet.sides else sheet.amounts[0]
        is_below = sign == OUT and (column.numbers < 0).any()
        return (Filter(column=column.header, operator="<" if is_below else ">", value="0"),)
    held = sheet.directions
    if not (held and held.spellings(sign)):
        raise reading.doubt(f"A planilha não tem {_LABELS[sign].lower()}.")
    return tuple(Filter(column=held.header, value=each) for each in held.spellings(sign))


def _on_side(reading: Reading, measure: Measure, sign: int) -> Measure:
    sheet = reading.sheet
    own = headers(sheet.sides or sheet.amounts)
    is_the_amount = measure.of in {"", *own} or measure.of.startswith("-") or measure.label == _NET
    if measure.how in {How.COUNT, How.DISTINCT} or not is_the_amount:
        return measure
    column = sheet.sides[sign == OUT] if sheet.sides else sheet.column(_moved(reading))
    if column is None:
        return measure
    is_negative = sign == OUT and (
        sheet.is_signed or bool(sheet.sides and (column.numbers < 0).any())
    )
    of = f"-{column.formula}" if is_negative else column.header
    return measure.model_copy(update={"of": of, "filters": (), "label": ""})


def _unsided(reading: Reading, measure: Measure) -> None:
    """Neither side was said, so the rows chosen tell whether there is one."""
    sheet = reading.sheet
    chosen = [each for mark in reading.chosen for each in mark.filters]
    if sheet.is_signed:
        is_described = chosen and sheet.name and all(mark.hits for mark in reading.chosen)
        if is_described and sheet.rows([*chosen, *_rows(reading, IN)]).is_empty():
            reading.measures = [_on_side(reading, each, OUT) for each in reading.measures]
    elif (held := sheet.directions) and measure.how is How.SUM:
        signs = {held.signs.get(text) for text in sheet.rows(chosen)[held.header].unique()}
        column = sheet.column(held.header)
        if column and signs >= {IN, OUT} and column not in reading.groups:
            reading.groups.append(column)
            reading.say(f"Separei por “{held.header}”, para não somar entradas com saídas.")


def _without_balances(reading: Reading) -> None:
    """A statement's rows of balance are not money that moved."""
    asked = {each.value for mark in reading.all(Is.VALUE) for each in mark.filters}
    for column in reading.sheet.having(Role.LABEL, about="description"):
        cells = reading.sheet.table.cells[column.header]
        found = cells.filter(cells.str.contains(_BALANCE)).unique(maintain_order=True).to_list()
        if len(found) > MAX_FILTERS // 2:
            raise reading.doubt(f"“{column.header}” tem saldos demais para eu tirar da soma.")
        if found and asked.isdisjoint(found):
            reading.implied += [
                Filter(column=column.header, operator="!=", value=it) for it in found
            ]
            reading.say("As linhas de saldo ficaram fora da conta.")
