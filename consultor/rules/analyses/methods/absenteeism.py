"""Hours lost, and their share of the hours scheduled."""

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import percent, shown

_LOST, _SCHEDULED = pl.col("hours_lost"), pl.col("hours_scheduled")


def compute(inputs: Inputs, report: Report) -> None:
    params = inputs.params
    by_row = inputs.has("hours_scheduled") and not params.has("hours_scheduled")
    if inputs.table is not None:
        inputs.require("hours_lost")
        inputs.leave_out(_LOST < 0, "As horas perdidas são negativas.")
    if by_row:
        inputs.leave_out(_LOST > _SCHEDULED, "Há mais horas perdidas do que programadas.")
    lost = params.number("hours_lost") if inputs.table is None else inputs.total("hours_lost")
    scheduled = inputs.total("hours_scheduled") if by_row else None
    if params.has("hours_scheduled"):
        scheduled = params.number("hours_scheduled")
        if 0 < scheduled < lost:
            raise params.refuse(
                "hours_scheduled", "o total de toda a equipe, maior que as horas perdidas"
            )
    rate = divide(lost, scheduled)
    reason = (
        "Faltam as horas programadas (hours_scheduled)."
        if scheduled is None
        else "As horas programadas somam zero."
    )
    report.figure("hours_lost", "Horas perdidas", lost, Unit.HOURS)
    report.figure("hours_scheduled", "Horas programadas", scheduled, Unit.HOURS, reason=reason)
    report.figure("absenteeism_rate", "Absenteísmo", rate, Unit.RATE, reason=reason)
    outcome = (
        f". A taxa não é definida. {reason}"
        if rate is None
        else f", ou {percent(rate)} do programado."
    )
    report.say(f"Perderam-se {shown(lost, Unit.HOURS)}{outcome}")

    report.columns(
        group=("Grupo", Unit.TEXT),
        hours_lost=("Horas perdidas", Unit.HOURS),
        share=("Participação", Unit.RATE),
    )
    if by_row:
        report.columns(rate=("Absenteísmo", Unit.RATE))
    if inputs.has("group"):
        sums = inputs.rows.group_by("group").agg(
            _LOST.sum(), scheduled=_SCHEDULED.sum() if by_row else pl.lit(0)
        )
        groups = sums.sort("hours_lost", "group", descending=[True, False]).rows()
        for group, hours, planned in groups:
            report.line(
                {"group": group},
                group=group,
                hours_lost=hours,
                share=divide(hours, lost),
                rate=divide(hours, planned),
            )
        report.say(f"“{groups[0][0]}” tem a maior perda: {shown(groups[0][1], Unit.HOURS)}.")
    else:
        report.line(None, group="Todos", hours_lost=lost, share=divide(lost, lost), rate=rate)
    report.chart_table("bar", "Horas perdidas", "group", "hours_lost")
