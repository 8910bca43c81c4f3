"""Every method, with its roles and parameters. `methods/NAME.py` computes it."""

from dataclasses import replace

from balcao.core.text.normalising import fold
from consultor.rules.analyses.catalog import commerce, finance, operations, people
from consultor.rules.analyses.spec import Holds, Method, Needs, Param

# Of two that fit a sheet equally well, the earlier is proposed first.
_METHODS = (
    commerce.PARETO,
    commerce.ABC,
    finance.AGING,
    operations.OTIF,
    operations.LEAD_TIME,
    commerce.FUNNEL,
    commerce.AARRR,
    commerce.CAC_LTV,
    finance.DRE,
    finance.CASH_FLOW,
    finance.BREAK_EVEN,
    finance.WHAT_IF,
    finance.DRIVER_TREE,
    people.TURNOVER,
    people.ABSENTEEISM,
    people.NINE_BOX,
    operations.GUT,
    operations.LEARNING_CURVE,
    operations.LOAD_BALANCE,
    operations.WASTE,
    commerce.CHANNELS,
)
_GRAINS = ("day", "week", "month", "quarter", "semester", "year")
_BREAKDOWN = (
    Param("by", "Coluna pela qual separar o resultado", Holds.TEXT),
    Param("grain", "Período de cada linha, se ela for de datas", Holds.TEXT, "month", _GRAINS),
)
METHODS = {entry.name: replace(entry, params=(*entry.params, *_BREAKDOWN)) for entry in _METHODS}


def method(name: str) -> Method:
    if found := METHODS.get(fold(name).replace("-", "_")):
        return found
    raise Needs(f"Não conheço o método “{name}”. Os métodos são: {', '.join(METHODS)}.")
