import io
from collections.abc import Iterator

from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from consultor.rules import bpmn, typefaces
from consultor.rules.bpmn import pdf as pictures
from consultor.rules.exports import drawings
from consultor.rules.exports.blocks import (
    Block,
    Document,
    Figure,
    Heading,
    Paragraph,
    Span,
    Table,
    text_of,
)
from consultor.rules.exports.typesetting import column_widths, paragraph
from consultor.rules.palette import INK, MUTED, RULE, WHITE, Palette

MARGIN = 18 * mm
BOLD = "Helvetica-Bold"
BODY = ParagraphStyle(
    "body", fontName="Helvetica", fontSize=10, leading=14.5, spaceAfter=6, textColor=HexColor(INK)
)
QUOTE = ParagraphStyle(
    "quote", BODY, fontName="Helvetica-Oblique", leftIndent=14, textColor=HexColor(MUTED)
)
CELL = ParagraphStyle("cell", BODY, fontSize=8.5, leading=11.5, spaceAfter=0)
CAPTION = ParagraphStyle("caption", BODY, fontName=BOLD, spaceBefore=6, spaceAfter=2)
NOTE = ParagraphStyle("note", BODY, fontSize=8, leading=10, textColor=HexColor(MUTED))
HEADING_SIZES = (20, 13.5, 11)
# Wider than this, a table's columns have no room for a letter, so it is set in parts.
MOST_COLUMNS = 12
# What a heading and a caption take from the page of a picture.
ABOVE_A_PICTURE = 36 * mm


def write(document: Document) -> bytes:
    output = io.BytesIO()
    size = landscape(A4) if document.is_wide else A4
    sheet = platypus.BaseDocTemplate(
        output, pagesize=size, title=document.title, author=document.firm
    )
    width, height = size[0] - 2 * MARGIN, size[1] - 44 * mm
    frame = platypus.Frame(MARGIN, 18 * mm, width, height, 0, 0, 0, 0)
    sheet.addPageTemplates(
        platypus.PageTemplate(
            frames=[frame], onPage=lambda canvas, _: _frame(canvas, document, size)
        )
    )
    story = list(_story(document, width, height))
    for drawing in bpmn.to_drawings(document.diagram) if document.diagram else []:
        drawing.renderScale = min(width / drawing.width, (height - 1) / drawing.height, 1)
        story += [platypus.Spacer(1, 8), drawing]
    texts = [document.firm, document.footer, document.diagram, *map(text_of, document.blocks)]
    if notice := typefaces.notice("".join(texts)):
        story += [platypus.Spacer(1, 8), paragraph((Span(notice),), NOTE)]
    sheet.build(story or [platypus.Spacer(1, 1)])
    return output.getvalue()


def _story(document: Document, width: float, height: float) -> Iterator[platypus.Flowable]:
    headings: list[platypus.Flowable] = []
    for block in document.blocks:
        if isinstance(block, Heading):
            headings.append(_heading(block, document.palette))
            continue
        if isinstance(block, Figure):
            yield from _figure(block, headings, document.palette, width, height - ABOVE_A_PICTURE)
        else:
            if headings:
                # Keeps a heading off the foot of a page, without moving a long table with it.
                yield platypus.CondPageBreak((20 + 12 * min(len(headings), 3)) * mm)
            yield from [*headings, *_flow(block, document.palette, width)]
        headings = []
    yield from headings


def _heading(heading: Heading, palette: Palette) -> platypus.Paragraph:
    size = HEADING_SIZES[min(heading.level, len(HEADING_SIZES)) - 1]
    style = ParagraphStyle(
        "heading",
        fontName=BOLD,
        fontSize=size,
        leading=size * 1.25,
        spaceBefore=size * 0.9,
        spaceAfter=5,
        textColor=HexColor(palette.accent),
    )
    return paragraph(heading.line, style)


def _figure(
    figure: Figure, headings: list[platypus.Flowable], palette: Palette, width: float, height: float
) -> Iterator[platypus.Flowable]:
    above = [*headings, paragraph((Span(figure.caption),), CAPTION)]
    for each in drawings.of(figure, palette, width, height):
        drawn = pictures.draw(each.picture, min(drawings.SCALE, height / each.picture.height))
        yield platypus.KeepTogether([*above, drawn])
        yield platypus.Spacer(1, 6)
        above = []


def _flow(block: Block, palette: Palette, width: float) -> Iterator[platypus.Flowable]:
    match block:
        case Paragraph(line, "item", marker, depth):
            indent = 16 * min(depth, 6)
            style = ParagraphStyle(
                "item", BODY, leftIndent=indent, bulletIndent=indent - 14, spaceAfter=3
            )
            yield paragraph(line, style, marker)
        case Paragraph(line, kind):
            yield paragraph(line, QUOTE if kind == "quote" else BODY)
        case Table(rows):
            for first in range(0, len(rows[0]), MOST_COLUMNS):
                part = Table([row[first : first + MOST_COLUMNS] for row in rows])
                yield _table(part, palette, width)


def _table(table: Table, palette: Palette, width: float) -> platypus.Table:
    header = ParagraphStyle("header", CELL, fontName=BOLD, textColor=HexColor(palette.on_brand))
    cells = [
        [paragraph(cell, CELL if number else header) for cell in row]
        for number, row in enumerate(table.rows)
    ]
    grid = platypus.TableStyle(
        [
            ("BACKGROUND", (0, 0), (-1, 0), HexColor(palette.brand)),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [HexColor(WHITE), HexColor(palette.tint)]),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, HexColor(RULE)),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("TOPPADDING", (0, 0), (-1, -1), 4),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 4),
        ]
    )
    widths = column_widths(table, CELL.fontSize, width, 6)
    return platypus.Table(
        cells, widths, style=grid, repeatRows=1, splitInRow=1, spaceBefore=4, spaceAfter=10
    )


def _frame(canvas: Canvas, document: Document, size: tuple[float, float]) -> None:
    right, top = size[0] - MARGIN, size[1] - 20 * mm
    if document.logo:
        logo = ImageReader(io.BytesIO(document.logo))
        canvas.drawImage(logo, MARGIN, top + 2 * mm, 45 * mm, 10 * mm, "auto", True, "sw")
    name = ParagraphStyle(
        "firm", fontName=BOLD, textColor=HexColor(document.palette.accent), alignment=2
    )
    number = ParagraphStyle("number", NOTE, alignment=2)
    for text, style, left, width, y in (
        (document.firm, name, MARGIN + 50 * mm, right - MARGIN - 50 * mm, top + 2 * mm),
        (document.footer, NOTE, MARGIN, right - MARGIN - 10 * mm, 9 * mm),
        (str(canvas.getPageNumber()), number, right - 10 * mm, 10 * mm, 9 * mm),
    ):
        line = paragraph((Span(text),), style)
        line.wrap(width, MARGIN)
        line.drawOn(canvas, left, y)
    canvas.saveState()
    canvas.setStrokeColor(HexColor(RULE))
    canvas.line(MARGIN, top, right, top)
    canvas.restoreState()
