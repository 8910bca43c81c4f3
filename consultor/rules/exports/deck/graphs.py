"""A chart as PowerPoint's own, with its data in an embedded workbook."""

import io
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from openpyxl import Workbook
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.oxml.ns import qn
from pptx.util import Pt

from consultor.rules import charts
from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Chart, Unit
from consultor.rules.bpmn import lettering
from consultor.rules.bpmn.figures import FRAME
from consultor.rules.exports import workbook
from consultor.rules.exports.deck import ooxml
from consultor.rules.exports.deck.elements import Plot
from consultor.rules.palette import AMBER, GREEN, INK, RED, RULE, WHITE, Palette

Values = Sequence[float | None]
SHARE = f"{workbook.BRAZIL}0.0%"
_SUFFIXES = {Unit.RATE: "%", Unit.DAYS: '" dias"', Unit.HOURS: '" h"'}


class _Data(CategoryChartData):
    @property
    def xlsx_blob(self) -> bytes:
        """python-pptx's own writer would take a label that starts with "=" for a formula."""
        book = Workbook()
        sheet = book.worksheets[0]
        sheet.title, sheet.column_dimensions["A"].width = "Sheet1", 40
        for row, category in enumerate(self.categories, 2):
            workbook.as_text(sheet[f"A{row}"], category.label)
        for letter, series in zip("BCDEFGHIJ", self, strict=False):
            workbook.as_text(sheet[f"{letter}1"], series.name)
            sheet.column_dimensions[letter].width = 22
            for row, value in enumerate(series.values, 2):
                cell = sheet[f"{letter}{row}"]
                cell.value, cell.number_format = value, series.number_format
        output = io.BytesIO()
        book.save(output)
        return output.getvalue()


def add(shapes: Any, plot: Plot, palette: Palette) -> None:
    draw = {"bars": _bars, "columns": _pareto, "curve": _curve}[plot.shape]
    (_waterfall if plot.chart.kind == "waterfall" else draw)(shapes, plot, palette)
    for label in shapes[-1].chart.element.xpath("//c:dLbls/c:txPr/a:bodyPr"):
        label.set("wrap", "none")


def _bars(shapes: Any, plot: Plot, palette: Palette) -> None:
    chart = plot.chart
    graph = _graph(shapes, plot, XL_CHART_TYPE.BAR_CLUSTERED, {_name(chart): _values(chart)})
    [series] = graph.series
    _paint(series, palette.mark)
    _label(series, _format(chart), XL_LABEL_POSITION.OUTSIDE_END)
    for number, value in enumerate(_values(chart)):
        if value < 0:
            ooxml.paint(series.points[number].format.fill, RED)
    for point in graph.element.xpath("//c:dPt"):
        point.insert(1, *ooxml.elements('<c:invertIfNegative val="0"/>'))
    _lay_down(graph, plot, is_plain=True)


def _waterfall(shapes: Any, plot: Plot, palette: Palette) -> None:
    """Stacked bars on a clear base. A step that crosses zero has a part on each side of it."""
    chart = plot.chart
    fills = {
        "Base": "",
        "Total": palette.mark,
        "Total negativo": RED,
        "Aumento": GREEN,
        "Redução": RED,
    }
    fills |= {"Aumento abaixo de zero": GREEN, "Redução abaixo de zero": RED}
    # Two clear series carry the values, as labels just past the end of each bar.
    signs = {"Rótulo (+)": _format(chart), "Rótulo (−)": _format(chart).replace("]", "]-", 1)}
    table: dict[str, list[float | None]] = {
        name: [None] * len(chart.points) for name in (*fills, *signs)
    }
    for row, (point, span) in enumerate(zip(chart.points, charts.spans(chart), strict=True)):
        (low, high), value = sorted(span), float(point.value)
        if charts.is_step(chart, point):
            name = "Redução" if value < 0 else "Aumento"
            table["Base"][row] = round(max(low, 0) + min(high, 0), 6)
            table[name][row] = round(max(high, 0) - max(low, 0), 6) or None
            table[f"{name} abaixo de zero"][row] = round(min(low, 0) - min(high, 0), 6) or None
        else:
            table["Total negativo" if value < 0 else "Total"][row] = value
        table["Rótulo (−)" if value < 0 else "Rótulo (+)"][row] = abs(value)
    used = {name: values for name, values in table.items() if set(values) != {None}}
    graph = _graph(shapes, plot, XL_CHART_TYPE.BAR_STACKED, used)
    for series in graph.series:
        _paint(series, fills.get(series.name, ""))
        if series.name in signs:
            _label(series, signs[series.name], XL_LABEL_POSITION.INSIDE_BASE)
    _lay_down(graph, plot, is_plain=False)


