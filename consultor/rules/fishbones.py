"""An Ishikawa diagram: a spine, the effect at its head, and a slanted bone for each category."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from consultor.rules.bpmn import lettering
from consultor.rules.bpmn.diagram import Box
from consultor.rules.bpmn.figures import (
    BEFORE,
    FRAME,
    Anchor,
    Figure,
    Line,
    Picture,
    Polygon,
    Rectangle,
    Text,
)
from consultor.rules.bpmn.lettering import LEADING, SIZE
from consultor.rules.palette import INK, WHITE, Palette
from consultor.rules.pictures import Bone, Fishbone

# In characters. A longer text ends in an ellipsis.
LONGEST_CAUSE, LONGEST_EFFECT, LONGEST_CATEGORY = 240, 200, 60
MARGIN, PADDING, RIB_GAP, TAIL, ARROW = 6, 8, 12, 24, 14
MOST_COLUMNS, SHORTEST_BONE, STEEPEST = 3, 90, 0.55
# Narrower than this, the fish stands upright.
NARROWEST = 480
# What the slant of two neighbouring bones takes from the text between them.
CLEARANCE, SLACK = 18, 24


@dataclass(frozen=True)
class Label:
    """Wrapped text, in the middle of its box's height. One with a fill is a plate."""

    box: Box
    text: str
    lines: Sequence[str]
    anchor: Anchor = "middle"
    fill: str = ""
    colour: str = INK

    def figures(self) -> Iterator[Figure]:
        if self.fill:
            yield Rectangle(self.box, self.fill, self.fill, 0.5, 5)
        x = self.box.x + self.box.width * BEFORE[self.anchor]
        first = self.box.centre[1] - (len(self.lines) - 1) * LEADING / 2 + SIZE / 3
        for number, line in enumerate(self.lines):
            y = first + number * LEADING
            yield Text(x, y, line, anchor=self.anchor, bold=bool(self.fill), colour=self.colour)


Part = Line | Polygon | Label


@dataclass(frozen=True)
class Fish:
    shown: Fishbone
    width: float
    height: float
    parts: Sequence[Part]

    @property
    def picture(self) -> Picture:
        nested = (part.figures() if isinstance(part, Label) else [part] for part in self.parts)
        figures = tuple(figure for each in nested for figure in each)
        return Picture(self.shown.title, self.width, self.height, figures)

    @property
    def description(self) -> str:
        bones = (f"{bone.category}: {'; '.join(bone.causes)}." for bone in self.shown.bones)
        return " ".join([f"Efeito: {self.shown.title}.", *bones])


def draw(fishbone: Fishbone, palette: Palette, width: float, tallest: float) -> list[Fish]:
    """Causes that do not fit one fish go on to another, with the same head."""
    title = lettering.clean(fishbone.title, LONGEST_EFFECT)
    bones = [
        Bone(
            category=lettering.clean(bone.category, LONGEST_CATEGORY),
            causes=[text for c in bone.causes if (text := lettering.clean(c, LONGEST_CAUSE))],
        )
        for bone in fishbone.bones
    ]
    if width < NARROWEST:
        return [_upright(Fishbone(title=title, bones=bones), palette, width)]
    for columns in range(1, MOST_COLUMNS + 1):
        pitch = _pitch(width, columns)
        parts = [part for bone in bones for part in _cut(bone, pitch, tallest / 2 - MARGIN)]
        if len(parts) <= 2 * columns:
            break
    each = math.ceil(len(parts) / math.ceil(len(parts) / (2 * columns))) if parts else 1
    shoal = [parts[first : first + each] for first in range(0, len(parts) or 1, each)]
    return [_lying(Fishbone(title=title, bones=some), palette, width) for some in shoal]


def _head_width(width: float) -> int:
    return round(width * 0.19)


def _run(width: float) -> int:
    """How far a bone may lean back."""
    return round(width * 0.07)


def _pitch(width: float, columns: int) -> float:
    return (width - _head_width(width) - _run(width) - ARROW - 3 * MARGIN) / columns


def _cut(bone: Bone, pitch: float, room: float) -> Iterator[Bone]:
    more = f"{bone.category} (cont.)"
    room -= _category(more, pitch, Palette()).box.height + RIB_GAP
    part, used = Bone(category=bone.category, causes=[]), 0.0
    for cause in bone.causes:
        height = _cause(cause, pitch - CLEARANCE - SLACK).box.height + RIB_GAP
        if part.causes and used + height > room:
            yield part
            part, used = Bone(category=more, causes=[]), 0.0
        part.causes.append(cause)
        used += height
    yield part


