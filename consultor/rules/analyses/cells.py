"""A sheet's columns as a role needs them."""

from decimal import Decimal

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.text.normalising import fold
from consultor.rules.analyses.expressions import Header, Node

# Twice the reader's six places, so that a product of two cells is exact.
WIDE = pl.Decimal(38, 12)
# What people write in place of a date that has not come yet.
_NOT_YET = r"(?i)^((em )?aberto|pendente|ativ[oa]|n[aã]o entregue|em andamento|open|pending)$"


def is_blank(table: Table, header: str) -> pl.Series:
    return table.blanks(header) | table.cells[header].str.contains(_NOT_YET)


def folded(texts: pl.Series) -> pl.Series:
    """Each text in lower case and without accents, folding each spelling only once."""
    spellings = texts.drop_nulls().unique().to_list()
    if not spellings:
        return texts
    return texts.replace(spellings, [fold(spelling) for spelling in spellings])


def calculate(node: Node, table: Table) -> pl.Series:
    """Null where a cell is not a number, or a divisor is zero."""
    if isinstance(node, Header):
        return table.numbers(node.name).cast(WIDE)
    if isinstance(node, Decimal):
        return pl.Series([f"{node:.12f}"]).cast(WIDE).new_from_index(0, table.cells.height)
    sides = pl.DataFrame({"a": calculate(node.left, table), "b": calculate(node.right, table)})
    a, b = pl.col("a"), pl.col("b")
    results = {"+": a + b, "-": a - b, "*": a * b, "/": a / pl.when(b != 0).then(b)}
    return sides.select(results[node.operator].cast(WIDE)).to_series()
