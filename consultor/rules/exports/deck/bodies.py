"""What stands under a slide's title. The arrangement follows from what the blocks are."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

from consultor.rules import typefaces
from consultor.rules.bpmn.diagram import Box
from consultor.rules.exports.blocks import Block, Figure, Span, Table, text_of
from consultor.rules.exports.deck import flow, highlights, plots
from consultor.rules.exports.deck.elements import Element, Fill, Verse, Words, height_of, moved
from consultor.rules.exports.deck.highlights import Number
from consultor.rules.palette import Palette
from consultor.rules.pictures import Fishbone

# The largest that fits is used. Text that fits in none goes on to other slides.
SIZES = (34, 28, 24, 22, 20, 18, 16, 15, 14)
LONE_CARD, LARGEST, RUNNING_SIZE = 34, 24, 16
SIDE, GUTTER, PADDING = 300, 24, 18
SMALLEST_NUMBER = 16
# The share of the room that cards and panels grow to fill.
FILLED = 0.82
# No slide holds more characters.
FULLEST_SLIDE = 4000

Body = list[Element]


@dataclass(frozen=True)
class Plate:
    """A large figure on the firm's colour."""

    number: Number
    width: float
    largest: float
    text_size: float
    palette: Palette

    @property
    def size(self) -> float:
        room = (self.width - 2 * PADDING) * 0.95
        fitting = int(room / typefaces.width(self.number.figure, 1, bold=True))
        return max(min(fitting, self.largest), SMALLEST_NUMBER)

    @property
    def verses(self) -> list[Verse]:
        number, colour = self.number, self.palette.on_brand
        verses = [
            Verse((Span(number.label),), self.text_size, colour, bold=True, align="center"),
            Verse((Span(number.figure),), self.size, colour, bold=True, align="center"),
            *(
                Verse((Span(text),), self.text_size, colour, align="center", space_before=space)
                for text, space in zip(number.legend, chain([0], repeat(10)), strict=False)
            ),
        ]
        return [verse for verse in verses if any(span.text for span in verse.line)]

    @property
    def height(self) -> float:
        return height_of(self.verses, self.width - 2 * PADDING) + 2 * PADDING

    def at(self, x: float, y: float, height: float) -> Body:
        inner = Box(x + PADDING, y, self.width - 2 * PADDING, height)
        ground = Fill(Box(x, y, self.width, height), self.palette.brand)
        return [ground, Words(inner, self.verses, "middle")]


def arrange(blocks: Sequence[Block], room: Box, palette: Palette) -> list[Body]:
    """One body for each slide that the blocks need."""
    figures = [block for block in blocks if isinstance(block, Figure)]
    text = [block for block in blocks if not isinstance(block, Figure)]
    if len(figures) == 1 and text and (bodies := _together(figures[0], text, room, palette)):
        return bodies
    drawn = [
        _centred(part, room) for figure in figures for part in plots.fit(figure, room, palette)
    ]
    if not text:
        return drawn
    if body := _highlighted(text, room, palette) or _alone(text, room, palette):
        written = [body]
    else:
        pages = flow.Column(room.width, room.height, RUNNING_SIZE, palette).pages(text)
        written = [flow.stacked(page, room.x, room.y) for page in pages]
    return drawn + written if isinstance(blocks[0], Figure) else written + drawn


def _is_crowded(blocks: Sequence[Block]) -> bool:
    return sum(len(text_of(block)) for block in blocks) > FULLEST_SLIDE


def _fitted(
    blocks: Sequence[Block], room: Box, palette: Palette, largest: float
) -> list[flow.Piece] | None:
    if _is_crowded(blocks) or room.height < 50:
        return None
    for size in (size for size in SIZES if size <= largest):
        pieces = flow.Column(room.width, room.height, size, palette).pieces(blocks)
        # Large type is for a slide that stays airy in it.
        if flow.extent(pieces) <= room.height * (
            0.6 if size > LARGEST else 0.9 if size > 18 else 1
        ):
            return pieces
    return None


