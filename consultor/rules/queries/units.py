"""What a measure is counted in, from its columns' cells and headers and from its arithmetic."""

import re
from decimal import Decimal

from balcao.core.tables.table import Table
from balcao.core.tables.values import Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import cells, expressions, headings
from consultor.rules.analyses.expressions import Header, Node
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.queries.spec import How, Measure, Total

SAMPLE_CELLS = 200
_RATE = re.compile(r"%|\b(perc|pct|taxa|aliquota|rate\b|desconto|discount|margem|margin)")
_IN_POINTS = re.compile(r"%|\b(perc|pct|aliquota)")
_COUNTED = re.compile(r"^(n[o°.]?|num\.?|numero) |\b(itens|pecas|peso|nota|pontos|km|litros)\b")
_DAYS = re.compile(r"\b(dias|days)\b")
_HOURS = re.compile(r"\b(horas|hours)\b")
_ALSO_MONEY = re.compile(
    r"^(sub)?total( geral| liquido| bruto| pedido| nota| item)?$|saldo|salario|comissao"
    r"|ticket medio|mensalidade|imposto|\bicms|juros|multa|debito|credito|orcad|orcamento"
    r"|investimento|pagamento|recebido|\bpago|desconto|margem|montante|salary"
)


def of_measure(measure: Measure, table: Table) -> Unit:
    """TEXT for the earliest or latest of a column of dates."""
    unit = _of_total(measure, table)
    divisor = _of_total(measure.per, table) if isinstance(measure.per, Total) else None
    if Unit.TEXT in {unit, divisor} and (measure.per or measure.is_percent):
        raise Needs("Uma data não pode entrar em uma divisão.")
    if measure.is_percent:
        # A column of 15 for 15% is in per cent already.
        is_column = not measure.per and measure.of in table.headers
        return unit if is_column else Unit.RATE
    if measure.per and (unit is Unit.COUNT or divisor in {unit, Unit.MONEY}):
        return Unit.NUMBER
    return unit


def _of_total(total: Total, table: Table) -> Unit:
    if total.how in {How.COUNT, How.DISTINCT}:
        return Unit.COUNT
    node = expressions.parse(total.of, table.headers)
    is_end = total.how in {How.MIN, How.MAX} and isinstance(node, Header)
    return Unit.TEXT if is_end and table.kind(total.of) is Kind.DATE else _of_node(node, table)


def _of_node(node: Node, table: Table) -> Unit:
    if isinstance(node, Decimal):
        return Unit.NUMBER
    if isinstance(node, Header):
        return _of_column(node.name, table)
    if cells.span(node, table):
        return Unit.DAYS
    left, right = _of_node(node.left, table), _of_node(node.right, table)
    if node.operator in "+-" and node.left == Decimal(1):
        return Unit.RATE
    if node.operator == "/" and right is Unit.MONEY:
        return Unit.NUMBER
    if Unit.MONEY in {left, right}:
        return Unit.MONEY
    if node.operator in "+-":
        return left if left is right or isinstance(node.right, Decimal) else Unit.NUMBER
    return Unit.NUMBER


def _of_column(header: str, table: Table) -> Unit:
    if table.kind(header) is Kind.DATE:
        raise Needs(
            f"“{header}” tem datas. Posso dar a primeira, a última, ou os dias entre duas datas."
        )
    column, name = table.cells[header], headings.phrase(header)
    name += "".join(re.findall(r"r\$|[$€£%]", fold(header)))
    sample = column.filter(column != "").head(SAMPLE_CELLS)
    if sample.str.contains(r"[Rr]\$").any() or "r$" in name:
        return Unit.MONEY
    if sample.str.contains("%", literal=True).any():
        return Unit.RATE
    # Money is shown in reais, so another currency stays a plain number.
    if sample.str.contains("[$€£]|USD|EUR").any() or re.search(r"[$€£]|\b(usd|eur)\b", name):
        return Unit.NUMBER
    if _RATE.search(name) and not (table.numbers(header).abs() > 1).any():
        return Unit.RATE
    if _DAYS.search(name):
        return Unit.DAYS
    is_money = cells.MONEY.search(name) or _ALSO_MONEY.search(name)
    if _HOURS.search(name) and not name.startswith(("valor", "custo", "preco")):
        return Unit.HOURS
    is_not = _IN_POINTS.search(name) or cells.QUANTITY.search(name) or _COUNTED.search(name)
    is_priced = name.startswith(("valor", "custo", "preco")) and not _IN_POINTS.search(name)
    return Unit.MONEY if is_priced or (is_money and not is_not) else Unit.NUMBER
