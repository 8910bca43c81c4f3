import io

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.shared import Emu, Mm, Pt
from docx.text.paragraph import Paragraph as WordParagraph

from consultor.rules import bpmn, charts
from consultor.rules.bpmn import png
from consultor.rules.exports.blocks import Document, Heading, Line, Paragraph, Table, legal

A4 = (Mm(210), Mm(297))
MARGIN = Mm(20)


def write(document: Document) -> bytes:
    file = docx.Document()
    file.core_properties.title = legal(document.title)
    file.core_properties.author, file.core_properties.comments = legal(document.firm), ""
    file.styles["Normal"].font.name, file.styles["Normal"].font.size = "Calibri", Pt(10.5)
    width, height = _lay_out_page(file, document)
    for block in document.blocks:
        match block:
            case Heading(level, line):
                _fill(file.add_heading(level=level - 1), line)
            case Paragraph():
                _paragraph(file, block)
            case Table():
                _table(file, block, width)
    for chart in document.charts:
        drawing = charts.draw(chart)
        file.add_heading(legal(chart.title), level=2)
        file.add_picture(io.BytesIO(png.draw(drawing.picture)), width=Mm(160))
        # python-docx has no setting for a picture's alternative text.
        file.element.xpath("//wp:docPr")[-1].set("descr", legal(drawing.description))
    for picture in bpmn.to_pngs(document.diagram) if document.diagram else []:
        shape = file.add_picture(io.BytesIO(picture))
        scale = min(width / shape.width, height / shape.height)
        shape.width, shape.height = Emu(int(shape.width * scale)), Emu(int(shape.height * scale))
    output = io.BytesIO()
    file.save(output)
    return output.getvalue()


def _lay_out_page(file: WordFile, document: Document) -> tuple[int, int]:
    """Returns the room that the text has."""
    page = file.sections[0]
    width, height = A4[::-1] if document.is_wide else A4
    page.orientation = WD_ORIENT.LANDSCAPE if document.is_wide else WD_ORIENT.PORTRAIT
    page.page_width, page.page_height = width, height
    page.left_margin = page.right_margin = MARGIN
    header = page.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header.add_run(f"{legal(document.firm)}  ").bold = True
    if document.logo:
        header.add_run().add_picture(io.BytesIO(document.logo), height=Mm(10))
    page.footer.paragraphs[0].add_run(legal(document.footer)).font.size = Pt(8)
    return width - 2 * MARGIN, height - Mm(60)


def _paragraph(file: WordFile, block: Paragraph) -> None:
    if block.marker == "•" and block.depth == 1:
        paragraph = file.add_paragraph(style="List Bullet")
    else:
        # Word's own numbering would run on from one list to the next.
        paragraph = file.add_paragraph(
            f"{block.marker} " if block.marker else "", "Quote" if block.style == "quote" else None
        )
        paragraph.paragraph_format.left_indent = Mm(5 * block.depth)
    _fill(paragraph, block.line)


def _table(file: WordFile, block: Table, width: int) -> None:
    table = file.add_table(0, len(block.rows[0]), "Light List Accent 1")
    table.autofit = False
    widths = [Emu(int(share * width)) for share in block.shares()]
    for column, each in zip(table.columns, widths, strict=True):
        column.width = each
    for lines in block.rows:
        for cell, line in zip(table.add_row().cells, lines, strict=True):
            _fill(cell.paragraphs[0], line, Pt(9))
    # python-docx has no setting for a header that repeats on every page.
    file.element.xpath("//w:tbl/w:tr[1]")[-1].get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    file.add_paragraph()


def _fill(paragraph: WordParagraph, line: Line, size: Pt | None = None) -> None:
    for span in line:
        run = paragraph.add_run(span.text)
        run.bold, run.italic, run.font.size = span.bold or None, span.italic or None, size