def _alone(blocks: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    is_card = len(blocks) == 1 and highlights.is_card(blocks[0])
    if (pieces := _fitted(blocks, room, palette, LONE_CARD if is_card else LARGEST)) is None:
        return None
    body = flow.stacked(flow.filling(pieces, room.height * FILLED), room.x, room.y)
    return _centred(body, room) if any(isinstance(each, Fill) for each in body) else body


def _together(figure: Figure, text: Sequence[Block], room: Box, palette: Palette) -> list[Body]:
    """The text beside the figure, or else over it."""
    has_table = any(isinstance(block, Table) for block in text)
    if not has_table and not isinstance(figure.drawable, Fishbone) and not _is_crowded(text):
        side, rest = _halves(room)
        drawn = plots.fit(figure, rest, palette)
        if plots.is_legible(drawn) and (beside := _side(text, side, palette)):
            return [[*_centred(beside, side), *_centred(drawn[0], rest)]]
    if pieces := _fitted(text, room._replace(height=room.height * 0.45), palette, RUNNING_SIZE):
        rest = _below(room, flow.extent(pieces))
        drawn = plots.fit(figure, rest, palette)
        # A line or two would leave a slide of their own almost empty.
        if plots.is_legible(drawn) or rest.height > room.height * 0.75:
            first = [*flow.stacked(pieces, room.x, room.y), *drawn[0]]
            return [first, *(_centred(part, room) for part in drawn[1:])]
    return []


def _side(blocks: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    numbers, others = highlights.find(blocks, prefers_cards=True)
    body: Body = []
    rest = room
    for number in numbers:
        plate = Plate(number, room.width, 34, 14, palette)
        body += plate.at(rest.x, rest.y, plate.height)
        rest = _below(rest, plate.height)
    pieces = _fitted(others, rest, palette, 18) if others else []
    if pieces is not None and rest.height >= -PADDING:
        return [*body, *flow.stacked(pieces, rest.x, rest.y)]
    pieces = _fitted(blocks, room, palette, 18)
    return flow.stacked(pieces, room.x, room.y) if pieces else None


def _highlighted(blocks: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    if _is_crowded(blocks):
        return None
    numbers, others = highlights.find(blocks)
    if not numbers:
        return _alone(others, room, palette) if others != blocks else None
    has_table = any(isinstance(each, Table) for each in others)
    is_panel = len(numbers) == 1 and others and not has_table
    panel = _panel(numbers[0], others, room, palette) if is_panel else None
    return panel or _row(numbers, others, room, palette)


def _panel(number: Number, others: Sequence[Block], room: Box, palette: Palette) -> Body | None:
    """One figure, beside the text."""
    side, rest = _halves(room)
    plate = Plate(number, side.width, 56, 17, palette)
    pieces = _fitted(others, rest, palette, 28 if len(others) == 1 else 22)
    if not pieces or plate.height > room.height:
        return None
    height = max(plate.height, room.height * FILLED, flow.extent(pieces))
    pieces = flow.filling(pieces, height)
    text = flow.stacked(pieces, rest.x, room.y + (height - flow.extent(pieces)) / 2)
    return _centred([*plate.at(room.x, room.y, height), *text], room)


def _row(
    numbers: Sequence[Number], others: Sequence[Block], room: Box, palette: Palette
) -> Body | None:
    """Figures side by side and of one size, over the text."""
    width = (room.width - PADDING * (len(numbers) - 1)) / len(numbers)
    largest, text_size = (40, 15) if others else (72, 22 - len(numbers))
    size = min(Plate(each, width, largest, text_size, palette).size for each in numbers)
    plates = [Plate(each, width, size, text_size, palette) for each in numbers]
    height = max(0 if others else room.height * FILLED, *(plate.height for plate in plates))
    rest = _below(room, height)
    pieces = _fitted(others, rest, palette, 20) if others else []
    if pieces is None or height > room.height:
        return None
    if pieces:
        height += max(room.height * FILLED - height - PADDING - flow.extent(pieces), 0)
    body = flow.stacked(pieces, room.x, _below(room, height).y)
    for place, plate in reversed(list(enumerate(plates))):
        body[:0] = plate.at(room.x + place * (width + PADDING), room.y, height)
    return _centred(body, room)


def _halves(room: Box) -> tuple[Box, Box]:
    taken = SIDE + GUTTER
    return room._replace(width=SIDE), room._replace(x=room.x + taken, width=room.width - taken)


def _below(room: Box, height: float) -> Box:
    return room._replace(y=room.y + height + PADDING, height=room.height - height - PADDING)


def _centred(body: Sequence[Element], room: Box) -> Body:
    """A little above the middle, where the eye takes it to be."""
    top, bottom = min(each.box.y for each in body), max(each.box.bottom for each in body)
    shift = room.y - top + max(room.height - (bottom - top), 0) * 0.4
    return [moved(element, 0, shift) for element in body]
