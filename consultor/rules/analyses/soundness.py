"""Whether a result that nobody asked for is worth offering."""

from collections.abc import Callable
from decimal import Decimal
from enum import Enum, auto

from consultor.rules.analyses.spec import Result, Unit

SEVERAL_STATEMENTS = (
    "Há mais de uma demonstração nas linhas, e elas foram somadas. Filtre a empresa e o período."
)


class Verdict(Enum):
    SOUND = auto()
    # True, but it says next to nothing: all zero, a single group, shares past 100%.
    SLIGHT = auto()
    # The columns are not what the method takes them for.
    ABSURD = auto()


def judge(result: Result) -> Verdict:
    shares = (row.get(name) for row in result.table for name in ("share", "cumulative"))
    is_ranking = result.method in {"pareto", "abc", "channels"}
    if is_ranking and any(share and abs(Decimal(share)) > 1 for share in shares):
        return Verdict.SLIGHT
    if not any(_figure(result, name) for name in result.figures):
        return Verdict.SLIGHT
    if is_ranking and (len(result.table) < 2 or not any(row["share"] for row in result.table)):
        return Verdict.SLIGHT
    return _OWN.get(result.method, lambda _: Verdict.SOUND)(result)


def _figure(result: Result, name: str) -> Decimal:
    return Decimal(result.figures.get(name) or 0)


def _needs(name: str) -> Callable[[Result], Verdict]:
    return lambda result: Verdict.SOUND if _figure(result, name) else Verdict.SLIGHT


def _pareto(result: Result) -> Verdict:
    is_counted = result.figure_labels["total"].unit is Unit.COUNT
    are_all_single = _figure(result, "total") == len(result.table)
    return Verdict.ABSURD if is_counted and are_all_single else Verdict.SOUND


def _dre(result: Result) -> Verdict:
    revenue, net = _figure(result, "gross_revenue"), _figure(result, "net_result")
    if not revenue and not net:
        return Verdict.ABSURD
    is_whole = revenue > abs(_figure(result, "unmapped")) and net != revenue
    return (
        Verdict.SOUND if is_whole and SEVERAL_STATEMENTS not in result.notices else Verdict.SLIGHT
    )


def _cash_flow(result: Result) -> Verdict:
    """A list of sales, even with a return or two, is no cash flow."""
    is_spent = _figure(result, "outflow") * 10 > _figure(result, "inflow")
    return Verdict.SOUND if is_spent or _figure(result, "opening_balance") else Verdict.SLIGHT


def _lead_time(result: Result) -> Verdict:
    backwards = sum(each.reason.startswith("Prazo negativo") for each in result.rows_excluded)
    return Verdict.ABSURD if backwards > result.rows_used else _needs("max_days")(result)


def _funnel(result: Result) -> Verdict:
    return Verdict.SLIGHT if _figure(result, "conversion") > 1 else Verdict.SOUND


_OWN: dict[str, Callable[[Result], Verdict]] = {
    "pareto": _pareto,
    "dre": _dre,
    "cash_flow": _cash_flow,
    "lead_time": _lead_time,
    "funnel": _funnel,
    "aarrr": _funnel,
    "aging": _needs("total_open"),
    "absenteeism": _needs("hours_lost"),
    "driver_tree": _needs("before"),
}