def _lying(fishbone: Fishbone, palette: Palette, width: float) -> Fish:
    pitch = _pitch(width, math.ceil(len(fishbone.bones) / 2) or 1)
    head = _plate(fishbone.title, _head_width(width), palette.brand, palette.on_brand, 14)
    names = [_category(bone.category, pitch, palette) for bone in fishbone.bones]
    ribs = [[_cause(c, pitch - CLEARANCE - SLACK) for c in bone.causes] for bone in fishbone.bones]
    needs = [sum(cause.box.height + RIB_GAP for cause in each) + RIB_GAP for each in ribs]
    clear = head.box.height / 2 + MARGIN
    # Above the spine, then below it.
    lengths = [max(SHORTEST_BONE, clear, *needs[side::2]) for side in (0, 1)]
    extents = [
        max((lengths[side] + name.box.height for name in names[side::2]), default=clear)
        for side in (0, 1)
    ]
    slant = min(
        STEEPEST,
        _run(width) / max(lengths),
        *((pitch - CLEARANCE - c.box.width) / c.box.height for each in ribs for c in each),
    )
    spine, neck = MARGIN + extents[0], width - MARGIN - head.box.width
    parts: list[Part] = []
    for number, (name, causes) in enumerate(zip(names, ribs, strict=True)):
        root = MARGIN + _run(width) + pitch * (number // 2 + 1)
        length, way = lengths[number % 2], 1 if number % 2 else -1
        tip = (root - slant * length, spine + way * length)
        spare = (length - needs[number]) / (len(causes) + 1)
        y = min(spine, tip[1]) + RIB_GAP / 2
        for cause in causes:
            top = y + spare + RIB_GAP / 2 - 2
            y = top + cause.box.height + 2
            right = root - slant * max(abs(top - spine), abs(y - spine)) - PADDING
            left = right - cause.box.width
            parts.append(Line(((left, y), (root - slant * abs(y - spine), y)), FRAME, 1))
            parts.append(_at(cause, left, top))
            y += RIB_GAP / 2
        parts.append(Line(((root, spine), tip), palette.mark, 2))
        name_top = tip[1] if way > 0 else tip[1] - name.box.height
        parts.append(_at(name, tip[0] - name.box.width / 2, name_top))
    fin = ((MARGIN, spine - 12), (MARGIN + TAIL, spine), (MARGIN, spine + 12))
    nose = ((neck - ARROW, spine - 8), (neck, spine), (neck - ARROW, spine + 8))
    parts += [
        Line(((MARGIN + 2, spine), (neck - ARROW, spine)), palette.mark, 4),
        *(Polygon(points, palette.mark, palette.mark) for points in (fin, nose)),
        _at(head, neck, spine - head.box.height / 2),
    ]
    return Fish(fishbone, width, math.ceil(spine + extents[1] + MARGIN), parts)


def _upright(fishbone: Fishbone, palette: Palette, width: float) -> Fish:
    """For a phone: the head on top, and every bone on one side of the spine."""
    spine, run = 20, 44
    room = width - spine - run - 2 * PADDING - MARGIN
    head = _plate(fishbone.title, width - 2 * MARGIN, palette.brand, palette.on_brand, 10)
    neck = MARGIN + head.box.height
    parts: list[Part] = [_at(head, MARGIN, MARGIN)]
    y = neck + ARROW + MARGIN
    for bone in fishbone.bones:
        name = _category(bone.category, room, palette)
        causes = [replace(_cause(cause, room), anchor="start") for cause in bone.causes]
        root, y = y, y + name.box.height
        length = name.box.height + sum(cause.box.height + RIB_GAP for cause in causes)
        parts.append(_at(name, spine + run + PADDING, root))
        for cause in causes:
            parts.append(_at(cause, spine + run + PADDING, y + RIB_GAP - 3))
            y += cause.box.height + RIB_GAP
            ends = ((spine + run * (y - root) / length, y), (width - MARGIN, y))
            parts.append(Line(ends, FRAME, 1))
        parts.append(Line(((spine, root), (spine + run, y)), palette.mark, 2))
        y += RIB_GAP + MARGIN
    nose = ((spine - 8, neck + ARROW), (spine, neck), (spine + 8, neck + ARROW))
    fin = ((spine - 12, y + TAIL), (spine, y), (spine + 12, y + TAIL))
    parts.append(Line(((spine, neck + ARROW), (spine, y + TAIL - 2)), palette.mark, 4))
    parts += [Polygon(points, palette.mark, palette.mark) for points in (nose, fin)]
    return Fish(fishbone, width, y + TAIL + MARGIN, parts)


def _cause(text: str, room: float) -> Label:
    lines = lettering.wrap(text, room)
    box = Box(0, 0, max(map(lettering.width, lines)), len(lines) * LEADING)
    return Label(box, text, lines, "end")


def _category(text: str, pitch: float, palette: Palette) -> Label:
    width = min(lettering.width(text, bold=True) + 3 * PADDING, pitch - PADDING, 190)
    return _plate(text, width, palette.accent, WHITE, 4)


def _plate(text: str, width: float, fill: str, colour: str, padding: float) -> Label:
    lines = lettering.wrap(text, width - 2 * PADDING, bold=True)
    box = Box(0, 0, width, max(len(lines), 1) * LEADING + 2 * padding)
    return Label(box, text, lines, fill=fill, colour=colour)


def _at(label: Label, x: float, y: float) -> Label:
    return replace(label, box=label.box._replace(x=x, y=y))
