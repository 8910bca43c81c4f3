"""Hires and exits against the average headcount."""

from datetime import date, timedelta
from decimal import Decimal

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, day, number, percent

MAX_YEARS = 50
_HIRED, _LEFT = pl.col("hired").dt.date(), pl.col("left").dt.date()
_ONE_DAY = timedelta(days=1)


def compute(inputs: Inputs, report: Report) -> None:
    end = inputs.params.day("end", inputs.today)
    if not 1900 < end.year < 2200:
        raise inputs.params.refuse("end", "uma data entre 1901 e 2199")
    year_before = end.replace(
        year=end.year - 1, day=28 if (end.month, end.day) == (2, 29) else end.day
    )
    start = inputs.params.day("start", year_before + _ONE_DAY)
    if start > end or end.year - start.year > MAX_YEARS:
        raise inputs.params.refuse("start", f"uma data até {MAX_YEARS} anos antes de {day(end)}")
    inputs.leave_out(_LEFT < _HIRED, "O desligamento é anterior à admissão.")
    report.formula += f", de {day(start)} a {day(end)}"
    report.assume("Quadro médio = (quadro no início + quadro no fim) ÷ 2. A taxa não é anualizada.")

    counts = {}
    for name, label, where in (
        ("headcount_start", "Quadro no início", _employed(start - _ONE_DAY)),
        ("hires", "Admissões", _HIRED.is_between(start, end)),
        ("exits", "Desligamentos", _LEFT.is_between(start, end)),
        ("headcount_end", "Quadro no fim", _employed(end)),
    ):
        counts[name] = inputs.count(where)
        report.figure(name, label, counts[name], Unit.COUNT, where)
    hires, exits = counts["hires"], counts["exits"]
    average = Decimal(counts["headcount_start"] + counts["headcount_end"]) / 2
    rate, exit_rate = divide(Decimal(hires + exits) / 2, average), divide(exits, average)
    reason = "O quadro médio do período é zero."
    report.figure(
        "average_headcount",
        "Quadro médio",
        average,
        Unit.NUMBER,
        _employed(start - _ONE_DAY) | _employed(end),
    )
    report.figure(
        "turnover_rate", "Rotatividade", rate, Unit.RATE, _moved(start, end), reason=reason
    )
    report.figure(
        "exit_rate",
        "Desligamentos ÷ quadro médio",
        exit_rate,
        Unit.RATE,
        _LEFT.is_between(start, end),
        reason=reason,
    )
    _by_month(inputs, report, start, end)
    report.say(
        f"De {day(start)} a {day(end)} houve {counted(hires, 'admissão', 'admissões')} e "
        f"{counted(exits, 'desligamento', 'desligamentos')}, com quadro médio de {number(average)}."
    )
    if rate is not None and exit_rate is not None:
        report.say(
            f"A rotatividade é de {percent(rate)}; só com os desligamentos, {percent(exit_rate)}."
        )


def _employed(at_close_of: date) -> pl.Expr:
    return _HIRED.le(at_close_of) & _LEFT.gt(at_close_of).fill_null(True)


def _moved(start: date, end: date) -> pl.Expr:
    return _HIRED.is_between(start, end) | _LEFT.is_between(start, end)


def _by_month(inputs: Inputs, report: Report, start: date, end: date) -> None:
    report.columns(
        month=("Mês", Unit.TEXT),
        hires=("Admissões", Unit.COUNT),
        exits=("Desligamentos", Unit.COUNT),
        headcount=("Quadro no fim", Unit.COUNT),
    )
    while start <= end:
        following = (start.replace(day=1) + timedelta(days=31)).replace(day=1)
        last = min(end, following - _ONE_DAY)
        report.line(
            _moved(start, last),
            month=f"{start:%m/%Y}",
            hires=inputs.count(_HIRED.is_between(start, last)),
            exits=inputs.count(_LEFT.is_between(start, last)),
            headcount=inputs.count(_employed(last)),
        )
        start = following
    report.chart_table("line", "Desligamentos e admissões por mês", "month", "exits", "hires")
