"""Which methods fit a sheet: by its columns first, and then by what each would find."""

from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from balcao.core.tables.values import Kind
from consultor.rules.analyses import catalog, directions, matching, running, soundness, statuses
from consultor.rules.analyses.soundness import Verdict
from consultor.rules.analyses.spec import Holds, Method, Needs, Request

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

# A proposal is tried on about this many rows, spread over the sheet.
TRIAL_ROWS = 5_000
# These fit almost any sheet, so they come after the methods that fit this one in particular.
_GENERAL = frozenset({"pareto", "abc", "lead_time"})
# A sheet of process steps, or of AARRR dates, only looks like a sales funnel.
_REPLACED_BY = {"funnel": {"aarrr", "waste"}}
# Beyond its required roles, a method needs all the roles of one of these sets.
_ONE_OF = {
    "funnel": ({"stage"},),
    "aarrr": ({"acquisition", "activation"},),
    "cac_ltv": ({"spend", "new_customers"},),
    "cash_flow": ({"inflow", "outflow"}, {"amount"}),
    "break_even": ({"fixed_costs", "price", "variable_cost"},),
    "what_if": ({"fixed_costs", "price", "variable_cost", "volume"},),
    "absenteeism": ({"hours_lost"},),
    "waste": ({"value_adding"}, {"kind"}),
}


@dataclass(frozen=True)
class Fitting:
    """Each method with its columns, best first."""

    offered: list[Request]
    # They would find little, or must ask for a column: they run only when asked for.
    others: list[Request]


def fitting(table: "Table", today: date) -> Fitting:
    found = [Request(m.name, matching.columns_for(m, table)) for m in catalog.METHODS.values()]
    doubtful = [each for each in found if _is_in_doubt(each, table)]
    found = [each for each in found if _fits(catalog.METHODS[each.method], dict(each.columns))]
    names = {each.method for each in found}
    found = [each for each in found if _REPLACED_BY.get(each.method, set()).isdisjoint(names)]
    found.sort(key=lambda each: -_score(each, table))
    judged = [(each, _try(each, table, today)) for each in found]
    # Any dated list of amounts has the columns of a cash flow.
    is_known = any(
        v is Verdict.SOUND or (v is Verdict.SLIGHT and r.method != "cash_flow") for r, v in judged
    )
    if not is_known and (fallback := _any_pareto(table)):
        judged.append((fallback, _try(fallback, table, today)))
    return Fitting(
        [each for each, verdict in judged if verdict is Verdict.SOUND],
        [each for each, verdict in judged if verdict is Verdict.SLIGHT] + doubtful,
    )


def completed(request: Request, table: "Table", today: date) -> Request:
    """A request that names no column, with the likeliest. Raises Needs if they make no sense."""
    method = catalog.method(request.method)
    columns = matching.columns_for(method, table)
    if method.name == "pareto" and "category" not in columns:
        columns = dict(fallback.columns) if (fallback := _any_pareto(table)) else columns
    request = replace(request, method=method.name, columns=columns)
    try:
        trial = running.run(Request(method.name, columns), table, today, every=_stride(table))
    except Needs:
        # The run itself will ask, unless the request has what was lacking.
        return request
    if soundness.judge(trial) is Verdict.ABSURD and not request.params.get("mapping"):
        tried = "; ".join(f"{role}={header}" for role, header in columns.items())
        raise Needs(
            f"{method.title}: as colunas que os cabeçalhos sugerem ({tried}) não dão um resultado "
            f"que faça sentido. Indique-as. A planilha tem: {', '.join(table.headers)}.",
            roles=[role.name for role in method.roles],
        )
    return request


def _fits(method: Method, columns: dict[str, str]) -> bool:
    if method.name == "funnel" and len(columns.keys() - {role.name for role in method.roles}) > 2:
        return True
    required = {role.name for role in method.roles if role.is_required}
    return any(required | more <= columns.keys() for more in _ONE_OF.get(method.name, (set(),)))


def _is_in_doubt(request: Request, table: "Table") -> bool:
    """It lacks a single column, and only because several would do."""
    roles, taken = catalog.METHODS[request.method].roles, set(request.columns.values())
    missing = [role for role in roles if role.is_required and role.name not in request.columns]
    return (
        len(missing) == 1
        and missing[0].holds is Holds.DATE
        and len(matching.candidates(missing[0], table, taken)) > 1
    )


def _score(request: Request, table: "Table") -> float:
    method, taken = catalog.METHODS[request.method], set(request.columns.values())
    # A running balance makes it a statement, whatever else it could be.
    is_statement = method.name == "cash_flow" and matching.best_header(
        method.role("balance"), table, taken
    )
    return len(request.columns) + (2 if is_statement else -1.5 if method.name in _GENERAL else 0)


def _stride(table: "Table") -> int:
    # An odd step does not fall in with rows that come in pairs.
    return table.cells.height // TRIAL_ROWS | 1


def _try(request: Request, table: "Table", today: date) -> Verdict:
    if table.made and request.method == "pareto" and "value" not in request.columns:
        # A count of a long form's rows is a count of months.
        return Verdict.SLIGHT
    try:
        return soundness.judge(running.run(request, table, today, every=_stride(table)))
    except Needs as needs:
        # It has its columns, and will ask for the rest.
        return Verdict.SOUND if needs.params else Verdict.ABSURD


def _any_pareto(table: "Table") -> Request | None:
    marks = {each.header for each in (*statuses.find(table), directions.find(table)) if each}
    texts = [header for header in table.headers if table.kind(header) is Kind.TEXT]
    if not texts:
        return None
    # A column whose values repeat groups the rows; one whose values do not only names them.
    first = min(
        texts, key=lambda h: (h in marks, table.cells[h].head(TRIAL_ROWS).is_unique().all())
    )
    columns = matching.columns_for(catalog.METHODS["pareto"], table)
    return Request(
        "pareto", {"category": first, **{r: h for r, h in columns.items() if r != "category"}}
    )
