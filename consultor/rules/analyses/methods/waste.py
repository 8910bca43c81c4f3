"""The share of a process's time that adds value, and the rest by kind of waste."""

import polars as pl

from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals
from consultor.rules.analyses.inputs import UNNAMED, Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import number, percent

ADDS_VALUE = "Agrega valor"
_ADDING = frozenset(
    {
        "va",
        "av",
        "agrega",
        "agrega valor",
        "valor agregado",
        "value adding",
        "value added",
        "value-adding",
        "value-added",
    }
)
_NOT_ADDING = frozenset(
    {"nva", "nav", "nnva", "nao agrega", "nao agrega valor", "desperdicio", "waste", "necessario"}
)
_NO_WASTE = _ADDING | {fold(UNNAMED), "", "-", "nenhum", "none", "nao", "no"}
_ADDS = pl.col("adds")


def compute(inputs: Inputs, report: Report) -> None:
    if not inputs.has("kind"):
        inputs.require("value_adding")
    inputs.leave_out(pl.col("time") < 0, "O tempo é negativo.")
    kind = pl.lit("Não agrega valor")
    adds = pl.lit(None, pl.Boolean)
    if inputs.has("kind"):
        clean = [name for name in inputs.rows["kind"].unique() if fold(name) in _NO_WASTE]
        adds = pl.col("kind").is_in(clean)
        kind = pl.when(adds).then(kind).otherwise("kind")
    if inputs.has("value_adding"):
        answers = {text: _answer(text) for text in inputs.rows["value_adding"].unique()}
        answer = pl.col("value_adding").replace_strict(answers, return_dtype=pl.Boolean)
        # With no answer, a named waste still settles it.
        adds = answer.fill_null(pl.when(~adds).then(False))
    else:
        report.assume("Uma etapa sem tipo de desperdício agrega valor.")
    inputs.rows = inputs.rows.with_columns(
        adds=adds, kind=pl.when(adds).then(pl.lit(ADDS_VALUE)).otherwise(kind)
    )
    inputs.leave_out(_ADDS.is_null(), "Não diz se a etapa agrega valor: use sim ou não.")

    total, adding = inputs.total("time"), inputs.total("time", _ADDS)
    share = divide(adding, total)
    report.figure("total_time", "Tempo total", total, Unit.NUMBER)
    report.figure("value_adding_time", "Tempo que agrega valor", adding, Unit.NUMBER, _ADDS)
    report.figure("waste_time", "Tempo de desperdício", total - adding, Unit.NUMBER, ~_ADDS)
    report.figure(
        "value_adding_share",
        "Parcela de valor agregado",
        share,
        Unit.RATE,
        _ADDS,
        reason="O tempo total é zero.",
    )
    report.columns(
        kind=("Tipo", Unit.TEXT), time=("Tempo", Unit.NUMBER), share=("Do tempo total", Unit.RATE)
    )
    sums = inputs.rows.group_by("adds", "kind").agg(pl.col("time").sum())
    for _, name, time in sums.sort(
        "adds", "time", "kind", descending=[False, True, False]
    ).iter_rows():
        report.line({"kind": name}, kind=name, time=time, share=divide(time, total))
    report.chart_table("bar", "Tempo por tipo", "kind", "time")
    if share is None:
        report.say("O tempo total é zero, e a parcela de valor agregado não é definida.")
        return
    report.say(f"{percent(share)} do tempo agrega valor: {number(adding)} de {number(total)}.")
    steps = inputs.rows.filter(~_ADDS).group_by("step").agg(pl.col("time").sum())
    for step, time in steps.sort("time", "step", descending=[True, False]).head(1).iter_rows():
        report.say(f"A etapa que mais desperdiça é “{step}”, com {percent(time / total)} do tempo.")


def _answer(text: str) -> bool | None:
    folded = fold(text)
    return folded in _ADDING if folded in _ADDING | _NOT_ADDING else literals.flag(text)
