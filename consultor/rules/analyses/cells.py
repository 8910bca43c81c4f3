"""A sheet's columns as a role needs them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal

import polars as pl
from polars.exceptions import ComputeError, InvalidOperationError

from balcao.core.tables.table import Table
from balcao.core.tables.values import Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import directions
from consultor.rules.analyses.expressions import Header, Node, Operation
from consultor.rules.analyses.spec import Needs

# Twice the reader's six places, so that a product of two cells is exact.
WIDE = pl.Decimal(38, 12)
MONEY = re.compile(
    r"r\$|reais|valor|\bvlr?(\b|_)|preco|custo|receita|fatura|venda|gasto|despesa|prejuizo|frete"
    r"|lucro|price|amount|cost|revenue|sales|spend|freight|profit"
)
QUANTITY = re.compile(
    r"quant|qtd|qty|unidades|units|horas|hours|minut|dias|days|\bkg\b|^(estoque|peso|litros)$"
)
_ADJUSTMENT = re.compile(
    r"\bdesc(onto|\b|_)|abatim|acresc|juros|multa|frete|devolu|bonus|extra|entrada|saida|debit"
    r"|credit|discount|freight|refund"
)
# What people write in place of a date that has not come yet.
_NOT_YET = r"(?i)^((em )?aberto|pendente|ativ[oa]|n[aã]o entregue|em andamento|open|pending)$"


def is_blank(table: Table, header: str) -> pl.Series:
    return table.blanks(header) | table.cells[header].str.contains(_NOT_YET)


def is_adjustment(header: str) -> bool:
    """Whether people leave the column blank to mean zero."""
    return bool(_ADJUSTMENT.search(fold(header)))


def folded(texts: pl.Series) -> pl.Series:
    """Each text in lower case and without accents, folding each spelling only once."""
    spellings = texts.drop_nulls().unique().to_list()
    if not spellings:
        return texts
    return texts.replace(spellings, [fold(spelling) for spelling in spellings])


def calculate(node: Node, table: Table, assume: Callable[[str], None] | None = None) -> pl.Series:
    """Null where a cell is not a number, or a divisor is zero. One date less another is days.

    A caller that passes on what it is told through `assume` also gets the readings that must be
    said: a blank discount as zero, and the 15 of `1 - Desconto` as 15%.
    """
    if isinstance(node, Header) and (signed := signs(node.name, table)):
        if assume:
            assume(f"Na conta, “{node.name}” vale 1 nas entradas e -1 nas saídas.")
        return table.cells[node.name].replace_strict(signed, default=None).cast(WIDE)
    if isinstance(node, Header):
        return table.numbers(node.name).cast(WIDE)
    if isinstance(node, Decimal):
        return pl.Series([f"{node:.12f}"]).cast(WIDE).new_from_index(0, table.cells.height)
    if ends := span(node, table):
        seconds = (table.dates(ends[0]) - table.dates(ends[1])).dt.total_seconds()
        return (seconds.cast(WIDE) / 86_400).cast(WIDE)
    left, right = (calculate(side, table, assume) for side in (node.left, node.right))
    if assume and node.operator in "+-":
        if node.left == Decimal(1) and isinstance(node.right, Header):
            right = _as_rate(right, node.right.name, table, assume)
        left, right = (
            _blank_as_zero(node.left, left, right, table, assume),
            _blank_as_zero(node.right, right, left, table, assume),
        )
    sides = pl.DataFrame({"a": left, "b": right})
    a, b = pl.col("a"), pl.col("b")
    results = {"+": a + b, "-": a - b, "*": a * b, "/": a / pl.when(b != 0).then(b)}
    return sides.select(results[node.operator].cast(WIDE)).to_series()


def signs(header: str, table: Table) -> Mapping[str, int]:
    """What each cell is worth as a factor, if this is the sheet's column of directions."""
    held = directions.find(table) if table.kind(header) is Kind.TEXT else None
    return held.signs if held and held.header == header else {}


@contextmanager
def within_range() -> Iterator[None]:
    """Raises Needs for arithmetic that outgrows a decimal."""
    try:
        yield
    except (ComputeError, InvalidOperationError) as error:
        if not re.search(r"overflow|precision|to `decimal", str(error)):
            raise
        raise Needs("Os valores são grandes demais para o cálculo. Confira as colunas.") from error


def span(node: Node, table: Table) -> tuple[str, str] | None:
    """The two headers, when the node is one date less another."""
    match node:
        case Operation("-", Header(end), Header(start)):
            if table.kind(end) is table.kind(start) is Kind.DATE:
                return end, start
    return None


def _as_rate(
    values: pl.Series, header: str, table: Table, assume: Callable[[str], None]
) -> pl.Series:
    is_bare = ~table.cells[header].str.contains("%", literal=True)
    if not (values.filter(is_bare).abs() > 1).any():
        return values
    if (values.abs() > 100).any() or table.cells[header].str.contains("$", literal=True).any():
        raise Needs(f"“{header}” não tem percentuais, e a fórmula a usa como se tivesse.")
    assume(f"Os números de “{header}” foram lidos como percentuais.")
    return (values / 100).cast(WIDE).zip_with(is_bare, values)


def _blank_as_zero(
    node: Node, values: pl.Series, other: pl.Series, table: Table, assume: Callable[[str], None]
) -> pl.Series:
    """A blank cost is unknown. A blank discount is none, as is the unused one of two columns."""
    if not isinstance(node, Header) or not values.has_nulls():
        return values
    is_none = table.blanks(node.name) & other.is_not_null()
    are_apart = not (values.is_not_null() & other.is_not_null()).any()
    if not is_none.any() or not (are_apart or is_adjustment(node.name)):
        return values
    assume(f"Em “{node.name}”, uma célula em branco vale zero.")
    return values.fill_null(0).cast(WIDE).zip_with(is_none, values)
