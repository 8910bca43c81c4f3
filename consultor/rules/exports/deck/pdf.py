"""The slides as a PDF."""

import io
from collections.abc import Iterator

from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from consultor.rules import charts, typefaces
from consultor.rules.bpmn import pdf as pictures
from consultor.rules.bpmn.diagram import Box
from consultor.rules.bpmn.figures import Picture
from consultor.rules.exports.blocks import Document, Span, plain
from consultor.rules.exports.deck import layout
from consultor.rules.exports.deck.elements import (
    CELL_SIDES,
    HEIGHT,
    WIDTH,
    Element,
    Fill,
    Grid,
    Logo,
    Plot,
    Sketch,
    Verse,
    Words,
    row_colour,
)
from consultor.rules.palette import MUTED, Palette

_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}
NOTICE = Box(layout.MARGIN, HEIGHT - 13, layout.INNER, 10)


def write(document: Document) -> bytes:
    output = io.BytesIO()
    canvas = Canvas(output, (WIDTH, HEIGHT))
    canvas.setTitle(document.title)
    canvas.setAuthor(document.firm)
    logo = ImageReader(io.BytesIO(document.logo)) if document.logo else None
    for slide in layout.slides(document):
        for element in slide.elements:
            if logo and isinstance(element, Logo):
                canvas.drawImage(logo, *_upright(element.box), mask="auto")
            else:
                _draw(canvas, element, document.palette)
        if notice := typefaces.notice("".join(map(_text, slide.elements))):
            _write(canvas, Words(NOTICE, [Verse((Span(notice),), 8, MUTED)]))
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw(canvas: Canvas, element: Element, palette: Palette) -> None:
    match element:
        case Fill(box, colour):
            canvas.setFillColor(HexColor(colour))
            canvas.rect(*_upright(box), stroke=0, fill=1)
        case Words():
            _write(canvas, element)
        case Grid():
            for part in _cells(element, palette):
                _draw(canvas, part, palette)
        case Plot(box, zoom=zoom):
            pictures.draw(_picture(element, palette), zoom).drawOn(canvas, *_upright(box)[:2])
        case Sketch(box, fish):
            pictures.draw(fish.picture, box.width / fish.width).drawOn(canvas, *_upright(box)[:2])


def _write(canvas: Canvas, words: Words) -> None:
    box = words.box
    set_ = [(verse.space_before, verse.typeset(box.width)) for verse in words.verses]
    spare = box.height - sum(space + paragraph.height for space, paragraph in set_)
    y = box.y + spare * _ABOVE[words.anchor]
    for space, paragraph in set_:
        y += space + paragraph.height
        paragraph.drawOn(canvas, box.x, HEIGHT - y)


def _cells(grid: Grid, palette: Palette) -> Iterator[Element]:
    y = grid.box.y
    for number, (row, height) in enumerate(zip(grid.rows, grid.heights, strict=True)):
        yield Fill(grid.box._replace(y=y, height=height), row_colour(number, palette))
        x = grid.box.x
        for verse, width in zip(row, grid.widths, strict=True):
            yield Words(Box(x + CELL_SIDES, y, width - 2 * CELL_SIDES, height), [verse], "middle")
            x += width
        y += height


def _picture(plot: Plot, palette: Palette) -> Picture:
    size = plot.box.width / plot.zoom, plot.box.height / plot.zoom
    if plot.shape == "bars":
        return charts.bars(plot.chart, palette, *size, plot.reach).picture
    draw = charts.columns if plot.shape == "columns" else charts.curve
    return draw(plot.chart, palette, *size).picture


def _text(element: Element) -> str:
    match element:
        case Words(_, verses):
            return "".join(plain(verse.line) for verse in verses)
        case Grid(_, rows):
            return "".join(plain(verse.line) for row in rows for verse in row)
        case Plot(_, chart):
            return "".join([chart.line_label, *(point.label for point in chart.points)])
        case Sketch(_, fish):
            return fish.description
    return ""


def _upright(box: Box) -> Box:
    """PDF's y grows upwards."""
    return box._replace(y=HEIGHT - box.bottom)
