"""DOCX."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.table import Table
from docx.text.hyperlink import Hyperlink
from docx.text.paragraph import Paragraph

from balcao.core.documents import blocks
from balcao.core.documents.blocks import Block, Content, Run, marked, plain, tidy

USUAL_POINTS = 11.0
LARGER = 1.12

_HEADING = re.compile(r"(?:heading|t[íi]tulo) ?(\d)")
_CONTENTS = re.compile(r"(?:toc|sumário|contents) ?(?:\d|heading)")


def read(data: bytes) -> Content:
    document = docx.Document(BytesIO(data))
    body = document.element.body
    # python-docx passes over content controls, fields and tracked insertions.
    for wrapper in body.xpath(
        ".//w:sdtContent|.//w:sdt|.//w:ins|.//w:moveTo|.//w:smartTag|.//w:fldSimple"
    ):
        for child in list(wrapper):
            wrapper.addprevious(child)
    for box in body.xpath(".//w:txbxContent[not(ancestor::*[local-name()='Fallback'])]"):
        anchor = list(box.iterancestors(qn("w:p")))[-1]
        for child in reversed(list(box)):
            anchor.addnext(child)
    content = Content(list(_Document(document).blocks(document)))
    if pictures := len(body.xpath(".//pic:pic")):
        content.notes.append(f"As imagens do documento ({pictures}) não entram nos artigos.")
    return content


def _shows_address(link: Hyperlink) -> bool:
    return "." in link.text and tidy(link.text) in link.url


class _Document:
    def __init__(self, document: Any) -> None:
        self._document = document
        self._counts: dict[str, list[int]] = {}
        self._styles = cache(self._inherited)
        self._is_bulleted = cache(self._has_bullets)
        sizes: Counter[float] = Counter()
        for paragraph in document.paragraphs:
            sizes[self._points(paragraph)] += len(paragraph.text)
        self._usual = max(sizes, key=sizes.__getitem__, default=USUAL_POINTS)

    def blocks(self, container: Any) -> Iterator[Block]:
        for item in container.iter_inner_content():
            yield from self._table(item) if isinstance(item, Table) else self._paragraph(item)

    def _table(self, table: Table) -> Iterator[Block]:
        rows = []
        for row in table.rows:
            # A cell that spans several columns is given once for each.
            cells = {id(cell): cell for cell in row.cells}.values()
            rows.append([list(self.blocks(cell)) for cell in cells])
        if all(len(row) == 1 for row in rows):
            yield from (block for row in rows for block in row[0])
        else:
            yield from blocks.table(
                [" ".join(block.text for block in cell) for cell in row] for row in rows
            )

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Block]:
        styles = self._styles_of(paragraph)
        names = [(style.name or "").lower() for style in styles]
        lines = [line for line in map(marked, self._lines(paragraph)) if line]
        if not lines or any(map(_CONTENTS.match, names)):
            return
        if level := self._level(paragraph, names):
            self._counts.clear()
            yield Block(plain(" ".join(lines)), level)
        elif (points := self._points(paragraph)) >= self._usual * LARGER:
            yield blocks.large(" ".join(lines), points)
        else:
            yield blocks.paragraph(self._marker(paragraph) + lines[0])
            yield from (blocks.paragraph(line, is_tight=True) for line in lines[1:])

    def _lines(self, paragraph: Paragraph) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
        for item in paragraph.iter_inner_content():
            for run in item.runs if isinstance(item, Hyperlink) else [item]:
                own = self._styles(run.element.style) if run.element.style else []
                bolds = (each.font.bold for each in (run, *own, *self._styles_of(paragraph)))
                is_bold = next((bold for bold in bolds if bold is not None), False)
                first, *rest = run.text.split("\n")
                lines[-1].append((first, is_bold))
                lines += [[(text, is_bold)] for text in rest]
            if isinstance(item, Hyperlink) and item.address and not _shows_address(item):
                lines[-1].append((f" ({item.url})", False))
        return lines

    def _level(self, paragraph: Paragraph, names: list[str]) -> int:
        if len(paragraph.text) > blocks.LONGEST_HEADING:
            return 0
        for name in names:
            if found := _HEADING.fullmatch(name):
                return int(found[1]) + 1
        if names[:1] == ["title"]:
            return 1
        outline = self._setting(paragraph, "w:outlineLvl")
        # Level 9 is body text.
        return int(outline) + 2 if outline and outline != "9" else 0

    def _points(self, paragraph: Paragraph) -> float:
        sizes = (style.font.size for style in self._styles_of(paragraph))
        inherited = next((size.pt for size in sizes if size), USUAL_POINTS)
        written = [run.font.size for run in paragraph.runs if run.text.strip()]
        return min((size.pt if size else inherited for size in written), default=inherited)

    def _marker(self, paragraph: Paragraph) -> str:
        """Word stores no bullet or number with the text."""
        listed = self._setting(paragraph, "w:numPr/w:numId")
        if not listed.isdecimal() or listed == "0":
            return ""
        depth = int(self._setting(paragraph, "w:numPr/w:ilvl") or 0)
        if self._is_bulleted(listed, depth):
            return "- "
        counts = (self._counts.get(listed, []) + [0] * (depth + 1))[: depth + 1]
        counts[depth] += 1
        self._counts[listed] = counts
        return ".".join(str(count) for count in counts if count) + ". "

    def _has_bullets(self, listed: str, depth: int) -> bool:
        numbering = self._document.part.numbering_part.element
        abstract = f"../w:num[@w:numId={listed}]/w:abstractNumId/@w:val"
        level = f"w:abstractNum[@w:abstractNumId={abstract}]/w:lvl[@w:ilvl={depth}]"
        return numbering.xpath(f"{level}/w:numFmt/@w:val") in ([], ["bullet"], ["none"])

    def _setting(self, paragraph: Paragraph, path: str) -> str:
        """A paragraph's own value, or its style's."""
        owners = [paragraph.paragraph_format, *self._styles_of(paragraph)]
        values = (value for each in owners for value in each.element.xpath(f"w:pPr/{path}/@w:val"))
        return str(next(values, ""))

    def _styles_of(self, paragraph: Paragraph) -> list[Any]:
        element: Any = paragraph.paragraph_format.element
        return self._styles(element.style)

    def _inherited(self, style_id: str | None) -> list[Any]:
        """A style and those that it is based on. python-docx takes a millisecond to find one."""
        styles = self._document.styles
        style = next((each for each in styles if each.style_id == style_id), None)
        style, chain = style or styles.default(WD_STYLE_TYPE.PARAGRAPH), []
        while style is not None and style not in chain:
            chain.append(style)
            style = style.base_style
        return chain
