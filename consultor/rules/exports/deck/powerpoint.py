"""The slides as a PPTX, in which every text, table, shape and chart can be edited."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.lang import MSO_LANGUAGE_ID
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE, PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Pt

from consultor.rules.bpmn.figures import BEFORE, Line, Polygon
from consultor.rules.bpmn.lettering import SIZE
from consultor.rules.exports.blocks import Document, Span, legal
from consultor.rules.exports.deck import graphs, layout, ooxml
from consultor.rules.exports.deck.elements import (
    CELL_ENDS,
    CELL_SIDES,
    HEIGHT,
    WIDTH,
    Align,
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
from consultor.rules.fishbones import PADDING, Label
from consultor.rules.palette import AMBER, GREEN, INK, RED, Palette

# The layouts of python-pptx's template that are kept: the cover's, and those for slides.
COVER, TITLED = "Title Slide", "Title Only"
LAYOUTS = (COVER, TITLED, "Title and Content")
_ANCHORS = {"top": MSO_ANCHOR.TOP, "middle": MSO_ANCHOR.MIDDLE, "bottom": MSO_ANCHOR.BOTTOM}
_ALIGNS = {"left": PP_ALIGN.LEFT, "center": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}
_LABEL_ALIGNS: dict[str, Align] = {"start": "left", "middle": "center", "end": "right"}
# The table style that has no fill and no grid of its own.
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_PAGE_FIELD = "{C1FF6DA9-008F-8B48-92A6-B652298478BF}"


def write(document: Document) -> bytes:
    file = _template(document)
    for slide in layout.slides(document):
        name = COVER if slide.is_cover else TITLED
        shapes = file.slides.add_slide(file.slide_layouts.get_by_name(name)).shapes
        for unused in [each for each in shapes.placeholders if each != shapes.title]:
            shapes.element.remove(unused.element)
        for element in slide.elements:
            _add(shapes, element, document)
    output = io.BytesIO()
    file.save(output)
    return output.getvalue()


def _template(document: Document) -> Any:
    """16:9, with the firm's colour in its theme, so that a slide added by hand matches."""
    file: Any = Presentation()
    about = file.core_properties
    about.title, about.comments = legal(document.title)[:255], ""
    about.author = about.last_modified_by = legal(document.firm)
    about.created = about.modified = datetime.now(UTC)
    for unused in [each for each in file.slide_layouts if each.name not in LAYOUTS]:
        file.slide_layouts.remove(unused)
    stretch = Pt(WIDTH) / file.slide_width
    for sheet in (*file.slide_layouts, file.slide_master):
        for each in sheet.placeholders:
            place = round(each.left * stretch), each.top, round(each.width * stretch), each.height
            if each.placeholder_format.type == PP_PLACEHOLDER.TITLE:
                place = ooxml.frame(layout.TITLE)
            each.left, each.top, each.width, each.height = place
    file.slide_width, file.slide_height = Pt(WIDTH), Pt(HEIGHT)
    del file.element.sldSz.attrib["type"]
    [title] = file.slide_master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
    title.set("algn", "l")
    title.find(qn("a:defRPr")).attrib.update({"sz": f"{layout.TITLE_SIZES[0]}00", "b": "1"})
    title.find(f".//{qn('a:schemeClr')}").set("val", "tx2")
    _set_theme(file.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME), document.palette)
    return file


def _set_theme(part: Any, palette: Palette) -> None:
    theme = etree.fromstring(part.blob)
    colours = {"dk2": palette.accent, "accent1": palette.mark}
    colours |= {"accent2": AMBER, "accent3": GREEN, "accent4": RED, "accent5": INK}
    for name, colour in colours.items():
        theme.find(f".//{qn(f'a:{name}')}")[0].set("val", colour[1:].upper())
    for font in theme.iter(qn("a:latin")):
        font.set("typeface", ooxml.FONT)
    for effects in theme.iter(qn("a:effectStyle")):
        effects[:] = ooxml.elements("<a:effectLst/>")
    part.blob = etree.tostring(theme, xml_declaration=True, encoding="UTF-8", standalone=True)


def _add(shapes: Any, element: Element, document: Document) -> None:
    match element:
        case Fill(box, colour):
            _fill(shapes.add_shape(MSO_SHAPE.RECTANGLE, *ooxml.frame(box)), colour)
        case Words(box, role="title"):
            title = shapes.title
            title.left, title.top, title.width, title.height = ooxml.frame(box)
            _write(title, element)
            # In front of whatever was drawn before it.
            shapes.element.append(title.element)
        case Words(box, role=role):
            text = shapes.add_textbox(*ooxml.frame(box))
            _write(text, element)
            if role == "number":
                [run] = text.element.xpath(".//a:r")
                run.tag = qn("a:fld")
                run.attrib.update({"id": _PAGE_FIELD, "type": "slidenum"})
        case Grid():
            _table(shapes, element, document.palette)
        case Plot():
            graphs.add(shapes, element, document.palette)
        case Sketch():
            _fishbone(shapes, element)
        case Logo(box):
            picture = shapes.add_picture(io.BytesIO(document.logo), *ooxml.frame(box))
            ooxml.describe(picture, document.firm or "Logo")


def _fill(shape: Any, colour: str) -> None:
    ooxml.paint(shape.fill, colour)
    shape.line.fill.background()


