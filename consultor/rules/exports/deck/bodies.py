"""What stands under a slide's title. The arrangement follows from what the blocks are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from consultor.rules import typefaces
from consultor.rules.bpmn.diagram import Box
from consultor.rules.exports.blocks import (
    Block,
    Figure,
    Line,
    Paragraph,
    Span,
    Table,
    plain,
    text_of,
)
from consultor.rules.exports.deck import flow, plots
from consultor.rules.exports.deck.elements import Element, Fill, Verse, Words, height_of, moved
from consultor.rules.palette import Palette
from consultor.rules.pictures import Fishbone

# The largest that fits is used. Text that fits in none goes on to other slides.
SIZES, RUNNING_SIZE = (24, 22, 20, 18, 16, 15, 14), 16
SIDE, GUTTER, PADDING = 300, 28, 20
LARGEST_NUMBER, SMALLEST_NUMBER, MOST_NUMBERS = 60, 20, 4
# In characters.
LONGEST_NUMBER, LONGEST_LEGEND, FULLEST_SLIDE = 32, 140, 4000

Body = list[Element]
# A figure to set large, and the words that go with it.
Number = tuple[str, Line]


def arrange(blocks: Sequence[Block], room: Box, palette: Palette) -> list[Body]:
    """One body for each slide that the blocks need."""
    figures = [block for block in blocks if isinstance(block, Figure)]
    text = [block for block in blocks if not isinstance(block, Figure)]
    if len(figures) == 1 and text and (body := _together(figures[0], text, room, palette)):
        return [body]
    drawn = [
        _centred(part, room) for figure in figures for part in plots.fit(figure, room, palette)
    ]
    if not text:
        return drawn
    if body := _with_numbers(text, room, palette) or _alone(text, room, palette):
        written = [body]
    else:
        pages = flow.Column(room.width, room.height, RUNNING_SIZE, palette).pages(text)
        written = [flow.stacked(page, room.x, room.y) for page in pages]
    return drawn + written if isinstance(blocks[0], Figure) else written + drawn


def _fitted(
    blocks: Sequence[Block], room: Box, palette: Palette, largest: float = SIZES[0]
) -> list[flow.Piece] | None:
    if sum(len(text_of(block)) for block in blocks) > FULLEST_SLIDE or room.height < 40:
        return None
    for size in (size for size in SIZES if size <= largest):
        pieces = flow.Column(room.width, room.height, size, palette).pieces(blocks)
        # Large type is for a slide that stays airy in it.
        if flow.extent(pieces) <= room.height * (0.85 if size > 18 else 1):
            return pieces
    return None


def _alone(blocks: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    if (pieces := _fitted(blocks, room, palette)) is None:
        return None
    body = flow.stacked(flow.filling(pieces, room.height * 0.7), room.x, room.y)
    is_quoted = any(isinstance(each, Paragraph) and each.style == "quote" for each in blocks)
    return _centred(body, room) if is_quoted else body


def _together(figure: Figure, text: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    """The text beside the figure, or else over it."""
    has_table = any(isinstance(block, Table) for block in text)
    if not has_table and not isinstance(figure.drawable, Fishbone):
        side, rest = _halves(room)
        drawn = plots.fit(figure, rest, palette)
        if plots.is_legible(drawn) and (beside := _side(text, side, palette)):
            return [*_centred(beside, side), *_centred(drawn[0], rest)]
    if pieces := _fitted(text, room._replace(height=room.height * 0.45), palette, RUNNING_SIZE):
        _, rest = _rows(room, flow.extent(pieces))
        if plots.is_legible(drawn := plots.fit(figure, rest, palette)):
            return [*flow.stacked(pieces, room.x, room.y), *drawn[0]]
    return None


def _side(blocks: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    numbers, others = _numbers(blocks)
    if len(numbers) == 1:
        top, rest = _rows(room, _plate_height(numbers[0], room.width, 36, 14))
        if (pieces := _fitted(others, rest, palette, 18)) is not None:
            plate = _plate(numbers[0], top, palette, 36, 14)
            return [*plate, *flow.stacked(pieces, rest.x, rest.y)]
    pieces = _fitted(blocks, room, palette, 18)
    return flow.stacked(pieces, room.x, room.y) if pieces else None


def _with_numbers(blocks: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    """One figure fills a panel beside the text. Several stand in a row over it."""
    numbers, others = _numbers(blocks)
    if not 0 < len(numbers) <= MOST_NUMBERS:
        return None
    if len(numbers) == 1 and others and not any(isinstance(each, Table) for each in others):
        side, rest = _halves(room)
        least = max(_plate_height(numbers[0], side.width, LARGEST_NUMBER, 18), room.height * 0.75)
        if least <= room.height and (pieces := _fitted(others, rest, palette)):
            pieces = flow.filling(pieces, least)
            side = side._replace(height=max(least, flow.extent(pieces)))
            text = flow.stacked(pieces, rest.x, side.centre[1] - flow.extent(pieces) / 2)
            return _centred([*_plate(numbers[0], side, palette, LARGEST_NUMBER, 18), *text], room)
    width = (room.width - PADDING * (len(numbers) - 1)) / len(numbers)
    largest, legend = (40, 15) if others else (LARGEST_NUMBER, 18)
    size = min(_number_size(number, width, largest) for number, _ in numbers)
    height = max(_plate_height(each, width, size, legend) for each in numbers)
    top, rest = _rows(room, height if others else max(height, room.height * 0.6))
    pieces = _fitted(others, rest, palette, 20) if others else []
    if pieces is None or top.height > room.height:
        return None
    body: Body = []
    for place, each in enumerate(numbers):
        box = top._replace(x=top.x + place * (width + PADDING), width=width)
        body += _plate(each, box, palette, size, legend)
    return [*body, *flow.stacked(pieces, rest.x, rest.y)] if others else _centred(body, room)


def _numbers(blocks: Sequence[Block]) -> tuple[list[Number], list[Block]]:
    """A short paragraph that opens with a figure in bold is a headline number."""
    numbers, others = [], []
    for block in blocks:
        if (
            isinstance(block, Paragraph)
            and block.style == "body"
            and (found := _number(block.line))
        ):
            numbers.append(found)
        else:
            others.append(block)
    return numbers, others


def _number(line: Line) -> Number | None:
    end = next((n for n, span in enumerate(line) if not span.bold or span.struck), len(line))
    number, legend = plain(line[:end]).strip(), line[end:]
    is_short = len(number) <= LONGEST_NUMBER and len(plain(legend)) <= LONGEST_LEGEND
    if not is_short or not re.match(r"[-−+]?(R\$\s?)?\d", number):
        return None
    if legend:
        legend = (replace(legend[0], text=legend[0].text.lstrip(" :,–—·")), *legend[1:])
    return number, legend


def _number_size(number: str, width: float, largest: float) -> float:
    room = (width - 2 * PADDING) * 0.95
    return max(min(int(room / typefaces.width(number, 1, bold=True)), largest), SMALLEST_NUMBER)


def _verses(number: Number, width: float, size: float, legend: float) -> Iterator[Verse]:
    text, line = number
    yield Verse((Span(text),), _number_size(text, width, size), bold=True, align="center")
    if plain(line).strip(" ."):
        yield Verse(line, legend, align="center", space_before=6)


def _plate_height(number: Number, width: float, size: float, legend: float) -> float:
    return height_of(list(_verses(number, width, size, legend)), width - 2 * PADDING) + 2 * PADDING


def _plate(number: Number, box: Box, palette: Palette, size: float, legend: float) -> Body:
    verses = _verses(number, box.width, size, legend)
    inner = box._replace(x=box.x + PADDING, width=box.width - 2 * PADDING)
    lettered = [replace(verse, colour=palette.on_brand) for verse in verses]
    return [Fill(box, palette.brand), Words(inner, lettered, "middle")]


def _halves(room: Box) -> tuple[Box, Box]:
    taken = SIDE + GUTTER
    return room._replace(width=SIDE), room._replace(x=room.x + taken, width=room.width - taken)


def _rows(room: Box, height: float) -> tuple[Box, Box]:
    taken = height + PADDING
    return room._replace(height=height), room._replace(y=room.y + taken, height=room.height - taken)


def _centred(body: Sequence[Element], room: Box) -> Body:
    """A little above the middle, where the eye takes it to be."""
    top, bottom = min(each.box.y for each in body), max(each.box.bottom for each in body)
    shift = room.y - top + max(room.height - (bottom - top), 0) * 0.42
    return [moved(element, 0, shift) for element in body]
