"""Which methods fit a sheet, judging by its headers and what its columns hold."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from balcao.core.tables.values import Column, Kind, Limits
from balcao.core.text.normalising import words
from consultor.rules.analyses import catalog, vocabulary
from consultor.rules.analyses.spec import Holds, Method, Request, Role

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FILLERS = frozenset({"de", "da", "do", "das", "dos", "em", "of", "the"})
_IDENTIFIERS = frozenset({"id", "cod", "codigo", "code", "cd"})
_KINDS = {Holds.NUMBER: Kind.NUMBER, Holds.RATE: Kind.NUMBER, Holds.DATE: Kind.DATE}
_PRICE, _QUANTITY = (
    next(role for role in catalog.METHODS["driver_tree"].roles if role.name == name)
    for name in ("price", "quantity")
)
_DISCOUNT = Role("discount", "desconto", Holds.RATE, ("desconto", "discount"))
# These fit almost any sheet, so they come after the methods that fit this one in particular.
_GENERAL = frozenset({"pareto", "abc", "lead_time"})
# A sheet of process steps, or of AARRR dates, only looks like a sales funnel.
_REPLACED_BY = {"funnel": {"aarrr", "waste"}}
# Beyond its required roles, a method needs all the roles of one of these sets.
_ONE_OF = {
    "funnel": ({"stage"},),
    "aarrr": ({"acquisition", "activation"},),
    "cac_ltv": ({"spend", "new_customers"},),
    "cash_flow": ({"inflow", "outflow"}, {"amount", "description"}, {"amount", "direction"}),
    "break_even": ({"fixed_costs", "price", "variable_cost"},),
    "what_if": ({"fixed_costs", "price", "variable_cost", "volume"},),
    "absenteeism": ({"hours_lost"},),
    "waste": ({"value_adding"}, {"kind"}),
}


def propose(table: "Table") -> list[Request]:
    """The methods that fit, each with its columns, best first."""
    found = []
    for method in catalog.METHODS.values():
        columns = columns_for(method, table)
        if _fits(method, columns):
            score = len(columns) - (1.5 if method.name in _GENERAL else 0)
            found.append((score, Request(method.name, columns)))
    names = {request.method for _, request in found}
    found = [
        (score, r) for score, r in found if _REPLACED_BY.get(r.method, set()).isdisjoint(names)
    ]
    if not found and (fallback := _any_pareto(table)):
        return [fallback]
    return [request for _, request in sorted(found, key=lambda pair: -pair[0])]


def columns_for(method: Method, table: "Table") -> dict[str, str]:
    """The likeliest column for each role that has one. No column fills two roles."""
    columns: dict[str, str] = {}
    for role in method.roles:
        if header := best_header(role, table, set(columns.values())):
            columns[role.name] = header
    if refine := _REFINEMENTS.get(method.name):
        refine(columns, table)
    return columns


def _fits(method: Method, columns: dict[str, str]) -> bool:
    if method.name == "funnel" and len(columns.keys() - {role.name for role in method.roles}) > 2:
        return True
    required = {role.name for role in method.roles if role.is_required}
    return any(required | more <= columns.keys() for more in _ONE_OF.get(method.name, (set(),)))


# Every role of every method asks for the words of every header.
@lru_cache(maxsize=Limits().max_columns)
def _words(header: str) -> tuple[str, ...]:
    return tuple(word for word in words(_CAMEL.sub(" ", header)) if word not in _FILLERS)


def best_header(role: Role, table: "Table", taken: set[str]) -> str | None:
    ranked = []
    for position, column in enumerate(table.columns):
        if column.header in taken:
            continue
        tokens = _words(column.header)
        phrase = f" {' '.join(tokens)} "
        for rank, cue in enumerate(role.cues):
            # A very short cue, such as the G of GUT, has to be the whole header.
            if tokens == (cue,) if len(cue) < 3 else f" {cue} " in phrase:
                if _can_hold(role, column, table):
                    is_code = bool(_IDENTIFIERS & set(tokens)) and role.name != "code"
                    ranked.append((rank, is_code, len(tokens), position, column.header))
                break
    return min(ranked)[-1] if ranked else None


def _can_hold(role: Role, column: Column, table: "Table") -> bool:
    if wanted := _KINDS.get(role.holds):
        if column.kind is wanted:
            return not _IDENTIFIERS & set(_words(column.header))
        return role.may_be_blank and table.blanks(column.header).all()
    if column.kind is Kind.DATE:
        return role.name == "period"
    measures = {"valor", "quantidade", "qtd", "preco", "custo", "total", "price", "amount", "vl"}
    return column.kind is Kind.TEXT or not measures & set(_words(column.header))


def _sales_value(role: str) -> Callable[[dict[str, str], "Table"], None]:
    """A sheet of sales with no total for each line is worth price times quantity."""

    def refine(columns: dict[str, str], table: "Table") -> None:
        price, quantity = best_header(_PRICE, table, set()), best_header(_QUANTITY, table, set())
        if not price or not quantity or columns.get(role, price) not in {price, quantity}:
            return
        columns[role] = f"{_quoted(price)} * {_quoted(quantity)}"
        discount = best_header(_DISCOUNT, table, set())
        if discount and (table.numbers(discount).drop_nulls() < 1).all():
            columns[role] += f" * (1 - {_quoted(discount)})"

    return refine


def _quoted(header: str) -> str:
    return header if header.isidentifier() else f"[{header}]"


def _stage_dates(columns: dict[str, str], table: "Table") -> None:
    dated = [
        column.header
        for column in table.columns
        if column.kind is Kind.DATE and vocabulary.stage_rank(column.header) is not None
    ]
    if "stage" not in columns and len(dated) > 2:
        columns.pop("date", None)
        columns.pop("count", None)
        columns.update({header: header for header in dated})


def _one_form_of_amount(columns: dict[str, str], table: "Table") -> None:
    if {"inflow", "outflow"} <= columns.keys():
        columns.pop("amount", None)
        columns.pop("direction", None)
    elif "direction" in columns:
        kinds = table.cells[columns["direction"]].drop_nulls().unique().head(50)
        if not any(vocabulary.direction(kind) for kind in kinds):
            del columns["direction"]


def _both_quantities(columns: dict[str, str], table: "Table") -> None:
    if header := best_header(_QUANTITY, table, set(columns.values())):
        columns.setdefault("ordered_qty", header)
    if not {"ordered_qty", "delivered_qty"} <= columns.keys():
        columns.pop("ordered_qty", None)
        columns.pop("delivered_qty", None)


_REFINEMENTS = {
    "pareto": _sales_value("value"),
    "abc": _sales_value("value"),
    "channels": _sales_value("revenue"),
    "funnel": _stage_dates,
    "cash_flow": _one_form_of_amount,
    "otif": _both_quantities,
}


def _any_pareto(table: "Table") -> Request | None:
    texts = [column.header for column in table.columns if column.kind is Kind.TEXT]
    if not texts:
        return None
    columns = columns_for(catalog.METHODS["pareto"], table)
    numbers = [column.header for column in table.columns if column.kind is Kind.NUMBER]
    if len(numbers) == 1:
        columns.setdefault("value", numbers[0])
    return Request("pareto", {"category": texts[0], **columns})
