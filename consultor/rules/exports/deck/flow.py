"""Text and tables, measured and stacked, and cut where a slide ends."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from consultor.rules.bpmn.diagram import Box
from consultor.rules.exports import typesetting
from consultor.rules.exports.blocks import (
    Block,
    Heading,
    Line,
    Paragraph,
    Span,
    Table,
    glued,
    plain,
)
from consultor.rules.exports.deck.elements import (
    CELL_ENDS,
    CELL_SIDES,
    Element,
    Fill,
    Grid,
    Verse,
    Words,
    height_of,
    moved,
)
from consultor.rules.exports.deck.highlights import Card
from consultor.rules.palette import INK, Palette

SMALLEST_CELL, LARGEST_CELL, AIRIEST_ROW = 10, 18, 20
# A card: its bar, and the space around its text for each point of type.
BAR, CARD_SIDES, CARD_ENDS = 5, 1.0, 0.6
# No slide holds more pieces of text than this, each a word or a part of a very long one.
MOST_WORDS = 1500
_WORD = re.compile(r"\S{1,40}\s*|\s+")
_AMOUNT = re.compile(r"[-−+]?(R\$\s?)?[-−]?[\d.,]+\s?(%|mil|h|dias?)?|[-–—]?")


@dataclass(frozen=True)
class Piece:
    """Elements that stay together, placed from the origin."""

    elements: Sequence[Element]
    height: float
    space_before: float
    # A subheading never ends a slide.
    leads: bool = False


@dataclass(frozen=True)
class Column:
    """The room that blocks are set in, and the size of their text."""

    width: float
    height: float
    size: float
    palette: Palette

    def pieces(self, blocks: Sequence[Block]) -> list[Piece]:
        """None is taller than the column, but a table, which `pages` cuts between rows."""
        return [piece for block in blocks for piece in self._pieces(block)]

    def pages(self, blocks: Sequence[Block]) -> list[list[Piece]]:
        pages: list[list[Piece]] = [[]]
        waiting = self.pieces(blocks)[::-1]
        while waiting:
            piece, page = waiting.pop(), pages[-1]
            room = self.height - extent(page) - (piece.space_before if page else 0)
            if piece.height <= room:
                page.append(piece)
            elif parts := _cut_table(piece, room, least=2 if page else 1):
                page.append(parts[0])
                waiting.append(parts[1])
                pages.append([])
            elif page:
                waiting.append(piece)
                if len(page) > 1 and page[-1].leads:
                    waiting.append(page.pop())
                pages.append([])
            else:
                page.append(piece)
        return [page for page in pages if page]

    def _pieces(self, block: Block) -> Iterator[Piece]:
        size = self.size
        match block:
            case Heading(_, line):
                for piece in self._text(Verse(line, size, self.palette.accent, bold=True), size):
                    yield replace(piece, leads=True)
            case Card(line, style, label=label):
                yield from self._cards(Verse(line, size, italic=style == "quote"), label)
            case Paragraph(line, "quote"):
                yield from self._cards(Verse(line, size, italic=True))
            case Paragraph(line, _, marker, depth):
                verse = Verse(line, size - (2 if depth > 1 else 0), marker=marker, depth=depth)
                yield from self._text(verse, round(size * 0.6))
            case Table():
                yield from map(self._table, self._narrowed(block))

    def _text(self, whole: Verse, space: float) -> Iterator[Piece]:
        for verse in split(whole, self.width, self.height):
            height = verse.height(self.width)
            yield Piece([Words(Box(0, 0, self.width, height), [verse])], height, space)

    def _cards(self, whole: Verse, label: str = "") -> Iterator[Piece]:
        sides, ends = CARD_SIDES * self.size, CARD_ENDS * self.size
        inner = self.width - BAR - 2 * sides
        name = Verse(
            (Span(label),), min(max(self.size - 5, 12), 20), self.palette.accent, bold=True
        )
        above = [name] if label else []
        for verse in split(whole, inner, self.height - 2 * ends - height_of(above, inner)):
            text = height_of([*above, verse], inner)
            card = Box(0, 0, self.width, text + 2 * ends)
            elements: list[Element] = [
                Fill(card, self.palette.tint),
                Fill(card._replace(width=BAR), self.palette.mark),
                Words(Box(BAR + sides, ends, inner, text), [*above, verse], "middle"),
            ]
            yield Piece(elements, card.height, round(self.size * 0.6))

    def _narrowed(self, table: Table) -> Iterator[Table]:
        """A table too wide for the smallest type is set in parts, each after its first column."""
        needs = typesetting.word_widths(table, SMALLEST_CELL, CELL_SIDES)
        groups = [[0]]
        for number in range(1, len(needs)):
            taken = sum(needs[each] for each in groups[-1])
            if len(groups[-1]) > 1 and taken + needs[number] > self.width:
                groups.append([0])
            groups[-1].append(number)
        for group in groups:
            yield Table([[row[number] for number in group] for row in table.rows])

    def _table(self, table: Table) -> Piece:
        size = min(max(self.size - 3, SMALLEST_CELL), LARGEST_CELL)
        while size > SMALLEST_CELL and (
            sum(typesetting.word_widths(table, size, CELL_SIDES)) > self.width * 0.85
        ):
            size -= 1
        widths = typesetting.column_widths(table, size, self.width, CELL_SIDES)
        inner = [width - 2 * CELL_SIDES for width in widths]
        are_amounts = [
            len(cells) > 1 and all(_AMOUNT.fullmatch(plain(cell)) for cell in cells[1:])
            for cells in zip(*table.rows, strict=True)
        ]
        rows: list[Sequence[Verse]] = []
        for number, row in enumerate(table.rows):
            like = Verse((), size, INK if number else self.palette.on_brand, bold=not number)
            cells = [
                replace(like, line=line, align="right" if is_amount and column else "left")
                for column, (line, is_amount) in enumerate(zip(row, are_amounts, strict=True))
            ]
            # A row too tall for a slide goes on in the next row.
            tallest = self.height * (0.7 if number else 0.3) - 2 * CELL_ENDS
            parts = (split(cell, room, tallest) for cell, room in zip(cells, inner, strict=True))
            rows += zip_longest(*parts, fillvalue=like)
        rows[1:] = [[replace(cell, colour=INK) for cell in row] for row in rows[1:]]
        heights = [max(map(Verse.height, row, inner)) + 2 * CELL_ENDS for row in rows]
        return _grid(Grid(Box(0, 0, self.width, 0), rows, widths, heights))


def extent(pieces: Sequence[Piece]) -> float:
    return sum(each.height for each in pieces) + sum(each.space_before for each in pieces[1:])


def filling(pieces: Sequence[Piece], height: float) -> list[Piece]:
    """Cards grow until the pieces are this tall. The rows of a lone table grow a little."""
    spare = max(height - extent(pieces), 0)
    match pieces:
        case [Piece([Grid() as grid])]:
            more = min(spare / len(grid.heights), AIRIEST_ROW)
            return [_grid(replace(grid, heights=[each + more for each in grid.heights]))]
    cards = [piece for piece in pieces if isinstance(piece.elements[0], Fill)]
    more = spare / (len(cards) or 1)

    def grown(piece: Piece) -> Piece:
        elements = [
            replace(each, box=each.box._replace(height=each.box.height + more))
            for each in piece.elements
        ]
        return replace(piece, elements=elements, height=piece.height + more)

    return [grown(piece) if piece in cards else piece for piece in pieces]


def stacked(pieces: Sequence[Piece], x: float, y: float) -> list[Element]:
    """Paragraphs that follow each other share a text box, so that they can be edited as one."""
    elements: list[Element] = []
    open_box: Words | None = None
    for number, piece in enumerate(pieces):
        y += piece.space_before if number else 0
        first = piece.elements[0]
        if open_box and isinstance(first, Words):
            verse = replace(first.verses[0], space_before=piece.space_before)
            box = open_box.box._replace(height=y + piece.height - open_box.box.y)
            elements[-1] = open_box = Words(box, [*open_box.verses, verse])
        else:
            elements += [moved(element, x, y) for element in piece.elements]
            open_box = moved(first, x, y) if isinstance(first, Words) else None
        y += piece.height
    return elements


def split(verse: Verse, width: float, height: float) -> Iterator[Verse]:
    """The verse in parts that each fit, cut between words."""
    is_short = len(plain(verse.line)) < MOST_WORDS
    if is_short and verse.height(width) > verse.leading:
        verse = replace(verse, line=glued(verse.line))
    if is_short and verse.height(width) <= height:
        yield verse
        return
    words = [replace(span, text=word) for span in verse.line for word in _WORD.findall(span.text)]
    while words:
        count = _fitting(verse, words, width, height)
        yield replace(verse, line=_joined(words[:count]))
        verse, words = replace(verse, marker=""), words[count:]


def _fitting(verse: Verse, words: Sequence[Span], width: float, height: float) -> int:
    def needs(count: int) -> float:
        return replace(verse, line=_joined(words[:count])).height(width)

    # No word is narrower than half its size, with the space after it.
    most = min(len(words), MOST_WORDS, int(2 * width * height / verse.size**2) + 1)
    return max(bisect_right(range(1, most + 1), height, key=needs), 1)


def _joined(words: Sequence[Span]) -> Line:
    spans: list[Span] = []
    for word in words:
        if spans and replace(spans[-1], text=word.text) == word:
            word = replace(word, text=spans.pop().text + word.text)
        spans.append(word)
    return tuple(spans)


def _grid(grid: Grid) -> Piece:
    height = sum(grid.heights)
    return Piece([replace(grid, box=grid.box._replace(height=height))], height, 14)


def _cut_table(piece: Piece, room: float, least: int) -> tuple[Piece, Piece] | None:
    """The rows that fit, and the others under the same header."""
    grid = piece.elements[0]
    if not isinstance(grid, Grid):
        return None
    end = 1
    while end < len(grid.rows) and sum(grid.heights[: end + 1]) <= room:
        end += 1
    # A last row does not stand alone.
    end -= end == len(grid.rows) - 1 and end > 3
    if not least < end < len(grid.rows):
        return None
    rows, heights = [grid.rows[0], *grid.rows[end:]], [grid.heights[0], *grid.heights[end:]]
    first = replace(grid, rows=grid.rows[:end], heights=grid.heights[:end])
    return _grid(first), _grid(replace(grid, rows=rows, heights=heights))