def _write(shape: Any, words: Words, sides: float = 0) -> None:
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = Pt(sides)
    frame.margin_top = frame.margin_bottom = 0
    frame.vertical_anchor = _ANCHORS[words.anchor]
    for number, verse in enumerate(words.verses):
        _verse(frame.add_paragraph() if number else frame.paragraphs[0], verse)
    _mark_up(shape, words.verses)


def _verse(paragraph: Any, verse: Verse) -> None:
    paragraph.alignment, paragraph.line_spacing = _ALIGNS[verse.align], Pt(verse.leading)
    paragraph.space_before = Pt(verse.space_before)
    # An empty cell would take the height of the default size.
    for span in verse.line or (Span(" "),):
        for number, text in enumerate(span.text.split("\n")):
            if number:
                paragraph.add_line_break()
            run = paragraph.add_run()
            run.text, font = text.replace("\t", " "), run.font
            font.size, font.color.rgb = Pt(verse.size), ooxml.rgb(verse.colour)
            font.bold, font.italic = verse.bold or span.bold, verse.italic or span.italic
            font.language_id = MSO_LANGUAGE_ID.BRAZILIAN_PORTUGUESE


def _mark_up(shape: Any, verses: Sequence[Verse]) -> None:
    """Lists and strikethrough, for which python-pptx has no setting."""
    for paragraph, verse in zip(shape.element.iter(qn("a:p")), verses, strict=True):
        struck = [span.struck for span in verse.line for _ in span.text.split("\n")]
        for run, is_struck in zip(paragraph.r_lst, struck, strict=False):
            if is_struck:
                run.rPr.set("strike", "sngStrike")
        if not verse.depth:
            continue
        paragraph.pPr.lvl = min(verse.depth, 4) - 1
        paragraph.pPr.set("marL", str(Pt(verse.indent)))
        paragraph.pPr.set("indent", str(-Pt(verse.hang) if verse.marker else 0))
        if verse.marker == "•":
            paragraph.pPr.extend(ooxml.elements('<a:buChar char="•"/>'))
        elif verse.marker:
            paragraph.pPr.extend(ooxml.elements(_numbering(verse, verses)))


def _numbering(verse: Verse, verses: Sequence[Verse]) -> str:
    """Items count on from a start that they share."""
    before = takewhile(lambda each: each is not verse, verses)
    start = int(verse.marker[:-1])
    for each in reversed(list(before)):
        if each.depth == verse.depth and each.marker == f"{start - 1}.":
            start -= 1
        elif each.depth <= verse.depth:
            break
    return f'<a:buAutoNum type="arabicPeriod" startAt="{min(max(start, 1), 32767)}"/>'


def _table(shapes: Any, grid: Grid, palette: Palette) -> None:
    shape = shapes.add_table(len(grid.rows), len(grid.widths), *ooxml.frame(grid.box))
    shape.element.find(f".//{qn('a:tableStyleId')}").text = _PLAIN_TABLE
    for column, width in zip(shape.table.columns, grid.widths, strict=True):
        column.width = Pt(width)
    for number, (verses, height) in enumerate(zip(grid.rows, grid.heights, strict=True)):
        row = shape.table.rows[number]
        row.height = Pt(height)
        for cell, verse in zip(row.cells, verses, strict=True):
            cell.margin_left = cell.margin_right = Pt(CELL_SIDES)
            cell.margin_top = cell.margin_bottom = Pt(CELL_ENDS - 1)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            ooxml.paint(cell.fill, row_colour(number, palette))
            _verse(cell.text_frame.paragraphs[0], verse)
    _mark_up(shape, [verse for row in grid.rows for verse in row])


def _fishbone(shapes: Any, sketch: Sketch) -> None:
    group, zoom = shapes.add_group_shape(), sketch.box.width / sketch.fish.width
    group.name = "Diagrama de Ishikawa"

    def at(x: float, y: float) -> tuple[int, int]:
        return Pt(sketch.box.x + x * zoom), Pt(sketch.box.y + y * zoom)

    for part in sketch.fish.parts:
        match part:
            case Line(points, colour, weight):
                ends = (*at(*points[0]), *at(*points[-1]))
                line = group.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *ends).line
                line.color.rgb, line.width = ooxml.rgb(colour), Pt(weight * zoom)
            case Polygon(points, colour):
                pen = group.shapes.build_freeform(*at(*points[0]))
                pen.add_line_segments([at(*point) for point in points[1:]])
                _fill(pen.convert_to_shape(), colour)
            case Label(box, text, _, anchor, fill, colour):
                # A little wider than its text, so that it breaks into no more lines.
                x, width = box.x - 4 * BEFORE[anchor], box.width + 4
                place = (*at(x, box.y), Pt(width * zoom), Pt(box.height * zoom))
                if fill:
                    shape = group.shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, *place)
                    shape.adjustments[0] = 5 / min(width, box.height)
                    _fill(shape, fill)
                else:
                    shape = group.shapes.add_textbox(*place)
                size, align = int(SIZE * zoom * 2) / 2, _LABEL_ALIGNS[anchor]
                verse = Verse((Span(text),), size, colour, bool(fill), align=align)
                _write(shape, Words(box, [verse], "middle"), (PADDING - 2) * zoom if fill else 0)
    ooxml.describe(group, sketch.fish.description)
