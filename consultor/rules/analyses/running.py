"""Running an analysis, opening its rows, and comparing two results.

Polars is loaded by the first run, not by importing this module.
"""

from datetime import date
from decimal import Decimal
from importlib import import_module
from typing import TYPE_CHECKING

from consultor.rules.analyses import catalog, layouts, wording
from consultor.rules.analyses.spec import Change, Needs, Request, Result, Unit

if TYPE_CHECKING:
    from balcao.core.tables.table import Table
    from consultor.rules.analyses.inputs import Inputs
    from consultor.rules.analyses.report import Report


def run(request: Request, table: "Table | None", today: date, *, every: int = 1) -> Result:
    """Raises Needs when a column or a parameter is missing or unusable.

    With `every`, it is a trial on one row in so many.
    """
    inputs, report = _compute(request, table, today, every)
    return Result(
        method=inputs.method.name,
        title=report.title or inputs.method.title,
        figures=report.figures,
        table=report.table,
        rows_used=inputs.rows.height,
        rows_excluded=layouts.left_out(
            table, ((each.row, each.reason) for each in inputs.excluded)
        ),
        formula=report.formula,
        assumptions=report.assumptions,
        not_defined=report.not_defined,
        findings=report.findings,
        notices=report.notices,
        figure_labels=report.figure_labels,
        column_labels=report.column_labels,
        row_keys=report.row_keys,
        chart=report.chart,
    )


def rows_behind(request: Request, table: "Table | None", today: date, key: str) -> list[int]:
    """The ROWs behind a figure's name or a row's key.

    `today` is the day of the run being opened. Raises Needs for a key that the result lacks.
    """
    inputs, report = _compute(request, table, today)
    if key not in report.sources:
        raise Needs(f"O resultado não tem “{key}”.")
    return [] if table is None else inputs.row_numbers(report.sources[key])


def compare(before: Result, after: Result) -> list[Change]:
    """How each figure that two results of one method share has changed."""
    if before.method != after.method:
        raise Needs("Só é possível comparar dois resultados do mesmo método.")
    return [
        _change(name, label.label, label.unit, before.figures[name], after.figures[name])
        for name, label in after.figure_labels.items()
        if name in before.figures and label.unit is not Unit.TEXT
    ]


def _change(name: str, label: str, unit: Unit, old: str | None, new: str | None) -> Change:
    sentence = f"{label}: de {wording.shown(old, unit)} para {wording.shown(new, unit)}"
    difference = relative = None
    if old is not None and new is not None:
        difference = Decimal(new) - Decimal(old)
        relative = difference / abs(Decimal(old)) if Decimal(old) else None
        sign = "+" if difference > 0 else ""
        if not difference:
            sentence = f"{label}: segue em {wording.shown(new, unit)}"
        elif unit is Unit.RATE:
            sentence += f" ({sign}{wording.number(difference * 100, 1)} p.p.)"
        elif relative is not None:
            sentence += f" ({sign}{wording.percent(relative)})"
    return Change(
        figure=name,
        label=label,
        unit=unit,
        before=old,
        after=new,
        difference=None if difference is None else wording.stored(difference, unit),
        relative=None if relative is None else wording.stored(relative, Unit.RATE),
        sentence=f"{sentence}.",
    )


def _compute(
    request: Request, table: "Table | None", today: date, every: int = 1
) -> "tuple[Inputs, Report]":
    from consultor.rules.analyses import breakdowns, cells, screening
    from consultor.rules.analyses.inputs import Inputs
    from consultor.rules.analyses.report import Report

    method = catalog.method(request.method)
    report = Report(method.formula)
    with cells.within_range():
        inputs = Inputs(method, request, table, today, report, every)
        screening.screen(inputs, report)
        import_module(f"{__package__}.methods.{method.name}").compute(inputs, report)
    if inputs.params.has("by"):
        breakdowns.add(inputs, report, request, lambda part: _compute(part, table, today))
    return inputs, report
