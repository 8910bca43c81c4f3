"""Choosing rows with HEADER=VALUE, or the same with !=, >, <, >= or <=."""

import difflib
import operator
from collections.abc import Sequence
from decimal import Decimal

import polars as pl

from balcao.core.tables.table import Table, folded
from balcao.core.tables.values import Kind
from balcao.core.text.dates import WEEKDAYS
from balcao.core.text.normalising import fold, shorten
from consultor.rules.analyses import cells, expressions, literals
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries.spec import SIGN, Filter

CLOSE_VALUES = 8
# Finding close values compares each in Python.
COMPARED_VALUES = 20_000
_WEEKDAYS = {fold(name): number for number, name in enumerate(WEEKDAYS, 1)}
_ORDERS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}


def parse(text: str, headers: Sequence[str]) -> Filter:
    signs = list(SIGN.finditer(text))
    if not signs:
        raise Needs(f"Não entendi o filtro “{text}”. Use COLUNA=VALOR, ou !=, >, <, >= e <=.")
    # A header may itself hold a sign, as in "Atraso > 30".
    for sign in signs:
        if header := expressions.find(text[: sign.start()].strip(), headers):
            value = text[sign.end() :].strip()
            return Filter.model_validate({"column": header, "operator": sign[0], "value": value})
    raise expressions.absent(text[: signs[0].start()].strip(), headers)


def select(filters: Sequence[Filter], table: Table) -> pl.Series:
    """Whether each row passes, or null where a cell cannot be compared.

    Several `=` on one header are alternatives. Every other filter must hold.
    """
    groups: dict[object, pl.Series] = {}
    for chosen in filters:
        key = chosen.column if chosen.operator == "=" else chosen
        passes = _passes(chosen, table)
        groups[key] = groups[key] | passes if key in groups else passes
    result = pl.repeat(True, table.cells.height, eager=True)
    for passes in groups.values():
        result = result & passes
    return result


def is_on_arithmetic(chosen: Filter, table: Table) -> bool:
    """Whether it holds arithmetic against a number, as `[Estoque] - [Mínimo]` < 0 does."""
    is_bounded = chosen.operator in _ORDERS and literals.number(chosen.value) is not None
    is_a_header = expressions.find(chosen.column, table.headers) is not None
    return is_bounded and not is_a_header and chosen.column.startswith(("[", '"', "("))


def _passes(chosen: Filter, table: Table) -> pl.Series:
    if chosen.operator == "contains":
        texts = cells.folded(table.cells[chosen.column])
        return texts.str.contains(fold(chosen.value), literal=True)
    if is_on_arithmetic(chosen, table):
        values = cells.calculate(expressions.parse(chosen.column, table.headers), table)
        bound = cells.calculate(literals.number(chosen.value) or Decimal(0), table)
        return pl.Series(_ORDERS[chosen.operator](values, bound))
    kind = table.kind(chosen.column)
    period, number = literals.period(chosen.value), literals.number(chosen.value)
    is_order = chosen.operator in _ORDERS
    if period and (kind is Kind.DATE or (is_order and number is None)):
        values = table.dates(chosen.column).dt.date()
        if is_order:
            edge = period[1] if chosen.operator in {">", "<="} else period[0]
            return pl.Series(_ORDERS[chosen.operator](values, edge))
        same = values.is_between(*period).fill_null(False)
    elif number is not None and kind is not Kind.DATE and (is_order or kind is Kind.NUMBER):
        values = cells.calculate(expressions.Header(chosen.column), table)
        bound = cells.calculate(number, table)
        if is_order:
            return pl.Series(_ORDERS[chosen.operator](values, bound))
        same = (values == bound).fill_null(False)
    elif is_order:
        wanted = "uma data" if kind is Kind.DATE else "um número ou uma data"
        raise Needs(f"Para comparar “{chosen.column}”, informe {wanted}, e não “{chosen.value}”.")
    elif kind is Kind.DATE and (weekday := _WEEKDAYS.get(fold(chosen.value))):
        same = (table.dates(chosen.column).dt.weekday() == weekday).fill_null(False)
    elif not chosen.value:
        same = cells.is_blank(table, chosen.column)
    else:
        same = pl.repeat(False, table.cells.height, eager=True)
    if chosen.value:
        same = same | _spells(table.cells[chosen.column], chosen.value)
    return same if chosen.operator == "=" else ~same


def _spells(texts: pl.Series, value: str) -> pl.Series:
    """Whether each cell is the value, by the rule that makes two spellings one group."""
    spellings = texts.unique().to_frame("text")
    same = spellings.filter(folded(pl.col("text")) == folded(pl.lit(value)))
    return texts.is_in(same["text"].implode())


def as_written(chosen: Filter, table: Table) -> Filter | None:
    """The filter with the sheet's spelling of its value, or None when no cell holds that."""
    if chosen.operator in _ORDERS or not chosen.value:
        return chosen
    wanted = chosen.model_copy(update={"operator": "="}) if chosen.operator == "!=" else chosen
    holds = _passes(wanted, table)
    if not holds.any():
        return None
    if chosen.operator == "contains" or table.kind(chosen.column) is not Kind.TEXT:
        return chosen
    return chosen.model_copy(update={"value": table.categories(chosen.column).filter(holds)[0]})


def absent(chosen: Filter, table: Table) -> Needs:
    """Names the values closest to one that the column does not hold."""
    held = table.categories(chosen.column).drop_nulls().unique(maintain_order=True)
    by_fold = {fold(value): value for value in held.head(COMPARED_VALUES)}
    wanted = fold(shorten(chosen.value, 200))
    close = [key for key in by_fold if wanted in key or (len(key) > 2 and key in wanted)]
    close += difflib.get_close_matches(wanted, by_fold, CLOSE_VALUES, 0.7)
    keys = list(dict.fromkeys(close or by_fold))[:CLOSE_VALUES]
    values = "; ".join(shorten(by_fold[key], 60) for key in keys)
    lead = "Os valores mais parecidos são" if close else "Ela tem valores como"
    hint = f"{lead}: {values}." if values else "Ela está vazia."
    return Needs(f"A coluna “{chosen.column}” não tem “{shorten(chosen.value, 60)}”. {hint}")
