"""A result's chart as one picture, which the page, the PDF and the DOCX all draw."""

from dataclasses import dataclass
from decimal import Decimal

from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Chart, Point
from consultor.rules.bpmn import lettering
from consultor.rules.bpmn.diagram import Box
from consultor.rules.bpmn.figures import FRAME, PAPER, Figure, Line, Picture, Rectangle, Text

WIDTH, MARGIN, ROW, BAR, GAP = 640, 12, 28, 18, 10
LONGEST_LABEL, LONGEST_VALUE = 190, 130
# A longer series of bars is cut. The table under the chart has them all.
MOST_BARS = 20
PLOT_HEIGHT, MOST_TICKS, MOST_DOTS = 200, 5, 60
BLUE, RED, GREEN, AMBER = "#2b5f9e", "#b4403a", "#2f7d57", "#a16207"


@dataclass(frozen=True)
class Spot:
    """The part of the picture that stands for one point."""

    box: Box
    key: str
    description: str


@dataclass(frozen=True)
class Drawing:
    picture: Picture
    spots: tuple[Spot, ...]

    @property
    def description(self) -> str:
        shown = (spot.description for spot in self.spots[:MOST_BARS])
        return f"{self.picture.title}. {'; '.join(shown)}."


def draw(chart: Chart) -> Drawing:
    return _curve(chart) if chart.kind == "line" and len(chart.points) > 1 else _bars(chart)


def _bars(chart: Chart) -> Drawing:
    """Bars lie down, so that long names stay legible and each has its value beside it."""
    points, spans = chart.points[:MOST_BARS], _spans(chart)[:MOST_BARS]
    labels = [_fit(point.label, LONGEST_LABEL) for point in points]
    values = [_fit(wording.shown(point.value, chart.unit), LONGEST_VALUE) for point in points]
    seconds = [_fit(_second(chart, point), LONGEST_VALUE) for point in points]
    heading = _fit(chart.line_label, LONGEST_VALUE) if any(seconds) else ""
    left = MARGIN + _widest(labels) + GAP
    value_edge = WIDTH - MARGIN - (_widest([heading, *seconds]) + 2 * GAP if any(seconds) else 0)
    room = value_edge - _widest(values) - GAP - left
    ends = [0.0, *(end for span in spans for end in span)]
    low, extent = min(ends), max(ends) - min(ends) or 1

    def x(value: float) -> float:
        return left + room * (value - low) / extent

    top = MARGIN + (ROW - 8 if heading else 0)
    figures: list[Figure] = [_right(WIDTH - MARGIN, MARGIN + 10, heading)] if heading else []
    spots = []
    for number, (point, (start, end)) in enumerate(zip(points, spans, strict=True)):
        y, colour = top + number * ROW, _colour(chart, point, end - start)
        bar = (x(min(start, end)), y + (ROW - BAR) / 2, abs(x(end) - x(start)), BAR)
        if start != end:
            figures.append(Rectangle(_box(*bar), colour, colour, 0.5))
        figures += [
            _right(left - GAP, y + 18, labels[number]),
            _right(value_edge, y + 18, values[number]),
            _right(WIDTH - MARGIN, y + 18, seconds[number]),
        ]
        spots.append(Spot(_box(0, y, WIDTH, ROW), point.key, describe(chart, point)))
    bottom = top + len(points) * ROW
    figures.append(Line(((round(x(0)), top), (round(x(0)), bottom)), FRAME, 1))
    if len(chart.points) > len(points):
        bottom += ROW
        note = f"Os {len(points)} primeiros de {wording.number(len(chart.points))}"
        figures.append(Text(WIDTH / 2, bottom - 8, note))
    return Drawing(Picture(chart.title, WIDTH, bottom + MARGIN, tuple(figures)), tuple(spots))