def _pareto(shapes: Any, plot: Plot, palette: Palette) -> None:
    chart = plot.chart
    shares = [float(point.line or 0) for point in chart.points]
    table = {_name(chart): _values(chart), _second_name(chart): shares}
    graph = _graph(shapes, plot, XL_CHART_TYPE.COLUMN_CLUSTERED, table)
    graph.plots[0].gap_width = 60
    _hide(graph.value_axis, 0, (max(_values(chart)) or 1) / charts.COLUMNS_END * 1.08)
    _to_second_axis(graph)
    columns, line = graph.series
    _paint(columns, palette.mark)
    _label(columns, _format(chart), XL_LABEL_POSITION.OUTSIDE_END)
    _stroke(line, AMBER, 1.5, has_dots=True)
    _label(line, SHARE, XL_LABEL_POSITION.ABOVE, AMBER)
    _legend(graph)


def _curve(shapes: Any, plot: Plot, palette: Palette) -> None:
    chart, levels = plot.chart, charts.levels(plot.chart)
    table = {_name(chart): _values(chart)}
    if fitted := charts.companion(chart):
        table[_second_name(chart)] = [float(value) for value in fitted]
    graph = _graph(shapes, plot, XL_CHART_TYPE.LINE_MARKERS, table)
    _stroke(graph.series[0], palette.mark, 2.25, has_dots=len(chart.points) <= charts.MOST_DOTS)
    if fitted:
        _stroke(graph.series[1], AMBER, 1.5, has_dots=False)
        _legend(graph)
    axis = graph.value_axis
    axis.has_major_gridlines, axis.major_tick_mark = True, XL_TICK_MARK.NONE
    axis.major_gridlines.format.line.color.rgb = ooxml.rgb(RULE)
    axis.format.line.fill.background()
    axis.tick_labels.number_format = _number_format(chart.unit, levels)
    axis.tick_labels.number_format_is_linked = False
    if levels[0] == 0:
        axis.minimum_scale = 0
    every = charts.tick_every(chart, plot.box.width / plot.zoom - charts.value_width(chart))
    [last] = graph.element.xpath("//c:catAx/c:noMultiLvlLbl")
    last.addprevious(*ooxml.elements(f'<c:tickLblSkip val="{every}"/>'))


def _graph(shapes: Any, plot: Plot, kind: XL_CHART_TYPE, table: Mapping[str, Values]) -> Any:
    data: Any = _Data()  # type: ignore[no-untyped-call]
    data.categories = [charts.label(point) or " " for point in plot.chart.points]
    for number, (name, values) in enumerate(table.items()):
        is_share = number and plot.shape == "columns"
        data.add_series(name, values, SHARE if is_share else _format(plot.chart))
    shape = shapes.add_chart(kind, *ooxml.frame(plot.box), data)
    points = (charts.describe(plot.chart, each) for each in plot.chart.points[: charts.MOST_BARS])
    ooxml.describe(shape, f"{plot.chart.title}. {'; '.join(points)}.")
    graph = shape.chart
    graph.has_title = graph.has_legend = graph.plots[0].vary_by_categories = False
    graph.font.size = Pt(max(int(lettering.SIZE * plot.zoom), 1))
    graph.font.color.rgb = ooxml.rgb(INK)
    axis = graph.category_axis
    axis.tick_label_position, axis.major_tick_mark = XL_TICK_LABEL_POSITION.LOW, XL_TICK_MARK.NONE
    axis.format.line.color.rgb = ooxml.rgb(FRAME)
    axis.tick_labels.font.size = graph.font.size
    if plot.shape != "curve":
        # Level labels wrap; left to itself, a chart tilts them.
        graph.element.xpath("//c:catAx/c:txPr/a:bodyPr")[0].set("rot", "0")
    return graph


def _lay_down(graph: Any, plot: Plot, *, is_plain: bool) -> None:
    """The first bar on top, with the room that was measured for the names and the values."""
    graph.category_axis.reverse_order, graph.plots[0].gap_width = True, 60
    width = plot.box.width / plot.zoom
    names = charts.label_width(plot.chart.points, width) + charts.MARGIN + charts.GAP
    low, high = plot.reach
    sides = 2 if is_plain and low < 0 else 1
    value = charts.value_width(plot.chart) * 1.1 + 2 * charts.GAP
    spare = (high - low or 1) * value / max(width - names - sides * value, value)
    _hide(graph.value_axis, low - spare * (sides - 1), high + spare)
    share = 0.995 - names / width
    if is_plain and low == 0 and high == max(_values(plot.chart)):
        # Nothing needs a fixed scale here, so it follows the data when that is edited.
        graph.value_axis.maximum_scale, share = None, share - value / width * 0.8
    [area] = graph.element.xpath("//c:plotArea")
    for each in area.findall(qn("c:layout")):
        area.remove(each)
    area.insert(0, *ooxml.elements(
        '<c:layout><c:manualLayout><c:layoutTarget val="inner"/>'
        f'<c:xMode val="edge"/><c:yMode val="edge"/><c:x val="{names / width:.4f}"/><c:y val="0"/>'
        f'<c:w val="{share:.4f}"/><c:h val="1"/></c:manualLayout></c:layout>'
    ))  # fmt: skip


