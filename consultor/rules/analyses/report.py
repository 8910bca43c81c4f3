"""A result while a method writes it, with the rows behind each number."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Literal

import polars as pl

from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Chart, Label, Point, Unit

# A condition on the inputs' rows, the values that some columns have, or row numbers. None is all.
Where = pl.Expr | Mapping[str, object] | Sequence[int] | None
Value = Decimal | int | str | None
ChartKind = Literal["bar", "line", "pareto", "waterfall"]
MAX_BARS = 30


def divide(dividend: Decimal | int | None, divisor: Decimal | int | None) -> Decimal | None:
    return Decimal(dividend) / divisor if dividend is not None and divisor else None


def _stored(value: Value, unit: Unit) -> str | None:
    return value if value is None or isinstance(value, str) else wording.stored(value, unit)


class Report:
    def __init__(self, formula: str) -> None:
        self.formula = formula
        # In place of the method's, when the rows call for a narrower one.
        self.title = ""
        self.figures: dict[str, str | None] = {}
        self.figure_labels: dict[str, Label] = {}
        self.not_defined: dict[str, str] = {}
        self.column_labels: dict[str, Label] = {}
        self.table: list[dict[str, str | None]] = []
        self.row_keys: list[str] = []
        self.findings: list[str] = []
        self.assumptions: list[str] = []
        self.notices: list[str] = []
        self.sources: dict[str, Where] = {}
        self.chart: Chart | None = None

    def figure(
        self,
        name: str,
        label: str,
        value: Decimal | int | None,
        unit: Unit,
        where: Where = None,
        *,
        reason: str = "",
    ) -> None:
        """`reason` says why the figure is not defined, should `value` be None."""
        self.figures[name] = _stored(value, unit)
        self.figure_labels[name] = Label(label=label, unit=unit)
        self.sources[name] = where
        if value is None:
            self.not_defined[name] = reason

    def columns(self, **columns: tuple[str, Unit]) -> None:
        for name, (label, unit) in columns.items():
            self.column_labels[name] = Label(label=label, unit=unit)

    def line(self, where: Where, /, **values: Value) -> None:
        """Adds a row to the table. A value whose column was not declared is left off."""
        key = f"row:{len(self.table)}"
        labels = self.column_labels.items()
        self.table.append({name: _stored(values.get(name), label.unit) for name, label in labels})
        self.row_keys.append(key)
        self.sources[key] = where

    def say(self, finding: str) -> None:
        self.findings.append(finding)

    def assume(self, assumption: str) -> None:
        if assumption not in self.assumptions:
            self.assumptions.append(assumption)

    def disclose(self, notice: str) -> None:
        """An assumption that whoever reads the findings must also read."""
        self.assume(notice)
        if notice not in self.notices:
            self.notices.append(notice)

    def chart_table(
        self, kind: ChartKind, title: str, label: str, value: str, line: str = ""
    ) -> None:
        """Charts two or three columns of the table's rows so far."""
        points = [
            Point(label=row[label] or "", value=amount, key=key, line=row.get(line))
            for row, key in zip(self.table, self.row_keys, strict=True)
            if (amount := row[value]) is not None
        ]
        if kind != "line" and len(points) > MAX_BARS:
            title = f"{title} ({MAX_BARS} de {wording.number(len(points))})"
            points = points[:MAX_BARS]
        second = self.column_labels.get(line)
        self.chart = Chart(
            kind=kind,
            title=title,
            unit=self.column_labels[value].unit,
            points=points,
            line_label=second.label if second else "",
            line_unit=second.unit if second else None,
        )

    def chart_figures(
        self, kind: ChartKind, title: str, names: Sequence[str], totals: Sequence[str] = ()
    ) -> None:
        points = [
            Point(label=self.figure_labels[name].label, value=value, key=name)
            for name in names
            if (value := self.figures[name]) is not None
        ]
        unit = self.figure_labels[names[0]].unit
        self.chart = Chart(kind=kind, title=title, unit=unit, points=points, totals=list(totals))
