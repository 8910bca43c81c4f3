"""Laying boxes out from top to bottom, with each fork's ways side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Shown = TypeVar("Shown")

# In the SVG's units, which are pixels when there is room.
WIDTH, HEIGHT = 148, 60
ACROSS, DOWN = 12, 24
# Below a fork, for the names of its ways.
FORK_DOWN = 44
MARGIN = 4


@dataclass(frozen=True)
class Item(Generic[Shown]):
    shown: Shown
    # Each way's name, and its items.
    ways: Sequence[tuple[str, Sequence["Item[Shown]"]]] = ()
    is_last: bool = False


@dataclass
class Drawing(Generic[Shown]):
    width: int = 0
    height: int = 0
    # By their top left corners.
    boxes: list[tuple[int, int, Shown]] = field(default_factory=list)
    # Each is a path, and whether it ends at a box.
    lines: list[tuple[str, bool]] = field(default_factory=list)
    names: list[tuple[int, int, str]] = field(default_factory=list)
    # The point below the last box, unless every way has ended before it.
    end: tuple[int, int] | None = None


def draw(items: Sequence[Item[Shown]]) -> Drawing[Shown]:
    drawing = Drawing[Shown](_width(items) + 2 * MARGIN)
    x = drawing.width // 2
    y, goes_on = _column(drawing, items, x, MARGIN, is_led=False)
    if goes_on:
        drawing.lines.append((f"M{x} {y}v{DOWN}", True))
        drawing.end = (x, y + DOWN)
    drawing.height = y + 2 * DOWN
    return drawing


def _width(items: Sequence[Item[Shown]]) -> int:
    return max([WIDTH, *map(_spread, items)])


def _spread(item: Item[Shown]) -> int:
    return sum(_width(way) + ACROSS for _, way in item.ways) - ACROSS


def _column(
    drawing: Drawing[Shown], items: Sequence[Item[Shown]], x: int, y: int, *, is_led: bool
) -> tuple[int, bool]:
    """Draws down from a point. Returns where it ends, and whether a conversation gets there."""
    for item in items:
        if is_led:
            drawing.lines.append((f"M{x} {y}v{DOWN}", True))
        y += DOWN if drawing.boxes else 0
        drawing.boxes.append((x - WIDTH // 2, y, item.shown))
        y, is_led = y + HEIGHT, not item.is_last
        if item.ways:
            y, is_led = _fork(drawing, item, x, y)
    return y, is_led


def _fork(drawing: Drawing[Shown], item: Item[Shown], x: int, y: int) -> tuple[int, bool]:
    left, top = x - _spread(item) // 2, y + FORK_DOWN - DOWN
    ends = []
    for name, way in item.ways:
        middle = left + _width(way) // 2
        drawing.lines.append((f"M{x} {y}v{DOWN // 2}H{middle}V{top}", False))
        drawing.names.append((middle + 6, top + DOWN // 3, name))
        ends.append((middle, *_column(drawing, way, middle, top, is_led=True)))
        left += _width(way) + ACROSS
    bottom = max(top + DOWN, *(end for _, end, _ in ends)) + DOWN // 2
    onward = [f"M{middle} {end}V{bottom}H{x}" for middle, end, goes_on in ends if goes_on]
    drawing.lines += [(path, False) for path in onward]
    return bottom, bool(onward)
