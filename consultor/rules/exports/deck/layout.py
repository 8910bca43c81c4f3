"""`#` opens the cover and each `##` a slide, whose last paragraph may name its source."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from PIL import Image

from balcao.core.text.normalising import shorten
from consultor.rules.bpmn.diagram import Box
from consultor.rules.exports.blocks import (
    Block,
    Document,
    Heading,
    Line,
    Paragraph,
    Span,
    legal,
    plain,
    text_of,
)
from consultor.rules.exports.deck import bodies, flow
from consultor.rules.exports.deck.elements import (
    HEIGHT,
    WIDTH,
    Element,
    Fill,
    Logo,
    Slide,
    Verse,
    Words,
    height_of,
)
from consultor.rules.palette import MUTED, RULE, Palette

MARGIN = 48
INNER = WIDTH - 2 * MARGIN
TITLE, TITLE_SIZES = Box(MARGIN, 26, INNER, 70), (26, 24, 22, 20, 18)
BODY = Box(MARGIN, 110, INNER, 380)
FOOT = Box(MARGIN, 506, INNER, 24)
SOURCE_SIZE, TALLEST_SOURCE = 11, 42
BANNER = 430
COVER_TITLE, COVER_SIZES = Box(72, 60, 816, 200), (44, 40, 34, 28, 22)
COVER_TEXT = Box(72, 284, 816, 130)
MOST_SLIDES = 200
TOO_LONG = f"O texto passa de {MOST_SLIDES} slides. O restante está no DOCX e no Markdown."
CONTINUED = (Span(" (continuação)"),)


@dataclass
class Section:
    level: int
    title: Line
    blocks: list[Block] = field(default_factory=list)


def slides(document: Document) -> list[Slide]:
    every = (slide for section in _sections(document) for slide in _slides(section, document))
    made = list(islice(every, MOST_SLIDES + 1))
    if len(made) > MOST_SLIDES:
        made[-1:] = _slides(Section(2, (Span(TOO_LONG),)), document)
    return [
        slide if slide.is_cover else Slide([*slide.elements, *_foot(document, number)])
        for number, slide in enumerate(made, 1)
    ]


def _sections(document: Document) -> list[Section]:
    sections = [Section(1, (Span(legal(document.title)),))]
    blocks = [block for block in document.blocks if text_of(block).strip()]
    for number, block in enumerate(blocks):
        if not isinstance(block, Heading) or block.level > 2:
            sections[-1].blocks.append(block)
        elif number == 0 and block.level == 1:
            sections[0].title = block.line
        else:
            sections.append(Section(block.level, block.line))
    return sections


def _slides(section: Section, document: Document) -> Iterator[Slide]:
    blocks, palette = section.blocks, document.palette
    source = _source(blocks)
    content = blocks[:-1] if source else blocks
    # A title with nothing under it is a statement, and is set as a cover is.
    if section.level == 1 or not content:
        title, rest = _title(section.title, COVER_TITLE, COVER_SIZES, palette.on_brand)
        subtitle = _subtitle([*rest, *blocks], palette)
        yield _cover(title, subtitle, document)
        if subtitle or not (rest or content):
            return
    title, rest = _title(section.title, TITLE, TITLE_SIZES, palette.accent)
    notes: list[Element] = []
    room = BODY
    if source:
        height = source.height(INNER)
        notes = [Words(Box(MARGIN, BODY.bottom + 6 - height, INNER, height), [source])]
        room = BODY._replace(height=BODY.height - height - 6)
    band = Fill(Box(0, 0, WIDTH, 10), palette.brand)
    for number, body in enumerate(bodies.arrange([*rest, *content], room, palette)):
        if number == 1:
            title, _ = _title(section.title, TITLE, TITLE_SIZES, palette.accent, CONTINUED)
        yield Slide([band, Words(TITLE, [title], "middle", "title"), *body, *notes])


def _source(blocks: Sequence[Block]) -> Verse | None:
    match blocks:
        case [*_, Paragraph(line, "body")] if plain(line).startswith(("Fonte:", "Fontes:")):
            verse = Verse(line, SOURCE_SIZE, MUTED)
            return verse if verse.height(INNER) <= TALLEST_SOURCE else None
    return None


def _title(
    line: Line, box: Box, sizes: Sequence[int], colour: str, ending: Line = ()
) -> tuple[Verse, list[Block]]:
    """It shrinks to fit. What still does not fit is returned, to open the text."""
    head, *others = flow.split(Verse(line, sizes[-1], colour, bold=True), box.width, box.height)
    for size in () if others else sizes:
        whole = Verse((*line, *ending), size, colour, bold=True)
        verse, *over = flow.split(whole, box.width, box.height)
        if not over:
            return verse, []
    first, *cut = flow.split(head, box.width - 10 * head.size, box.height)
    rest = (Span("…"), *(span for other in (*cut, *others) for span in other.line))
    shortened = replace(first, line=(*first.line, Span("…"), *ending))
    return shortened, [Paragraph(rest)] if cut or others else []


def _subtitle(blocks: Sequence[Block], palette: Palette) -> list[Verse]:
    """The cover's own text, if it is a few lines. Anything more gets a slide."""
    lines = [each.line for each in blocks if isinstance(each, Paragraph) and each.style != "item"]
    for size in (20, 16) if len(lines) == len(blocks) <= COVER_TEXT.height / 16 else ():
        verses = [
            Verse(line, size, palette.on_brand, space_before=8 if number else 0)
            for number, line in enumerate(lines)
        ]
        if height_of(verses, COVER_TEXT.width) <= COVER_TEXT.height:
            return verses
    return []


def _cover(title: Verse, subtitle: Sequence[Verse], document: Document) -> Slide:
    palette, left = document.palette, COVER_TITLE.x
    elements: list[Element] = [
        Fill(Box(0, 0, WIDTH, BANNER if document.firm or document.logo else HEIGHT), palette.brand),
        Words(COVER_TITLE, [title], "bottom", "title"),
    ]
    if subtitle:
        elements.append(Words(COVER_TEXT, subtitle))
    strip = Box(left, BANNER + 22, COVER_TITLE.width, HEIGHT - BANNER - 44)
    if document.firm:
        name = Verse((Span(legal(document.firm)),), 18, palette.accent, bold=True)
        elements.append(Words(strip._replace(width=strip.width - 220), [name], "middle"))
    if document.logo:
        elements.append(_logo(document.logo, strip._replace(x=strip.right - 200, width=200)))
    return Slide(elements, is_cover=True)


def _foot(document: Document, number: int) -> list[Element]:
    text = " · ".join(filter(None, [shorten(document.firm, 60), document.footer]))
    page = Verse((Span(str(number)),), 10, MUTED, align="right")
    elements: list[Element] = [
        Fill(Box(MARGIN, FOOT.y - 4, INNER, 0.6), RULE),
        Words(FOOT._replace(width=INNER - 140), [Verse((Span(legal(text)),), 9, MUTED)], "middle"),
        Words(FOOT._replace(x=FOOT.right - 30, width=30), [page], "middle", "number"),
    ]
    if document.logo:
        elements.append(_logo(document.logo, FOOT._replace(x=FOOT.right - 130, width=90)))
    return elements


def _logo(content: bytes, room: Box) -> Logo:
    with Image.open(io.BytesIO(content)) as image:
        zoom = min(room.width / image.width, room.height / image.height)
        width, height = image.width * zoom, image.height * zoom
    return Logo(Box(room.right - width, room.centre[1] - height / 2, width, height))
