"""Problems ranked by gravity times urgency times trend."""

import polars as pl

from balcao.core.tables.values import ROW
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.spec import Unit

_CRITERIA = {"gravity": "Gravidade", "urgency": "Urgência", "trend": "Tendência"}


def compute(inputs: Inputs, report: Report) -> None:
    for name, label in _CRITERIA.items():
        score = pl.col(name)
        inputs.leave_out(
            ~score.is_between(1, 5) | (score != score.floor()),
            f"{label} deve ser uma nota inteira de 1 a 5.",
        )
    inputs.rows = inputs.rows.with_columns(
        score=pl.col("gravity") * pl.col("urgency") * pl.col("trend")
    )
    ranked = inputs.rows.sort("score", *_CRITERIA, descending=True, maintain_order=True).to_dicts()
    report.assume("No empate, vem antes a maior gravidade, e depois a maior urgência.")
    report.columns(
        item=("Problema", Unit.TEXT),
        **{name: (label, Unit.COUNT) for name, label in _CRITERIA.items()},
        score=("Prioridade", Unit.COUNT),
    )
    for row in ranked:
        report.line([row[ROW]], **row)
    first = ranked[0]
    report.figure("items", "Problemas", len(ranked), Unit.COUNT)
    report.figure(
        "top_score", "Maior prioridade", first["score"], Unit.COUNT, {"score": first["score"]}
    )
    report.chart_table("bar", "Prioridade por problema", "item", "score")
    report.say(f"“{first['item']}” vem em primeiro, com {int(first['score'])} de 125 pontos.")
