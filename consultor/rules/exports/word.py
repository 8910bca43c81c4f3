import io

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from consultor.rules import bpmn, typefaces
from consultor.rules.bpmn import png
from consultor.rules.exports import drawings
from consultor.rules.exports.blocks import (
    Document,
    Figure,
    Heading,
    Line,
    Paragraph,
    Table,
    legal,
    text_of,
)
from consultor.rules.palette import Palette

A4 = (Mm(210), Mm(297))
MARGIN = Mm(20)


def write(document: Document) -> bytes:
    file = docx.Document()
    file.core_properties.title = legal(document.title)
    file.core_properties.author, file.core_properties.comments = legal(document.firm), ""
    file.styles["Normal"].font.name, file.styles["Normal"].font.size = "Calibri", Pt(10.5)
    for name in ("Title", "Caption", *(f"Heading {level}" for level in range(1, 6))):
        file.styles[name].font.color.rgb = _rgb(document.palette.accent)
    width, height = _lay_out_page(file, document)
    for block in document.blocks:
        match block:
            case Heading(level, line):
                _fill(file.add_heading(level=level - 1), line)
            case Paragraph():
                _paragraph(file, block)
            case Table():
                _table(file, block, document.palette, width)
            case Figure():
                _figure(file, block, document.palette, width, height)
    for picture in bpmn.to_pngs(document.diagram) if document.diagram else []:
        _picture(file, picture, width, height)
    drawn = [text_of(block) for block in document.blocks if isinstance(block, Figure)]
    if notice := typefaces.notice("".join([document.diagram, *drawn])):
        file.add_paragraph(notice)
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
    page.top_margin = Mm(30)
    header = page.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header.add_run(f"{legal(document.firm)}  ").bold = True
    if document.logo:
        header.add_run().add_picture(io.BytesIO(document.logo), height=Mm(10))
    page.footer.paragraphs[0].add_run(legal(document.footer)).font.size = Pt(8)
    return width - 2 * MARGIN, height - Mm(70)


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


def _figure(file: WordFile, figure: Figure, palette: Palette, width: int, height: int) -> None:
    if figure.caption:
        file.add_paragraph(figure.caption, "Caption").paragraph_format.keep_with_next = True
    for each in drawings.of(figure, palette, Emu(width).pt, Emu(height).pt):
        _picture(file, png.draw(each.picture), width, height)
        # python-docx has no setting for a picture's alternative text.
        file.element.xpath("//wp:docPr")[-1].set("descr", legal(each.description))


def _picture(file: WordFile, content: bytes, width: int, height: int) -> None:
    shape = file.add_picture(io.BytesIO(content))
    scale = min(width / shape.width, height / shape.height)
    shape.width, shape.height = Emu(int(shape.width * scale)), Emu(int(shape.height * scale))


def _table(file: WordFile, block: Table, palette: Palette, width: int) -> None:
    table = file.add_table(0, len(block.rows[0]), "Light List")
    table.autofit = False
    widths = [Emu(int(share * width)) for share in block.shares()]
    for column, each in zip(table.columns, widths, strict=True):
        column.width = each
    for lines in block.rows:
        for cell, line in zip(table.add_row().cells, lines, strict=True):
            _fill(cell.paragraphs[0], line, Pt(9))
    for run in (run for cell in table.rows[0].cells for run in cell.paragraphs[0].runs):
        run.font.color.rgb = _rgb(palette.on_brand)
    # python-docx has no setting for a header that repeats on every page, nor for its colour.
    header = file.element.xpath("//w:tbl/w:tr[1]")[-1]
    header.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    for each in header.tc_lst:
        shade = {qn("w:val"): "clear", qn("w:fill"): palette.brand[1:]}
        each.get_or_add_tcPr().append(OxmlElement("w:shd", shade))
    file.add_paragraph()


def _fill(paragraph: WordParagraph, line: Line, size: Pt | None = None) -> None:
    for span in line:
        run = paragraph.add_run(span.text)
        run.bold, run.italic, run.font.size = span.bold or None, span.italic or None, size
        run.font.strike = span.struck or None


def _rgb(colour: str) -> RGBColor:
    return RGBColor.from_string(colour[1:])
