"""Money in and money out, on a statement: by sign, by a column of directions, or by two columns."""

from consultor.rules.analyses.directions import IN, OUT
from consultor.rules.queries.reading import formulas
from consultor.rules.queries.reading.columns import Role
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading
from consultor.rules.queries.spec import Filter, Measure, Total

LABELS = {IN: "Entradas", OUT: "Saídas"}
_BALANCE = r"(?i)^\W*(s ?a ?l ?d ?o|sdo)\b"


def side(reading: Reading, sign: int, of: str = "") -> Total:
    """What came in or went out, as a positive figure. `of` is the amount, unless given."""
    sheet = reading.sheet
    if sheet.sides and not of:
        column = sheet.sides[sign == OUT]
        is_negative = bool((column.numbers < 0).any())
        test = Filter(column=column.header, operator="<" if is_negative else ">", value="0")
        return Total(of=f"-{column.formula}" if is_negative else column.header, filters=(test,))
    of = of or formulas.amount(reading) or (sheet.quantity.header if sheet.quantity else "")
    held = sheet.directions
    is_signed = sheet.is_signed and of == sheet.amounts[0].header
    if sheet.is_signed:
        header = sheet.amounts[0].header
        filters = [Filter(column=header, operator="<" if sign == OUT else ">", value="0")]
    else:
        spellings = held.spellings(sign) if held else []
        filters = [Filter(column=held.header, value=each) for each in spellings if held]
    if not filters:
        raise reading.doubt(f"A planilha não tem {LABELS[sign].lower()}.")
    return Total(
        of=f"-{formulas.enclosed(of, reading)}" if is_signed and sign == OUT else of,
        filters=tuple(filters),
    )


def net(reading: Reading, mark: Mark | None) -> Measure:
    sheet = reading.sheet
    if sheet.sides:
        came, went = sheet.sides
        sign = "+" if (went.numbers < 0).any() else "-"
        return Measure(of=f"{came.formula} {sign} {went.formula}", label="Entradas menos saídas")
    if sheet.is_signed:
        return Measure(of=formulas.amount(reading), label="Entradas menos saídas")
    if sheet.directions is None:
        raise reading.doubt("A planilha não distingue entradas de saídas, e não tem saldo.", mark)
    moved, held = side(reading, IN).of, sheet.column(sheet.directions.header)
    assert held
    of = f"{formulas.enclosed(moved, reading)} * {held.formula}"
    return Measure(of=of, label="Entradas menos saídas")


def without_balances(reading: Reading) -> None:
    """A statement's rows of balance are not money that moved."""
    sheet = reading.sheet
    asked = {each.value for mark in reading.all(Is.VALUE) for each in mark.filters}
    for column in sheet.having(Role.LABEL, about="description"):
        cells = sheet.table.cells[column.header]
        found = cells.filter(cells.str.contains(_BALANCE)).unique(maintain_order=True).to_list()
        if not found or not asked.isdisjoint(found) or not sheet.has_flows:
            continue
        if len(found) > 20:
            raise reading.doubt(
                f"“{column.header}” tem linhas de saldo demais para eu tirar da soma."
            )
        reading.implied += [
            Filter(column=column.header, operator="!=", value=each) for each in found
        ]
        reading.say("As linhas de saldo ficaram fora da conta.")
