"""Choosing rows with HEADER=VALUE, or the same with !=, >, <, >= or <=."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.tables.values import Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import cells, expressions, literals
from consultor.rules.analyses.spec import Needs

_OPERATOR = re.compile(r"!=|>=|<=|=|>|<")
_ORDERS = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}


@dataclass(frozen=True)
class Filter:
    header: str
    operator: str
    value: str


def parse(text: str, headers: Sequence[str]) -> Filter:
    signs = list(_OPERATOR.finditer(text))
    if not signs:
        raise Needs(f"Não entendi o filtro “{text}”. Use COLUNA=VALOR, ou !=, >, <, >= e <=.")
    # A header may itself hold a sign, as in "Atraso > 30".
    for sign in signs:
        if header := expressions.find(text[: sign.start()].strip(), headers):
            return Filter(header, sign[0], text[sign.end() :].strip())
    raise expressions.absent(text[: signs[0].start()].strip(), headers)


def select(filters: Sequence[Filter], table: Table) -> pl.Series:
    """Whether each row passes, or null where a cell cannot be compared.

    Several `=` on one header are alternatives. Every other filter must hold.
    """
    groups: dict[object, pl.Series] = {}
    for chosen in filters:
        key = chosen.header if chosen.operator == "=" else chosen
        passes = _passes(chosen, table)
        groups[key] = groups[key] | passes if key in groups else passes
    result = pl.repeat(True, table.cells.height, eager=True)
    for passes in groups.values():
        result = result & passes
    return result


def _passes(chosen: Filter, table: Table) -> pl.Series:
    kind = table.kind(chosen.header)
    period, number = literals.period(chosen.value), literals.number(chosen.value)
    is_order = chosen.operator in _ORDERS
    if period and (kind is Kind.DATE or (is_order and number is None)):
        values = table.dates(chosen.header).dt.date()
        if is_order:
            edge = period[1] if chosen.operator in {">", "<="} else period[0]
            return pl.Series(_ORDERS[chosen.operator](values, edge))
        same = values.is_between(*period).fill_null(False)
    elif number is not None and kind is not Kind.DATE and (is_order or kind is Kind.NUMBER):
        values = cells.calculate(expressions.Header(chosen.header), table)
        bound = cells.calculate(number, table)
        if is_order:
            return pl.Series(_ORDERS[chosen.operator](values, bound))
        same = (values == bound).fill_null(False)
    elif is_order:
        wanted = "uma data" if kind is Kind.DATE else "um número ou uma data"
        raise Needs(f"Para comparar “{chosen.header}”, informe {wanted}, e não “{chosen.value}”.")
    elif not chosen.value:
        same = cells.is_blank(table, chosen.header)
    else:
        same = pl.repeat(False, table.cells.height, eager=True)
    if chosen.value:
        same = same | (cells.folded(table.cells[chosen.header].fill_null("")) == fold(chosen.value))
    return same if chosen.operator == "=" else ~same
