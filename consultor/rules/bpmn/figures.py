"""How a diagram looks, as the few primitives that SVG, PDF and PNG all draw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from consultor.rules.bpmn.diagram import BAND, MARGIN, Box, Diagram, Kind, Point, Shape
from consultor.rules.bpmn.lettering import LEADING, PADDING, SIZE, wrap
from consultor.rules.palette import INK, WHITE

PAPER = WHITE
LINE = "#475569"
FRAME = "#94a3b8"
BAND_FILL = "#e8edf3"
LANE_FILLS = (PAPER, "#f8fafc")
# Fill, stroke and the stroke's weight.
STYLES = {
    Kind.START: ("#dcfce7", "#15803d", 1.5),
    Kind.TASK: ("#eff6ff", "#1e4e8c", 1.5),
    Kind.GATEWAY: ("#fef3c7", "#a16207", 1.5),
    Kind.END: ("#fee2e2", "#b91c1c", 3.5),
}
ARROW_LENGTH, ARROW_HALF_WIDTH = 9, 4

Anchor = Literal["start", "middle", "end"]
# How much of a line lies before the point that places it.
BEFORE = {"start": 0.0, "middle": 0.5, "end": 1.0}


@dataclass(frozen=True)
class Rectangle:
    """A square whose radius is half its side is a circle."""

    box: Box
    fill: str
    stroke: str
    weight: float = 1
    radius: float = 0


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    fill: str
    stroke: str
    weight: float = 1


@dataclass(frozen=True)
class Line:
    points: tuple[Point, ...]
    stroke: str = LINE
    weight: float = 1.3


@dataclass(frozen=True)
class Text:
    """One line, placed by a point of its baseline."""

    x: float
    y: float
    text: str
    reads_upwards: bool = False
    anchor: Anchor = "middle"
    bold: bool = False
    colour: str = INK


Figure = Rectangle | Polygon | Line | Text


@dataclass(frozen=True)
class Picture:
    title: str
    width: float
    height: float
    figures: tuple[Figure, ...]


def picture(diagram: Diagram) -> Picture:
    figures = list(_frame(diagram))
    for edge in diagram.edges:
        figures += _arrow(edge.points)
        if edge.label:
            figures += _paragraph(edge.name, edge.label, edge.label.width)
    for shape in diagram.shapes:
        figures += _shape(shape)
    pool = diagram.pool
    return Picture(diagram.name, pool.right + MARGIN, pool.bottom + MARGIN, tuple(figures))


def _frame(diagram: Diagram) -> Iterator[Figure]:
    for index, lane in enumerate(diagram.lanes):
        yield Rectangle(lane.box, LANE_FILLS[index % 2], FRAME)
        yield from _band(lane.name, lane.box)
    yield from _band(diagram.name, diagram.pool)


def _band(name: str, area: Box) -> Iterator[Figure]:
    band = area._replace(width=BAND)
    yield Rectangle(band, BAND_FILL, FRAME)
    x, y = band.centre
    for line, offset in _lines(name, band.height - 2 * PADDING):
        yield Text(x + offset, y, line, reads_upwards=True)


def _shape(shape: Shape) -> Iterator[Figure]:
    box, (x, y) = shape.box, shape.box.centre
    fill, stroke, weight = STYLES[shape.kind]
    if shape.kind is Kind.TASK:
        yield Rectangle(box, fill, stroke, weight, radius=8)
        yield from _paragraph(shape.name, box, box.width - 2 * PADDING)
    elif shape.kind is Kind.GATEWAY:
        yield Polygon(
            ((x, box.y), (box.right, y), (x, box.bottom), (box.x, y)), fill, stroke, weight
        )
        for arm in (-6, 6):
            yield Line(((x - 6, y - arm), (x + 6, y + arm)), stroke, 2.5)
    else:
        yield Rectangle(box, fill, stroke, weight, radius=box.width / 2)
    if shape.label:
        yield from _paragraph(shape.name, shape.label, shape.label.width)


def _arrow(points: tuple[Point, ...]) -> Iterator[Figure]:
    (from_x, from_y), (x, y) = points[-2:]
    dx, dy = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
    base_x, base_y = x - dx * ARROW_LENGTH, y - dy * ARROW_LENGTH
    across_x, across_y = dy * ARROW_HALF_WIDTH, dx * ARROW_HALF_WIDTH
    wings = (base_x + across_x, base_y + across_y), (base_x - across_x, base_y - across_y)
    yield Line((*points[:-1], (base_x, base_y)))
    yield Polygon(((x, y), *wings), LINE, LINE, 0.5)


def _paragraph(text: str, box: Box, room: float) -> Iterator[Figure]:
    x, y = box.centre
    for line, offset in _lines(text, room):
        yield Text(x, y + offset, line)


def _lines(text: str, room: float) -> Iterator[tuple[str, float]]:
    """Each line, and how far its baseline is from the middle of the paragraph."""
    lines = wrap(text, room)
    for index, line in enumerate(lines):
        yield line, (index - (len(lines) - 1) / 2) * LEADING + SIZE / 3
