"""A result's figures, table and chart, and the rows that each of their keys opens."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

import polars as pl

from balcao.core.tables.values import ROW
from balcao.core.text import prose
from consultor.rules.analyses import wording
from consultor.rules.analyses.report import MAX_BARS, Report, Value, divide
from consultor.rules.analyses.spec import Chart, Needs, Point, Unit
from consultor.rules.queries import periods, restating, totalling
from consultor.rules.queries.projecting import Projection
from consultor.rules.queries.ranking import SHARE, Line, Ranking
from consultor.rules.queries.selecting import PERIOD, SIDE, Selection

PROJECTED = "projeção"


@dataclass(frozen=True)
class Column:
    label: str
    unit: Unit
    # The measure and the compared period whose rows are behind it. None is all of them.
    measure: int | None = None
    side: int | None = None


class Presentation:
    """`whole` is the sheet without the query's filters, for a share that has no lines."""

    def __init__(self, ranking: Ranking, report: Report, whole: Selection | None) -> None:
        self.ranking = ranking
        self.selection = ranking.selection
        self.query = ranking.query
        self.report = report
        self.projection = Projection(ranking) if self.query.project else None
        # The overall figures at full precision, by name.
        self.figures: Line = {}
        self._whole = whole
        self._columns = self._name_columns()
        self._add_figures()
        self._add_table()
        self._add_chart()

    def rows_behind(self, key: str) -> list[int]:
        selection, ranking = self.selection, self.ranking
        rows, name = selection.rows, key
        if key.startswith("row:"):
            place, _, name = key.removeprefix("row:").partition(":")
            if f"row:{place}" not in self.report.row_keys or (name and name not in self._columns):
                raise Needs(f"O resultado não tem “{key}”.")
            rows = self._rows_of_line(int(place))
        elif key not in self.report.figures:
            raise Needs(f"O resultado não tem “{key}”.")
        elif key == "whole" and self._whole:
            selection, rows, name = self._whole, self._whole.rows, "measure:0"
        elif key == "groups":
            rows = ranking.rows_of(ranking.kept)
        elif key.startswith("shown:"):
            rows, name = ranking.rows_of(ranking.shown), key.replace("shown", "measure")
        elif key == "projected":
            rows = self._rows_of_line(len(ranking.lines))
        column = self._columns.get(name, Column("", Unit.TEXT))
        if column.side is not None:
            rows = rows.filter(pl.col(SIDE) == column.side)
        measures = () if column.measure is None else (column.measure,)
        return rows.filter(selection.gives_to(*measures))[ROW].unique().sort().to_list()

    def _rows_of_line(self, place: int) -> pl.DataFrame:
        if self.projection and place >= len(self.ranking.lines):
            return self.selection.rows.filter(pl.col(PERIOD).is_in(list(self.projection.known)))
        if not self.selection.keys:
            return self.selection.rows
        return self.ranking.rows_of(self.ranking.shown.slice(place, 1))

    def _name_columns(self) -> dict[str, Column]:
        query, selection = self.query, self.selection
        named = zip(selection.groups, query.groups, strict=True)
        columns = {name: Column(header, Unit.TEXT) for name, header in named}
        if query.grain:
            columns[PERIOD] = Column(prose.capital(periods.NOUNS[query.grain][0]), Unit.TEXT)
        for at, (measure, unit) in enumerate(zip(query.measures, selection.units, strict=True)):
            title = restating.title(measure)
            if unit is Unit.TEXT and (query.versus or query.project):
                raise Needs("Uma data não pode ser comparada entre períodos, nem projetada.")
            if not (query.period and query.versus):
                columns[f"measure:{at}"] = Column(title, unit, at, 0)
                continue
            now, before = periods.name(query.period), periods.name(query.versus)
            of = f" ({title})" if len(query.measures) > 1 else ""
            columns[f"measure:{at}"] = Column(f"{title}, {now}", unit, at, 0)
            columns[f"before:{at}"] = Column(f"{title}, {before}", unit, at, 1)
            points = " em pontos" if unit is Unit.RATE else ""
            columns[f"change:{at}"] = Column(f"Variação{points}{of}", unit, at)
            columns[f"relative:{at}"] = Column(f"Variação %{of}", Unit.RATE, at)
        if query.share:
            columns[SHARE] = Column("Participação", Unit.RATE, 0, 0)
        if query.project:
            columns["low"] = Column("Mínimo da faixa", selection.units[0])
            columns["high"] = Column("Máximo da faixa", selection.units[0])
        return columns

    def _add_figures(self) -> None:
        ranking, first = self.ranking, self._columns["measure:0"]
        for name, column in self._columns.items():
            if name in ranking.overall:
                self._figure(name, column, ranking.overall[name])
        if self._whole:
            whole = totalling.totals(self._whole, self._whole.rows)["measure:0"][0]
            share = divide(ranking.overall["measure:0"], whole)
            if share is not None and not 0 <= share <= 1:
                self.report.assume(
                    "Há valores positivos e negativos: a participação não é definida."
                )
                share = None
            self._figure("whole", replace(first, label=f"{first.label}, sem os filtros"), whole)
            self._figure(SHARE, self._columns[SHARE], share)
        if self.query.having:
            self._figure(
                "groups", Column("Grupos que passam no corte", Unit.COUNT), ranking.kept.height
            )
        if ranking.is_cut and ranking.lines and totalling.is_zero_if_empty(self.query.measures[0]):
            shown = totalling.totals(self.selection, ranking.rows_of(ranking.shown))["measure:0"][0]
            self._figure(
                "shown:0", replace(first, label=f"{first.label}, só o que a tabela mostra"), shown
            )
        if self.projection and self.query.grain:
            estimate = self.projection.estimates[0]
            label = f"Projeção para {periods.label(self.query.grain, estimate.period)}"
            self._figure("projected", replace(first, label=label), estimate.value)

    def _figure(self, name: str, column: Column, value: Decimal | int | None) -> None:
        self.figures[name] = value
        at = column.measure or 0
        has_rows = (
            value is not None
            or self.selection.rows.select(self.selection.gives_to(at).any()).item()
        )
        is_ratio = name.startswith(("relative", SHARE)) or self.query.measures[at].per
        reason = "O divisor é zero." if has_rows and is_ratio else "Não há valores para calcular."
        is_date = column.unit is Unit.TEXT and value is not None
        self.report.figure(
            name, column.label, None if is_date else value, column.unit, reason=reason
        )
        if is_date:
            self.report.figures[name] = shown(value, column.unit)
            del self.report.not_defined[name]

    def _add_table(self) -> None:
        report, ranking, grain = self.report, self.ranking, self.query.grain
        report.columns(**{name: (each.label, each.unit) for name, each in self._columns.items()})
        dates = [
            n for n, c in self._columns.items() if c.unit is Unit.TEXT and c.measure is not None
        ]
        for line in ranking.lines:
            values: dict[str, Value] = {SHARE: self.figures.get(SHARE), **line}
            values |= {
                name: shown(line[name], Unit.TEXT) for name in dates if line[name] is not None
            }
            if grain:
                values[PERIOD] = ranking.period(line)
            report.line(None, **values)
        for each in self.projection.estimates if self.projection and grain else ():
            assert grain
            label = f"{periods.label(grain, each.period)} ({PROJECTED})"
            values = {PERIOD: label, "measure:0": each.value, "low": each.low, "high": each.high}
            report.line(None, **values)

    def _add_chart(self) -> None:
        query, report, ranking = self.query, self.report, self.ranking
        at = ranking.order.measure
        title, unit = restating.title(query.measures[at]), self.selection.units[at]
        if unit is Unit.TEXT:
            return
        if not self.selection.keys:
            names = ["before:0", "measure:0"] if query.versus else ["measure:0", "whole"]
            if query.versus or self._whole:
                report.chart_figures("bar", title, names)
            return
        name = f"measure:{at}"
        if query.versus:
            name = ranking.by if ranking.order.by == "relative" else f"change:{at}"
            title, unit = f"{title}: variação, {restating.timing(query)}", self._columns[name].unit
        keys = self.selection.keys
        points = [
            Point(label=" / ".join(row[k] or "" for k in keys), value=value, key=f"{key}:{name}")
            for row, key in zip(report.table, report.row_keys, strict=True)
            if (value := row[name]) is not None
        ]
        is_series = keys == [PERIOD] and query.grain not in periods.CYCLES and not ranking.by
        is_line = is_series and not query.versus and len(points) > 2
        if is_line and ranking.order.descending:
            points.reverse()
        if not is_line and len(points) > MAX_BARS:
            title = f"{title} ({MAX_BARS} de {wording.number(len(points))})"
            points = points[:MAX_BARS]
        if points:
            report.chart = Chart(
                kind="line" if is_line else "bar", title=title, unit=unit, points=points
            )
        if self.projection and report.chart:
            self._draw_trend(report.chart, self.projection)

    def _draw_trend(self, chart: Chart, projection: Projection) -> None:
        known = [line[PERIOD] for line in self.ranking.lines if line["measure:0"] is not None]
        values = [*map(projection.trend, known), *(each.value for each in projection.estimates)]
        chart.title += f", com {PROJECTED}"
        chart.line_label, chart.line_unit = "Tendência", chart.unit
        for point, value in zip(chart.points, values, strict=True):
            point.line = wording.stored(value, chart.unit)


def shown(value: Decimal | int | None, unit: Unit) -> str:
    """For people. A measure that is a date is held as its days since 1970."""
    if unit is Unit.TEXT and value is not None:
        return wording.day(periods.EPOCH + timedelta(days=int(value)))
    return wording.shown(value, unit)
