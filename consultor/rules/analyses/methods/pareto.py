"""Categories in descending order, with their cumulative share."""

from decimal import Decimal

import polars as pl

from balcao.core.text.normalising import fold
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, percent, shown

VITAL_SHARE = Decimal("0.8")
_REST = frozenset(
    {"outros", "outras", "outro", "outra", "outros motivos", "demais", "other", "others"}
)


def compute(inputs: Inputs, report: Report) -> None:
    unit = inputs.unit("value", Unit.NUMBER) if inputs.has("value") else Unit.COUNT
    measure = pl.col("value").sum() if inputs.has("value") else pl.len()
    if not inputs.has("value"):
        report.disclose("Sem coluna de valor, cada linha conta uma ocorrência.")
    sums = inputs.rows.group_by("category").agg(value=measure)
    ranked = sums.sort("value", "category", descending=[True, False]).rows()
    ranked.sort(key=lambda entry: fold(entry[0]) in _REST)
    total = sum((value for _, value in ranked), Decimal(0))
    if any(value < 0 for _, value in ranked):
        report.disclose("Há categorias com total negativo: o acumulado pode passar de 100%.")

    report.columns(
        category=("Categoria", Unit.TEXT),
        value=("Valor" if inputs.has("value") else "Ocorrências", unit),
        share=("Participação", Unit.RATE),
        cumulative=("Acumulado", Unit.RATE),
    )
    running, vital_total = Decimal(0), Decimal(0)
    vital = []
    for category, value in ranked:
        if total and running / total < VITAL_SHARE:
            vital.append(category)
            vital_total += value
        running += value
        report.line(
            {"category": category},
            category=category,
            value=value,
            share=divide(value, total),
            cumulative=divide(running, total),
        )

    first, largest = ranked[0]
    report.figure("total", "Total", total, unit)
    report.figure("categories", "Categorias", len(ranked), Unit.COUNT)
    report.figure(
        "vital_few",
        "Categorias que somam 80%",
        len(vital),
        Unit.COUNT,
        pl.col("category").is_in(vital),
    )
    report.figure(
        "top_share",
        "Participação da primeira",
        divide(largest, total),
        Unit.RATE,
        {"category": first},
        reason="O total é zero.",
    )
    report.chart_table("pareto", "Pareto por categoria", "category", "value", "cumulative")
    if not total:
        report.say("O total é zero, e por isso as participações não são definidas.")
        return
    report.say(
        f"“{first}” vem em primeiro, com {shown(largest, unit)} de {shown(total, unit)} "
        f"({percent(largest / total)})."
    )
    report.say(
        f"Com {len(vital)} de {counted(len(ranked), 'categoria', 'categorias')} chega-se a "
        f"{percent(vital_total / total)} do total."
    )
