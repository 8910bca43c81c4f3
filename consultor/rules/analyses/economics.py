"""Price, variable cost, fixed costs and volume, from parameters or a sheet of products."""

from dataclasses import dataclass
from decimal import Decimal

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.spec import Needs


@dataclass(frozen=True)
class Economics:
    price: Decimal
    variable_cost: Decimal
    fixed_costs: Decimal
    volume: Decimal | None
    # The variable cost was given as a share of the price, and so moves with it.
    follows_price: bool = False

    @property
    def margin(self) -> Decimal:
        return self.price - self.variable_cost

    def result_at(self, volume: Decimal) -> Decimal:
        return volume * self.margin - self.fixed_costs


def read(inputs: Inputs, report: Report, *, needs_volume: bool) -> Economics:
    """A parameter stands in for a column, and wins over it."""
    params = inputs.params
    wanted = ["fixed_costs", "price", "variable_cost", *(["volume"] if needs_volume else [])]
    params.require(*(name for name in wanted if not inputs.has(name)))
    price = _per_unit(inputs, report, "price")
    follows_price = "%" in params.text("variable_cost")
    if follows_price:
        report.assume("O custo variável é um percentual do preço, e o acompanha.")
        cost = price * params.rate("variable_cost")
    else:
        cost = _per_unit(inputs, report, "variable_cost")
    volume = inputs.total("volume") if inputs.has("volume") else None
    if params.has("volume"):
        volume = params.number("volume")
    return Economics(price, cost, _fixed(inputs, report), volume, follows_price)


def _per_unit(inputs: Inputs, report: Report, name: str) -> Decimal:
    if inputs.params.has(name):
        return inputs.params.number(name)
    if inputs.rows[name].n_unique() == 1:
        return Decimal(inputs.rows[name][0])
    inputs.require("volume")
    if inputs.total("volume") <= 0:
        raise Needs("O volume soma zero, e sem ele não há mix para ponderar.", roles=["volume"])
    report.assume("Preço e custo são médias ponderadas pelo volume: valem para o mix atual.")
    weighted = inputs.rows.select((pl.col(name) * pl.col("volume")).sum()).item()
    return Decimal(weighted) / inputs.total("volume")


def _fixed(inputs: Inputs, report: Report) -> Decimal:
    if inputs.params.has("fixed_costs"):
        return inputs.params.number("fixed_costs")
    values = inputs.rows["fixed_costs"]
    if values.null_count() == len(values):
        inputs.params.require("fixed_costs")
    if len(values) > 1 and values.n_unique() == 1:
        report.assume("Os custos fixos se repetem em todas as linhas, e contam uma só vez.")
        return abs(Decimal(values[0]))
    return abs(inputs.total("fixed_costs"))
