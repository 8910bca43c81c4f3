"""Cuts a wide diagram into strips that stay legible on landscape A4."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

from consultor.rules.bpmn.diagram import BAND, MARGIN, Box, Diagram, Edge, Point
from consultor.rules.bpmn.figures import LINE, PAPER, Figure, Picture, Rectangle, Text, picture
from consultor.rules.bpmn.lettering import SIZE

# In points: landscape A4 less margins of 2 cm, the frame's padding and room for a heading.
PAGE = (710, 420)
SMALLEST_TYPE, LARGEST_TYPE = 7, 10
# Seeing a process whole is worth slightly smaller type.
SMALLEST_UNCUT_TYPE = 6.3

_NAMES = MARGIN + 2 * BAND
# A flow that crosses a cut points at a lettered circle, and resumes from its twin.
_RADIUS = 9
_SEAM = 2 * _RADIUS + 10
# Leaves room for an arrowhead on either side of a cut.
_CLEARANCE = 12


def scale(drawn: Picture) -> float:
    """Points on the page for each unit of the picture."""
    return min(PAGE[0] / drawn.width, PAGE[1] / drawn.height, LARGEST_TYPE / SIZE)


def cut(diagram: Diagram) -> list[Picture]:
    whole = picture(diagram)
    # Cutting does not help where the height already forces smaller type.
    widest = PAGE[0] / min(SMALLEST_TYPE / SIZE, PAGE[1] / whole.height)
    if whole.width <= max(widest, PAGE[0] * SIZE / SMALLEST_UNCUT_TYPE):
        return [whole]
    spans = list(pairwise(_cuts(diagram, widest - _NAMES - 2 * _SEAM - MARGIN)))
    crossings = [(x, y) for _, x in spans[:-1] for y in _heights_at(diagram, x)]
    letters = {point: _letter(index) for index, point in enumerate(crossings)}
    # Strips of one size print at one scale.
    width = max(right - left for left, right in spans) + _NAMES + 2 * _SEAM + MARGIN
    return [replace(_strip(diagram, *span, letters), width=width) for span in spans]


def _cuts(diagram: Diagram, room: float) -> list[float]:
    """The fewest strips, as even as they can be."""
    places = [_NAMES, *_gaps(diagram), diagram.pool.right]

    def fill(limit: float) -> list[float]:
        cuts = [places[0]]
        for place, following in pairwise(places[1:]):
            if following - cuts[-1] > limit:
                cuts.append(place)
        return [*cuts, places[-1]]

    fewest = fill(room)
    even = math.ceil((places[-1] - places[0]) / (len(fewest) - 1))
    tries = map(fill, range(even, int(room), 10))
    return next((cuts for cuts in tries if len(cuts) == len(fewest)), fewest)


def _gaps(diagram: Diagram) -> Iterator[float]:
    """Where a cut meets nothing but horizontal lines."""
    boxes = [box for shape in diagram.shapes for box in (shape.box, shape.label) if box]
    boxes += [edge.label for edge in diagram.edges if edge.label]
    boxes += [Box(x, y, 0, 0) for edge in diagram.edges for x, y in edge.points]
    reached = min(boxes).right
    for box in sorted(boxes):
        if box.x - reached >= 2 * _CLEARANCE:
            yield box.x - _CLEARANCE
        reached = max(reached, box.right)


def _heights_at(diagram: Diagram, x: float) -> list[float]:
    segments = (pair for edge in diagram.edges for pair in pairwise(edge.points))
    return sorted({a[1] for a, b in segments if min(a[0], b[0]) < x < max(a[0], b[0])})


def _letter(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _strip(diagram: Diagram, left: float, right: float, letters: dict[Point, str]) -> Picture:
    shift = _NAMES - left + (_SEAM if left > _NAMES else 0)
    end = right + shift + (_SEAM if right < diagram.pool.right else 0)

    def moved(box: Box) -> Box:
        return box._replace(x=box.x + shift)

    def kept(box: Box | None) -> Box | None:
        return moved(box) if box and left <= box.x < right else None

    def trimmed(box: Box) -> Box:
        return box._replace(width=end - box.x)

    edges: list[Edge] = []
    extra: list[Figure] = []
    for edge in diagram.edges:
        if points := _clip(edge.points, left, right):
            points = tuple((x + shift, y) for x, y in points)
            edges.append(replace(edge, points=points, label=kept(edge.label)))
    for (x, y), letter in letters.items():
        if x in (left, right):
            centre = x + shift + (_RADIUS if x == right else -_RADIUS)
            circle = Box(centre - _RADIUS, y - _RADIUS, 2 * _RADIUS, 2 * _RADIUS)
            extra += [
                Rectangle(circle, PAPER, LINE, 1, _RADIUS),
                Text(centre, y + SIZE / 3, letter),
            ]
    shapes = [shape for shape in diagram.shapes if kept(shape.box)]
    part = Diagram(
        diagram.name,
        trimmed(diagram.pool),
        tuple(replace(lane, box=trimmed(lane.box)) for lane in diagram.lanes),
        tuple(replace(shape, box=moved(shape.box), label=kept(shape.label)) for shape in shapes),
        tuple(edges),
    )
    drawn = picture(part)
    return replace(drawn, figures=(*drawn.figures, *extra))


def _clip(points: tuple[Point, ...], left: float, right: float) -> tuple[Point, ...]:
    """A route crosses a cut only along its run, so what is left of it is in one piece."""
    kept: list[Point] = []
    for a, b in pairwise(points):
        if max(a[0], b[0]) > left and min(a[0], b[0]) < right:
            kept[-1:] = [(min(max(x, left), right), y) for x, y in (a, b)]
    return tuple(kept)
