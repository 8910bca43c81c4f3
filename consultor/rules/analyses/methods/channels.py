"""Each sales channel's share of the revenue, and its margin."""

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import money, percent


def compute(inputs: Inputs, report: Report) -> None:
    has_cost = inputs.has("cost")
    cost = pl.col("cost") if has_cost else pl.lit(0)
    if has_cost and inputs.total("cost") < 0:
        report.assume("Os custos vêm com sinal negativo, e são subtraídos uma só vez.")
        cost = -cost
    inputs.rows = inputs.rows.with_columns(margin=pl.col("revenue") - cost)
    sums = inputs.rows.group_by("channel").agg(pl.col("revenue", "margin").sum())
    ranked = sums.sort("revenue", "channel", descending=[True, False]).rows()
    total = inputs.total("revenue")
    margin = inputs.total("margin") if has_cost else None
    reason = "A receita é zero." if has_cost else "Falta a coluna de custo (cost)."
    report.figure("revenue", "Receita", total, Unit.MONEY)
    report.figure("margin", "Margem", margin, Unit.MONEY, reason=reason)
    report.figure(
        "margin_rate", "Margem sobre a receita", divide(margin, total), Unit.RATE, reason=reason
    )
    report.columns(
        channel=("Canal", Unit.TEXT),
        revenue=("Receita", Unit.MONEY),
        share=("Participação", Unit.RATE),
    )
    if has_cost:
        report.columns(
            margin=("Margem", Unit.MONEY), margin_rate=("Margem sobre a receita", Unit.RATE)
        )
    for name, revenue, left in ranked:
        report.line(
            {"channel": name},
            channel=name,
            revenue=revenue,
            share=divide(revenue, total),
            margin=left,
            margin_rate=divide(left, revenue),
        )
    report.chart_table(
        "bar", "Receita por canal", "channel", "revenue", "margin" if has_cost else ""
    )
    name, revenue, _ = ranked[0]
    share = f" ({percent(revenue / total)})" if total else ""
    report.say(f"{name} é o canal que mais fatura: {money(revenue)}{share}.")
    if has_cost:
        name, _, left = max(ranked, key=lambda channel: channel[2])
        report.say(f"{name} é o que mais deixa margem: {money(left)}.")
