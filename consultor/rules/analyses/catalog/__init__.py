"""Every method, with its roles and parameters. `methods/NAME.py` computes it."""

from balcao.core.text.normalising import fold
from consultor.rules.analyses.catalog import commerce, finance, operations, people
from consultor.rules.analyses.spec import Method, Needs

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
METHODS = {entry.name: entry for entry in _METHODS}


def method(name: str) -> Method:
    if found := METHODS.get(fold(name).replace("-", "_")):
        return found
    raise Needs(f"Não conheço o método “{name}”. Os métodos são: {', '.join(METHODS)}.")
