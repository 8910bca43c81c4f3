"""A chart as one picture, which the page, the PDFs and the DOCX all draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Chart, Point
from consultor.rules.bpmn import lettering
from consultor.rules.bpmn.diagram import Box
from consultor.rules.bpmn.figures import (
    FRAME,
    PAPER,
    Anchor,
    Figure,
    Line,
    Picture,
    Rectangle,
    Text,
)
from consultor.rules.bpmn.lettering import LEADING
from consultor.rules.palette import AMBER, GREEN, MUTED, RED, Palette

WIDTH, MARGIN, ROW, BAR, GAP = 640, 12, 28, 18, 10
LONGEST_VALUE = 130
# In characters. A longer label ends in an ellipsis.
LONGEST_LABEL = 200
# A longer series of bars is cut, and says so.
MOST_BARS = 20
HEIGHT, MOST_DOTS = 260, 60
# The room for one label of a curve, and the most lines under a column.
TICK, COLUMN_LINES = 90, 3
# The parts of a Pareto's height at which its tallest column ends, and its line would be at 0%.
COLUMNS_END, LINE_STARTS = 0.55, 0.6

Span = tuple[float, float]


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


def draw(chart: Chart, palette: Palette, width: float = WIDTH) -> Drawing:
    if is_curve(chart):
        return curve(chart, palette, width, HEIGHT)
    if stands(chart, width):
        return columns(chart, palette, width, HEIGHT + 40)
    return bars(chart, palette, width)


def is_curve(chart: Chart) -> bool:
    return chart.kind == "line" and len(chart.points) > 1


def stands(chart: Chart, width: float) -> bool:
    """Whether it is a Pareto whose names and values fit over and under its columns."""
    if chart.kind != "pareto" or len(chart.points) < 2:
        return False
    room = (width - 2 * MARGIN) / len(chart.points) - 4
    return all(
        point.line is not None
        and 0 <= float(point.line) <= 1
        and float(point.value) >= 0
        and _widest([_value(chart, point), *label(point).split()]) <= room
        and len(lettering.wrap(label(point), room)) <= COLUMN_LINES
        for point in chart.points
    )


def bars(
    chart: Chart, palette: Palette, width: float, height: float = 0, reach: Span | None = None
) -> Drawing:
    """Bars lie down, each with its value. They share `height` if it is given, on `reach`'s scale.

    Without it, names too long to stand beside their bars stand over them.
    """
    points = chart.points if height else chart.points[:MOST_BARS]
    values = [_value(chart, point) for point in points]
    seconds = [_fit(second(chart, point), LONGEST_VALUE) for point in points]
    heading = _fit(chart.line_label, LONGEST_VALUE) if any(seconds) else ""
    names = label_width(points, width)
    most_lines = 2 if width >= WIDTH else 1
    is_over = not height and (
        names + _widest(values) + _widest(seconds) > width * (0.8 if width >= WIDTH else 0.55)
        or any(len(lettering.wrap(label(point), names)) > most_lines for point in points)
    )
    left = MARGIN + (0 if is_over else names + GAP)
    room = width - MARGIN - left - _widest(values) - GAP
    room -= _widest(seconds) + 2 * GAP if any(seconds) else 0
    low, high = reach or extent(spans(chart)[: len(points)])

    def x(value: float) -> float:
        return left + max(room, 1) * (value - low) / (high - low or 1)

    y: float = 0 if height else MARGIN + (ROW - 8 if heading else 0)
    figures: list[Figure] = [Text(width - MARGIN, MARGIN + 10, heading, anchor="end", colour=MUTED)]
    spots = []
    for number, (point, (start, end)) in enumerate(zip(points, spans(chart), strict=False)):
        lines = lettering.wrap(label(point), width - 2 * MARGIN if is_over else names)
        text, top = len(lines) * LEADING, y
        if is_over:
            figures += _lines(lines, left, y + 4, anchor="start")
            y, row = y + text + 2, float(ROW)
        else:
            row = height / len(points) if height else max(ROW, text + GAP)
            figures += _lines(lines, left - GAP, y + (row - text) / 2, anchor="end")
        thick = row * 0.62 if height else BAR
        colour, middle = bar_colour(chart, point, palette), y + row / 2
        if start != end:
            bar = _box(x(min(start, end)), middle - thick / 2, abs(x(end) - x(start)), thick)
            figures.append(Rectangle(bar, colour, colour, 0.5))
        figures += [
            Line(((round(x(0)), y), (round(x(0)), y + row)), FRAME, 1),
            Text(x(max(start, end, 0)) + 6, middle + 4, values[number], anchor="start", bold=True),
            Text(width - MARGIN, middle + 4, seconds[number], anchor="end", colour=MUTED),
        ]
        y += row
        spots.append(Spot(_box(0, top, width, y - top), point.key, describe(chart, point)))
    if len(chart.points) > len(points):
        y += ROW
        note = f"Os {len(points)} primeiros de {wording.number(len(chart.points))}"
        figures.append(Text(width / 2, y - 8, note, colour=MUTED))
    return _drawing(chart, width, height or y + MARGIN, figures, spots)


def columns(chart: Chart, palette: Palette, width: float, height: float) -> Drawing:
    """A Pareto. Its line runs above the columns, so that no two labels meet."""
    step = (width - 2 * MARGIN) / len(chart.points)
    names = [lettering.wrap(label(point), step - 4) for point in chart.points]
    floor = height - max(map(len, names)) * LEADING - MARGIN
    plot, tallest = floor - ROW - LEADING, extent(spans(chart))[1] or 1
    figures = _legend(chart.line_label, width)
    spots, course = [], []
    for number, point in enumerate(chart.points):
        x = MARGIN + step * (number + 0.5)
        rise = plot * COLUMNS_END * float(point.value) / tallest
        y = floor - plot * (LINE_STARTS + (1 - LINE_STARTS) * float(point.line or 0))
        course.append((round(x), round(y)))
        column = _box(x - step * 0.31, floor - rise, step * 0.62, rise)
        figures += [
            Rectangle(column, palette.mark, palette.mark, 0.5),
            Text(x, floor - rise - 5, _value(chart, point), bold=True),
            Rectangle(_box(x - 3, y - 3, 6, 6), AMBER, AMBER, 1, 3),
            Text(x, y - 9, second(chart, point), colour=AMBER),
            *_lines(names[number], x, floor + 5, anchor="middle"),
        ]
        area = _box(x - step / 2, ROW, step, height - ROW)
        spots.append(Spot(area, point.key, describe(chart, point)))
    figures.append(Line(tuple(course), AMBER, 1.5))
    figures.append(Line(((MARGIN, floor), (width - MARGIN, floor)), FRAME, 1))
    return _drawing(chart, width, height, figures, spots)


def curve(chart: Chart, palette: Palette, width: float, height: float) -> Drawing:
    points, fitted = chart.points, companion(chart)
    values, marks = [Decimal(point.value) for point in points], levels(chart)
    names = [_fit(wording.shown(level, chart.unit), LONGEST_VALUE) for level in marks]
    left, top = MARGIN + _widest(names) + GAP, MARGIN + (ROW if fitted else 6)
    step, plot = (width - MARGIN - left) / len(points), height - top - ROW - MARGIN

    def at(number: float, value: Decimal) -> tuple[int, int]:
        share = float((marks[-1] - value) / (marks[-1] - marks[0]))
        return round(left + step * (number + 0.5)), round(top + plot * share)

    figures: list[Figure] = []
    for level, name in zip(marks, names, strict=True):
        start, end = at(-0.5, level), at(len(points) - 0.5, level)
        figures.append(Line((start, end), FRAME, 0.4 if level else 1.2))
        figures.append(Text(left - GAP, start[1] + 4, name, anchor="end"))
    if fitted:
        figures.append(Line(tuple(at(*pair) for pair in enumerate(fitted)), AMBER, 1.5))
        figures += _legend(chart.line_label, width)
    figures.append(Line(tuple(at(*pair) for pair in enumerate(values)), palette.mark, 2))
    every, spots = tick_every(chart, width - left), []
    for number, point in enumerate(points):
        x, y = at(number, values[number])
        if len(points) <= MOST_DOTS:
            figures.append(Rectangle(Box(x - 3, y - 3, 6, 6), PAPER, palette.mark, 1.5, 3))
            spots.append(
                Spot(_box(x - step / 2, top, step, plot), point.key, describe(chart, point))
            )
        name = _fit(point.label, step * every - GAP) if number % every == 0 else ""
        if x + lettering.width(name) / 2 < width:
            figures.append(Text(x, top + plot + 20, name))
    return _drawing(chart, width, height, figures, spots)


def levels(chart: Chart) -> list[Decimal]:
    """Round and evenly spaced values that hold a curve, and zero."""
    values = [Decimal(0), *(Decimal(point.value) for point in chart.points), *companion(chart)]
    least = (max(values) - min(values) or Decimal(5)) / 5
    steps = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    step = next(each for each in steps if each >= least)
    first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
    return [step * number for number in range(first, max(last, first + 1) + 1)]


def companion(chart: Chart) -> list[Decimal]:
    """A curve's second series, if it can share the first one's axis."""
    is_whole = chart.line_unit in (None, chart.unit) and all(each.line for each in chart.points)
    return [Decimal(point.line or 0) for point in chart.points] if is_whole else []


def tick_every(chart: Chart, width: float) -> int:
    room = min(_widest([label(point) for point in chart.points]) + 2 * GAP, TICK + 2 * GAP)
    return math.ceil(len(chart.points) * room / width)


def spans(chart: Chart) -> list[Span]:
    """Where each bar starts and ends."""
    found, level = [], 0.0
    for point in chart.points:
        start = level if is_step(chart, point) else 0.0
        level = start + float(point.value)
        found.append((start, level))
    return found


def extent(some: Sequence[Span]) -> Span:
    ends = [0.0, *(end for span in some for end in span)]
    return min(ends), max(ends)


def is_step(chart: Chart, point: Point) -> bool:
    return chart.kind == "waterfall" and not {point.key, point.label} & set(chart.totals)


def bar_colour(chart: Chart, point: Point, palette: Palette) -> str:
    return RED if float(point.value) < 0 else GREEN if is_step(chart, point) else palette.mark


def label(point: Point) -> str:
    return lettering.clean(point.label, LONGEST_LABEL)


def label_width(points: Sequence[Point], width: float) -> float:
    """The room for the names beside lying bars."""
    return min(_widest([label(point) for point in points]) + 1, width * 0.48)


def second(chart: Chart, point: Point) -> str:
    return "" if point.line is None else wording.shown(point.line, chart.line_unit or chart.unit)


def describe(chart: Chart, point: Point) -> str:
    return f"{point.label}: {wording.shown(point.value, chart.unit)}"


def value_width(chart: Chart) -> float:
    return _widest([_value(chart, point) for point in chart.points])


def _value(chart: Chart, point: Point) -> str:
    return _fit(wording.shown(point.value, chart.unit), LONGEST_VALUE)


def _drawing(
    chart: Chart, width: float, height: float, figures: list[Figure], spots: list[Spot]
) -> Drawing:
    drawn = tuple(each for each in figures if not isinstance(each, Text) or each.text)
    title = lettering.clean(chart.title, LONGEST_LABEL)
    return Drawing(Picture(title, width, height, drawn), tuple(spots))


def _legend(name: str, width: float) -> list[Figure]:
    name = _fit(name, width / 2)
    key = round(width - MARGIN - lettering.width(name) - 6)
    return [Line(((key - 20, 8), (key, 8)), AMBER, 1.5), Text(key + 6, 12, name, anchor="start")]


def _lines(lines: Sequence[str], x: float, top: float, anchor: Anchor) -> list[Text]:
    return [Text(x, top + 11 + n * LEADING, line, anchor=anchor) for n, line in enumerate(lines)]


def _fit(text: str, room: float) -> str:
    text = lettering.clean(text, 80)
    while len(text) > 1 and lettering.width(text) > room:
        text = f"{text[:-2].rstrip()}…"
    return text


def _widest(texts: Sequence[str]) -> float:
    return max(map(lettering.width, texts), default=0)


def _box(x: float, y: float, width: float, height: float) -> Box:
    return Box(round(x), round(y), max(round(width), 1), round(height))
