"""A chart or a fishbone, fitted to a slide. One that is too long takes several."""

import math
from collections.abc import Sequence

from consultor.rules import charts, fishbones
from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Chart
from consultor.rules.bpmn import lettering
from consultor.rules.bpmn.diagram import Box
from consultor.rules.exports.blocks import Figure, Span
from consultor.rules.exports.deck import flow
from consultor.rules.exports.deck.elements import Element, Plot, Sketch, Verse, Words
from consultor.rules.palette import MUTED, Palette
from consultor.rules.pictures import Fishbone

# Each gives type of 12 points times itself.
ZOOMS = (1.35, 1.25, 1.15, 1.0, 0.9)
FISH_ZOOMS = (1.25, 1.1, 1.0, 0.9, 0.84)
CAPTION, MOST_COLUMNS, TALLEST_ROW = 14, 10, 84


def fit(figure: Figure, room: Box, palette: Palette) -> list[list[Element]]:
    if isinstance(figure.drawable, Fishbone):
        return [[each] for each in _sketches(figure.drawable, room, palette)]
    chart, note = figure.drawable, ""
    if chart.kind == "pareto" and len(chart.points) > MOST_COLUMNS:
        note = f" · os {MOST_COLUMNS} primeiros de {wording.number(len(chart.points))}"
        chart = chart.model_copy(update={"points": chart.points[:MOST_COLUMNS]})
    zoom = next((each for each in ZOOMS if charts.stands(chart, room.width / each)), 0)
    if not zoom and not charts.is_curve(chart) and any(each.line for each in chart.points):
        note += f" · entre parênteses: {lettering.clean(chart.line_label, 40)}"
        chart = _with_seconds_in_labels(chart)
    line = (Span(lettering.clean(figure.caption, 160), bold=True), Span(note))
    verse = next(flow.split(Verse(line, CAPTION, MUTED), room.width, room.height / 3))
    caption = Words(room._replace(height=verse.height(room.width)), [verse])
    box = Box(room.x, caption.box.bottom + 8, room.width, room.height - caption.box.height - 8)
    if zoom:
        return [[caption, Plot(box, chart, "columns", zoom)]]
    if charts.is_curve(chart):
        return [[caption, Plot(box, chart, "curve", ZOOMS[2])]]
    return [[caption, plot] for plot in _bars(chart, box)]


def is_legible(parts: Sequence[Sequence[Element]]) -> bool:
    """Whether a figure stands whole, in type that the back of a room can read."""
    match parts:
        case [[*_, Plot() as plot]]:
            is_laid_down = plot.chart.kind == "pareto" and plot.shape == "bars"
            return plot.zoom >= 1 and not is_laid_down
        case [[Sketch(box, fish)]]:
            return box.width / fish.width >= FISH_ZOOMS[3]
    return False


def _with_seconds_in_labels(chart: Chart) -> Chart:
    """Native bars have no second column."""
    points = [
        point.model_copy(update={"label": f"{charts.label(point)} ({second})", "line": None})
        if (second := charts.second(chart, point))
        else point
        for point in chart.points
    ]
    return chart.model_copy(update={"points": points})


def _bars(chart: Chart, box: Box) -> list[Plot]:
    def row(zoom: float) -> float:
        names = charts.label_width(chart.points, box.width / zoom)
        lines = max(
            len(lettering.wrap(charts.label(point), names * 0.95)) for point in chart.points
        )
        return (max(lines, 1) * lettering.LEADING + 6) * zoom

    count, reach = len(chart.points), charts.extent(charts.spans(chart))
    zoom = next((each for each in ZOOMS if row(each) * count <= box.height), 0)
    if not zoom and chart.kind == "waterfall":
        # Each step starts where the last ended, so it cannot be cut.
        zoom = box.height / count / row(1)
    zoom = zoom or 1
    each = math.ceil(count / math.ceil(count / max(int(box.height / row(zoom) + 0.01), 1)))
    height = min(box.height / each, max(TALLEST_ROW, row(zoom)))
    parts = [chart.points[first : first + each] for first in range(0, count, each)]
    return [
        Plot(
            box._replace(height=height * len(points)),
            chart.model_copy(update={"points": points}),
            "bars",
            zoom,
            reach,
        )
        for points in parts
    ]


def _sketches(fishbone: Fishbone, room: Box, palette: Palette) -> list[Sketch]:
    tries = [
        fishbones.draw(fishbone, palette, max(room.width / zoom, 640), room.height / zoom)
        for zoom in FISH_ZOOMS
    ]

    def flaws(shoal: list[fishbones.Fish]) -> tuple[int, bool, int]:
        is_small = shoal[0].width > room.width
        return len(shoal), is_small, sum(len(fish.shown.bones) for fish in shoal)

    sketches = []
    for fish in min(tries, key=flaws):
        zoom = min(room.width / fish.width, room.height / fish.height)
        width, height = fish.width * zoom, fish.height * zoom
        x, y = room.centre
        sketches.append(Sketch(Box(x - width / 2, y - height / 2, width, height), fish))
    return sketches