def _to_second_axis(graph: Any) -> None:
    """Makes the last series a line on its own axes. python-pptx builds one kind of plot only."""
    lowest = -charts.LINE_STARTS / (1 - charts.LINE_STARTS)
    line, *axes = ooxml.elements(
        '<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/><c:marker val="1"/>'
        '<c:axId val="3"/><c:axId val="4"/></c:lineChart>'
        '<c:catAx><c:axId val="3"/><c:scaling/><c:delete val="1"/><c:axPos val="b"/>'
        '<c:crossAx val="4"/><c:crosses val="autoZero"/></c:catAx>'
        '<c:valAx><c:axId val="4"/>'
        f'<c:scaling><c:max val="1.2"/><c:min val="{lowest:.2f}"/></c:scaling>'
        '<c:delete val="0"/><c:axPos val="r"/><c:majorTickMark val="none"/>'
        '<c:minorTickMark val="none"/><c:tickLblPos val="none"/>'
        "<c:spPr><a:ln><a:noFill/></a:ln></c:spPr>"
        '<c:crossAx val="3"/><c:crosses val="max"/><c:crossBetween val="between"/></c:valAx>'
    )
    [columns] = graph.element.xpath("//c:barChart")
    series = columns.findall(qn("c:ser"))[-1]
    line.insert(2, series)
    columns.addnext(line)
    last = graph.element.xpath("//c:valAx")[-1]
    for axis in reversed(axes):
        last.addnext(axis)


def _hide(axis: Any, low: float, high: float) -> None:
    axis.visible = axis.has_major_gridlines = False
    axis.minimum_scale, axis.maximum_scale = low, high


def _legend(graph: Any) -> None:
    graph.has_legend = True
    graph.legend.position, graph.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
    # The first series has only the chart's title for a name.
    [position] = graph.element.xpath("//c:legendPos")
    entry = '<c:legendEntry><c:idx val="0"/><c:delete val="1"/></c:legendEntry>'
    position.addnext(*ooxml.elements(entry))


def _paint(series: Any, colour: str) -> None:
    series.invert_if_negative = False
    if colour:
        ooxml.paint(series.format.fill, colour)
    else:
        series.format.fill.background()


def _stroke(series: Any, colour: str, weight: float, *, has_dots: bool) -> None:
    series.smooth = False
    series.format.line.color.rgb, series.format.line.width = ooxml.rgb(colour), Pt(weight)
    series.marker.style = XL_MARKER_STYLE.CIRCLE if has_dots else XL_MARKER_STYLE.NONE
    series.marker.size, series.marker.format.line.color.rgb = 6, ooxml.rgb(colour)
    ooxml.paint(series.marker.format.fill, WHITE)


def _label(series: Any, number_format: str, where: XL_LABEL_POSITION, colour: str = INK) -> None:
    labels = series.data_labels
    labels.show_value, labels.position = True, where
    labels.number_format, labels.number_format_is_linked = number_format, False
    labels.font.bold, labels.font.color.rgb = colour == INK, ooxml.rgb(colour)


def _name(chart: Chart) -> str:
    return lettering.clean(chart.title, 80) or "Valor"


def _second_name(chart: Chart) -> str:
    name = lettering.clean(chart.line_label, 80)
    return name if name not in ("", _name(chart)) else f"{_name(chart)} (2)"


def _values(chart: Chart) -> list[float]:
    return [float(point.value) for point in chart.points]


def _format(chart: Chart) -> str:
    return _number_format(chart.unit, [Decimal(point.value) for point in chart.points])


def _number_format(unit: Unit, values: Sequence[Decimal]) -> str:
    """With the decimal places that the page shows for these values."""
    shown = (re.search(r",(\d+)", wording.shown(value, unit)) for value in values)
    places = max((len(found[1]) for found in shown if found), default=0)
    digits = "#,##0" + (f".{'0' * places}" if places else "") + _SUFFIXES.get(unit, "")
    return (workbook.REAIS if unit is Unit.MONEY else workbook.BRAZIL) + digits
