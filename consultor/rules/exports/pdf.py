import io
import unicodedata
from collections.abc import Iterator
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from consultor.rules import bpmn, charts
from consultor.rules.bpmn import pdf as pictures
from consultor.rules.exports.blocks import Block, Document, Heading, Line, Paragraph, Span, Table

INK, ACCENT = colors.HexColor("#1f2937"), colors.HexColor("#1e3a5f")
MUTED, RULE, TINT = (colors.HexColor(code) for code in ("#6b7280", "#d1d5db", "#f3f5f8"))
MARGIN = 18 * mm

BODY = ParagraphStyle(
    "body", fontName="Helvetica", fontSize=10, leading=14.5, spaceAfter=6, textColor=INK
)
QUOTE = ParagraphStyle("quote", BODY, fontName="Helvetica-Oblique", leftIndent=14, textColor=MUTED)
CELL = ParagraphStyle("cell", BODY, fontSize=8.5, leading=11.5, spaceAfter=0)
HEADER_CELL = ParagraphStyle("header", CELL, fontName="Helvetica-Bold", textColor=colors.white)
HEADINGS = [
    ParagraphStyle(
        f"heading{size}",
        BODY,
        fontName="Helvetica-Bold",
        fontSize=size,
        leading=size * 1.25,
        spaceBefore=size * 0.9,
        spaceAfter=5,
        textColor=ACCENT,
    )
    for size in (20, 13.5, 11)
]
GRID = platypus.TableStyle(
    [
        ("BACKGROUND", (0, 0), (-1, 0), ACCENT),
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), [colors.white, TINT]),
        ("LINEBELOW", (0, 1), (-1, -1), 0.4, RULE),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("TOPPADDING", (0, 0), (-1, -1), 4),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 4),
    ]
)
# The standard fonts reach these through Symbol.
SYMBOLS = "→←↑↓≥≤≠−Σ∑∆√∞≈"
# Wider than this, a table's columns have no room for a letter, so it is set in parts.
MOST_COLUMNS = 12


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
    story = [part for block in document.blocks for part in _flow(block, width)]
    for chart in document.charts:
        plot = pictures.draw(charts.draw(chart).picture)
        plot.renderScale = min(width / plot.width, (height - 20 * mm) / plot.height, 1)
        title = platypus.Paragraph(_markup((Span(chart.title),)), HEADINGS[-1])
        story.append(platypus.KeepTogether([title, plot]))
    for drawing in bpmn.to_drawings(document.diagram) if document.diagram else []:
        drawing.renderScale = min(width / drawing.width, (height - 1) / drawing.height, 1)
        story += [platypus.Spacer(1, 8), drawing]
    sheet.build(story or [platypus.Spacer(1, 1)])
    return output.getvalue()


def _flow(block: Block, width: float) -> Iterator[platypus.Flowable]:
    match block:
        case Heading(level, line):
            # Keeps a heading off the foot of a page, without moving a whole long table with it.
            yield platypus.CondPageBreak(32 * mm)
            yield platypus.Paragraph(_markup(line), HEADINGS[min(level, len(HEADINGS)) - 1])
        case Paragraph(line, "item", marker, depth):
            indent = 16 * min(depth, 6)
            style = ParagraphStyle(
                "item", BODY, leftIndent=indent, bulletIndent=indent - 14, spaceAfter=3
            )
            yield platypus.Paragraph(_markup(line), style, bulletText=marker or None)
        case Paragraph(line, kind):
            yield platypus.Paragraph(_markup(line), QUOTE if kind == "quote" else BODY)
        case Table(rows):
            for first in range(0, len(rows[0]), MOST_COLUMNS):
                yield _table(Table([row[first : first + MOST_COLUMNS] for row in rows]), width)


def _table(table: Table, width: float) -> platypus.Table:
    cells = [
        [platypus.Paragraph(_markup(cell), CELL if number else HEADER_CELL) for cell in row]
        for number, row in enumerate(table.rows)
    ]
    widths = [share * width for share in table.shares()]
    return platypus.Table(
        cells, widths, style=GRID, repeatRows=1, splitInRow=1, spaceBefore=4, spaceAfter=10
    )


def _frame(canvas: Canvas, document: Document, size: tuple[float, float]) -> None:
    right, top = size[0] - MARGIN, size[1] - 20 * mm
    canvas.saveState()
    if document.logo:
        logo = ImageReader(io.BytesIO(document.logo))
        canvas.drawImage(logo, MARGIN, top + 2 * mm, 45 * mm, 10 * mm, "auto", True, "sw")
    canvas.setFillColor(ACCENT)
    canvas.setFont("Helvetica-Bold", 10)
    canvas.drawRightString(right, top + 3 * mm, _printable(document.firm))
    canvas.setStrokeColor(RULE)
    canvas.line(MARGIN, top, right, top)
    canvas.setFillColor(MUTED)
    canvas.setFont("Helvetica", 8)
    canvas.drawString(MARGIN, 10 * mm, _printable(document.footer))
    canvas.drawRightString(right, 10 * mm, str(canvas.getPageNumber()))
    canvas.restoreState()


def _markup(line: Line) -> str:
    parts = []
    for span in line:
        text = escape(_printable(span.text)).replace("\n", "<br/>")
        text = f"<b>{text}</b>" if span.bold else text
        parts.append(f"<i>{text}</i>" if span.italic else text)
    return "".join(parts)


def _printable(text: str) -> str:
    """A character that the fonts lack would print as a black box; its plain form is used."""
    return "".join(
        char
        if char in SYMBOLS or char.encode("cp1252", "ignore")
        else unicodedata.normalize("NFKD", char).encode("cp1252", "ignore").decode("cp1252")
        for char in unicodedata.normalize("NFC", text)
    )