def _curve(chart: Chart) -> Drawing:
    points = chart.points
    values = [Decimal(point.value) for point in points]
    is_fitted = chart.line_unit in (None, chart.unit) and all(point.line for point in points)
    fitted = [Decimal(point.line or 0) for point in points] if is_fitted else []
    low, high = min(Decimal(0), *values, *fitted), max(Decimal(0), *values, *fitted)
    levels = {
        level: _fit(wording.shown(level, chart.unit), LONGEST_VALUE)
        for level in (low, (low + high) / 2, high)
    }
    left, top = MARGIN + _widest(list(levels.values())) + GAP, MARGIN + (ROW if fitted else 6)
    step = (WIDTH - MARGIN - left) / len(points)

    def at(number: float, value: Decimal) -> tuple[int, int]:
        share = float((high - value) / (high - low or 1))
        return round(left + step * (number + 0.5)), round(top + PLOT_HEIGHT * share)

    figures: list[Figure] = []
    for level in {*levels, Decimal(0)} if low < 0 < high else levels:
        start, end = at(-0.5, level), at(len(points) - 0.5, level)
        figures.append(Line((start, end), FRAME, 0.4 if level else 1.2))
        figures.append(_right(left - GAP, start[1] + 4, levels.get(level, "")))
    if fitted:
        name = _fit(chart.line_label, LONGEST_LABEL)
        key = round(WIDTH - MARGIN - lettering.width(name) - 6)
        figures += [
            Line(tuple(at(*pair) for pair in enumerate(fitted)), AMBER, 1.5),
            Line(((key - 20, MARGIN + 6), (key, MARGIN + 6)), AMBER, 1.5),
            _right(WIDTH - MARGIN, MARGIN + 10, name),
        ]
    figures.append(Line(tuple(at(*pair) for pair in enumerate(values)), BLUE, 2))
    every, spots = -(-len(points) // MOST_TICKS), []
    for number, point in enumerate(points):
        x, y = at(number, values[number])
        if len(points) <= MOST_DOTS:
            figures.append(Rectangle(Box(x - 3, y - 3, 6, 6), PAPER, BLUE, 1.5, 3))
            column = _box(x - step / 2, top, step, PLOT_HEIGHT)
            spots.append(Spot(column, point.key, describe(chart, point)))
        if number % every == 0:
            label = _fit(point.label, step * every - GAP)
            middle = min(x, WIDTH - lettering.width(label) / 2 - 2)
            figures.append(Text(middle, top + PLOT_HEIGHT + 20, label))
    height = top + PLOT_HEIGHT + ROW + MARGIN
    return Drawing(Picture(chart.title, WIDTH, height, tuple(figures)), tuple(spots))


def _spans(chart: Chart) -> list[tuple[float, float]]:
    """Where each bar starts and ends."""
    spans, level = [], 0.0
    for point in chart.points:
        start = level if _is_step(chart, point) else 0.0
        level = start + float(point.value)
        spans.append((start, level))
    return spans


def _is_step(chart: Chart, point: Point) -> bool:
    return chart.kind == "waterfall" and not {point.key, point.label} & set(chart.totals)


def _colour(chart: Chart, point: Point, change: float) -> str:
    return RED if change < 0 else GREEN if _is_step(chart, point) else BLUE


def _second(chart: Chart, point: Point) -> str:
    return "" if point.line is None else wording.shown(point.line, chart.line_unit or chart.unit)


def describe(chart: Chart, point: Point) -> str:
    return f"{point.label}: {wording.shown(point.value, chart.unit)}"


def _fit(text: str, room: float) -> str:
    text = lettering.clean(text, 80)
    while len(text) > 1 and lettering.width(text) > room:
        text = f"{text[:-2].rstrip()}…"
    return text


def _widest(texts: list[str]) -> float:
    return max(map(lettering.width, texts), default=0)


def _right(edge: float, y: float, text: str) -> Text:
    return Text(edge - lettering.width(text) / 2, y, text)


def _box(x: float, y: float, width: float, height: float) -> Box:
    return Box(round(x), round(y), max(round(width), 1), round(height))
