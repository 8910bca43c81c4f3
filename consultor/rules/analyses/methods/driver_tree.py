"""The change in margin between two periods, as volume, price, mix and cost effects."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

import polars as pl

from balcao.core.tables.values import Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.analyses.wording import money, rounded

EFFECTS = {
    "volume_effect": "Efeito volume",
    "price_effect": "Efeito preço",
    "mix_effect": "Efeito mix",
    "cost_effect": "Efeito custo",
}
_IN_ORDER = (
    ("jan", "fev", "mar", "abr", "mai", "jun", "jul", "ago", "set", "out", "nov", "dez"),
    ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
    ("ant", "bef", "bas", "orc", "atu", "dep", "aft", "rea"),
)
ZERO = Decimal(0)


@dataclass(frozen=True)
class _Sales:
    quantity: Decimal = ZERO
    revenue: Decimal = ZERO
    cost: Decimal = ZERO

    @property
    def margin(self) -> Decimal:
        return self.revenue - self.cost


def compute(inputs: Inputs, report: Report) -> None:
    first, second = _periods(inputs)
    inputs.rows = inputs.rows.filter(pl.col("period").is_in([first, second]))
    report.assume(f"Compara {first} com {second}. Preço e custo pesam pela quantidade de {second}.")
    report.assume("Itens novos ou descontinuados entram nos efeitos de volume e de mix.")
    measure = "Margem" if inputs.has("cost") else "Receita"
    if not inputs.has("cost"):
        report.assume("Sem a coluna de custo, a variação explicada é a da receita.")
        inputs.rows = inputs.rows.with_columns(cost=pl.col("price") * 0)
    quantity = pl.col("quantity")
    sums = inputs.rows.group_by("item", "period").agg(
        quantity.sum(), (pl.col("price") * quantity).sum(), (pl.col("cost") * quantity).sum()
    )
    items: dict[str, list[_Sales]] = defaultdict(lambda: [_Sales(), _Sales()])
    for item, period, *amounts in sums.sort("item").iter_rows():
        items[item][period == second] = _Sales(*amounts)
    before, after = (
        rounded(sum((pair[n].margin for pair in items.values()), ZERO), 2) for n in (0, 1)
    )
    average = divide(
        sum((old.margin for old, _ in items.values()), ZERO),
        sum((old.quantity for old, _ in items.values()), ZERO),
    )

    report.columns(
        item=("Item", Unit.TEXT),
        change=("Variação", Unit.MONEY),
        **{name: (label, Unit.MONEY) for name, label in EFFECTS.items()},
    )
    totals = dict.fromkeys(EFFECTS, ZERO)
    for item, (old, new) in sorted(
        items.items(), key=lambda e: -abs(e[1][1].margin - e[1][0].margin)
    ):
        effects = _effects(old, new, average)
        totals = {name: totals[name] + effects[name] for name in EFFECTS}
        change = rounded(new.margin - old.margin, 2)
        report.line({"item": item}, item=item, change=change, **_to_the_cent(effects, change))
    totals = _to_the_cent(totals, after - before)
    report.figure("before", f"{measure} em {first}", before, Unit.MONEY, {"period": first})
    for name, label in EFFECTS.items():
        report.figure(name, label, totals[name], Unit.MONEY)
    report.figure("after", f"{measure} em {second}", after, Unit.MONEY, {"period": second})
    report.figure("change", "Variação", after - before, Unit.MONEY)
    report.chart_figures(
        "waterfall",
        f"{measure}: de {first} a {second}",
        ("before", *EFFECTS, "after"),
        ("before", "after"),
    )
    report.say(
        f"A {measure.lower()} foi de {money(before)} em {first} para {money(after)} em {second}."
    )
    largest = max(totals, key=lambda name: abs(totals[name]))
    if totals[largest]:
        report.say(f"O que mais pesou foi o {EFFECTS[largest].lower()}: {money(totals[largest])}.")


def _effects(old: _Sales, new: _Sales, average: Decimal | None) -> dict[str, Decimal]:
    price = cost = ZERO
    if old.quantity and new.quantity:
        price = new.revenue - old.revenue * new.quantity / old.quantity
        cost = old.cost * new.quantity / old.quantity - new.cost
    rest = new.margin - old.margin - price - cost
    volume = rest if average is None else (new.quantity - old.quantity) * average
    return dict(zip(EFFECTS, (volume, price, rest - volume, cost), strict=True))


def _to_the_cent(effects: dict[str, Decimal], change: Decimal) -> dict[str, Decimal]:
    """Mix takes what rounding leaves over, so that the effects add up exactly."""
    cents = {name: rounded(value, 2) for name, value in effects.items()}
    cents["mix_effect"] += change - sum(cents.values())
    return cents


def _periods(inputs: Inputs) -> tuple[str, str]:
    found = _chronological(inputs)
    if len(found) < 2:
        raise Needs(f"São necessários dois períodos, e só há “{found[0]}”.", roles=["period"])
    if not inputs.params.has("before") and not inputs.params.has("after"):
        return found[-2], found[-1]
    inputs.params.require("before", "after")
    names = {fold(name): name for name in found}
    chosen: list[str] = []
    for param in ("before", "after"):
        name = names.get(fold(inputs.params.text(param)))
        if name is None or name in chosen:
            raise inputs.params.refuse(
                param, f"um destes períodos, sem repetir: {'; '.join(found[:24])}"
            )
        chosen.append(name)
    return chosen[0], chosen[1]


def _chronological(inputs: Inputs) -> list[str]:
    assert inputs.table is not None
    header = inputs.headers("period")[0]
    if inputs.table.kind(header) is Kind.DATE:
        inputs.attach("when", inputs.table.dates(header))
        return list(inputs.rows.sort("when")["period"].unique(maintain_order=True))
    found = list(inputs.rows["period"].unique(maintain_order=True))
    for order in _IN_ORDER:
        if all(fold(name)[:3] in order for name in found):
            ranks = {name: (_numbers(name), order.index(fold(name)[:3])) for name in found}
            return sorted(found, key=ranks.__getitem__)
    return sorted(found, key=_numbers)


def _numbers(name: str) -> list[int]:
    """A period's numbers with the year first, so that 4T2024 comes before 1T2025."""
    return [int(digits) for digits in sorted(re.findall(r"\d+", name), key=len, reverse=True)]
