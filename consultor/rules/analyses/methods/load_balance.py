"""Each resource's utilisation, the bottleneck, and the takt time."""

from decimal import Decimal

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import number, percent

_LOAD, _CAPACITY = pl.col("load"), pl.col("capacity")


def compute(inputs: Inputs, report: Report) -> None:
    params = inputs.params
    inputs.leave_out((_LOAD < 0) | (_CAPACITY < 0), "Carga e capacidade não podem ser negativas.")
    once = params.choice("capacity_per") == "resource"
    if inputs.rows["resource"].is_duplicated().any():
        report.assume(
            "A capacidade de um recurso repetido conta uma só vez."
            if once
            else "Recurso repetido soma capacidades. Para contar uma só, use capacity_per=resource."
        )
    sums = inputs.rows.group_by("resource").agg(
        _LOAD.sum(), _CAPACITY.max() if once else _CAPACITY.sum()
    )
    # Work given to a resource with no capacity is the tightest constraint of all.
    ranked = sorted(
        sums.sort("resource").rows(),
        key=lambda r: (not (r[1] and not r[2]), -(divide(r[1], r[2]) or 0)),
    )
    report.columns(
        resource=("Recurso", Unit.TEXT),
        load=("Carga", Unit.NUMBER),
        capacity=("Capacidade", Unit.NUMBER),
        utilisation=("Utilização", Unit.RATE),
        slack=("Folga", Unit.NUMBER),
    )
    for name, load, capacity in ranked:
        report.line(
            {"resource": name},
            resource=name,
            load=load,
            capacity=capacity,
            utilisation=divide(load, capacity),
            slack=capacity - load,
        )
    report.chart_table("bar", "Utilização por recurso", "resource", "utilisation")

    name, load, capacity = ranked[0]
    tightest = divide(load, capacity)
    over = [resource for resource, needed, available in ranked if needed > available]
    overall = divide(inputs.total("load"), Decimal(sums["capacity"].sum()))
    report.figure(
        "utilisation", "Utilização geral", overall, Unit.RATE, reason="A capacidade soma zero."
    )
    report.figure(
        "bottleneck_utilisation",
        "Utilização do gargalo",
        tightest,
        Unit.RATE,
        {"resource": name},
        reason=f"A capacidade de {name} é zero.",
    )
    report.figure(
        "overloaded",
        "Recursos sobrecarregados",
        len(over),
        Unit.COUNT,
        pl.col("resource").is_in(over),
    )
    takt, reason = None, "Informe o tempo disponível (available_time) e a demanda (demand)."
    if params.has("available_time") or params.has("demand"):
        takt, reason = (
            divide(params.number("available_time"), params.number("demand")),
            "A demanda é zero.",
        )
    report.figure("takt_time", "Takt time", takt, Unit.NUMBER, [], reason=reason)
    usage = "sem capacidade" if tightest is None else f"com {percent(tightest)} de utilização"
    report.say(f"O gargalo é {name}, {usage}.")
    if over:
        report.say(
            f"A carga passa da capacidade em: {', '.join(over[:5])}{'…' if over[5:] else '.'}"
        )
    if takt is not None:
        report.say(f"O takt time é de {number(takt)} por unidade, na medida do tempo disponível.")
