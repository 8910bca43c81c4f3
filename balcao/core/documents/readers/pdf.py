"""PDF, which stores letters and their places: paragraphs, tables and headings are inferred.

PDFium is not thread-safe, so only a reading process of its own imports this.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from balcao.core.documents import blocks, lines
from balcao.core.documents.blocks import Block, Content, label, marked, plain
from balcao.core.documents.readers.pdf_lines import Line, Page, page_of
from balcao.core.tables.values import Unreadable, too_large
from balcao.core.text.normalising import fold

MAX_PAGES = 1_000
# The share of a page's height, at each end, in which headers and footers are looked for.
MARGIN = 0.13
LARGER = 1.12
# A scanner may stamp a few words on a page.
FEWEST_LETTERS = 60
RECOGNISE = "Passe o arquivo por um programa de OCR, ou envie o documento original."

_PAGE_NUMBER = re.compile(r"\W*(p(ag(ina|e)?)?\.? ?)?(\d{1,4}|[ivx]{1,4})( ?(de|of|/) ?\d+)?\W*")

# A table's row is its cells, and a cell is its lines. A line of text is a row of one cell.
Row = list[list[Line]]
# The level of each bookmark, by its page and its label.
Outline = dict[tuple[int, str], int]


def read(data: bytes, progress: Callable[[float], None]) -> Content:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("O PDF é protegido por senha. Envie uma cópia sem senha.") from None
        raise
    if len(document) > MAX_PAGES:
        raise too_large(MAX_PAGES, "páginas")
    pages = []
    for index in range(len(document)):
        pages.append(page_of(document, index))
        progress(index / len(document))
    scanned = [page.number for page in pages if _is_scanned(page)]
    pages = [page for page in pages if page.number not in scanned]
    if scanned and not any(page.lines for page in pages):
        raise Unreadable(f"O PDF é digitalizado (escaneado): tem imagens, e não texto. {RECOGNISE}")
    notes = []
    if scanned:
        notes.append(
            f"Páginas digitalizadas (só imagem), que não foram lidas: {_ranges(scanned)}. "
            f"{RECOGNISE}"
        )
    _drop_running_lines(pages)
    written = [line for page in pages for line in page.lines]
    return Content(list(_Layout(written, _outline(document)).blocks()), notes=notes)


def _is_scanned(page: Page) -> bool:
    """A page whose fonts do not say which letters they draw is no better than a picture."""
    text = "".join(line.text for line in page.lines)
    readable = len(blocks.tidy(text).replace("\ufffd", ""))
    return (page.is_pictured and len(text) < FEWEST_LETTERS) or readable < len(text) / 2


def _ranges(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return ", ".join(
        f"{run[0]} a {run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs
    )


def _outline(document: pdfium.PdfDocument) -> Outline:
    found = {}
    for bookmark in document.get_toc():
        target = bookmark.get_dest()
        if target and (index := target.get_index()) is not None:
            found[index + 1, label(bookmark.get_title())] = bookmark.level + 1
    return found


def _usual_size(written: Sequence[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in written:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1)


def _drop_running_lines(pages: Sequence[Page]) -> None:
    """Headers, footers and page numbers: at a page's edge, where other pages have the like."""
    usual = _usual_size([line for page in pages for line in page.lines])

    def shapes(line: Line) -> set[tuple[int, str]]:
        """Its text, and its text with one number counted from its page's."""
        text = line.text
        # A chapter's heading may differ from the next one's only by its number.
        numbers = re.finditer(r"\d{1,4}", text) if line.size < usual * LARGER else ()
        paged = (f"{text[: n.start()]}{int(n[0]) - line.page}{text[n.end() :]}" for n in numbers)
        return {(_height(line), each) for each in (text, *paged)}

    counts = Counter(each for page in pages for each in set().union(*map(shapes, page.lines)))

    def is_repeated(line: Line) -> bool:
        return any(counts[shape] > 1 for shape in shapes(line))

    at_height: defaultdict[int, list[bool]] = defaultdict(list)
    for line in (line for page in pages for line in page.lines):
        at_height[_height(line)].append(is_repeated(line))

    def is_running(line: Line) -> bool:
        repeats = at_height[_height(line)]
        is_usual = sum(repeats) >= max(2, 0.4 * len(pages), 0.5 * len(repeats))
        # A header that names the chapter is not repeated in a chapter of one page.
        is_alike = is_repeated(line) or line.size < usual
        return (is_usual and is_alike) or bool(_PAGE_NUMBER.fullmatch(fold(line.text)))

    for page in pages:
        reach = MARGIN * (page.bottom - page.top)
        for edge, is_upward in ((page.top, False), (page.bottom, True)):
            for _, level in groupby(sorted(page.lines, key=_height, reverse=is_upward), _height):
                row = list(level)
                if abs(row[0].y - edge) > reach or not all(map(is_running, row)):
                    break
                page.lines = [line for line in page.lines if line not in row]


class _Layout:
    def __init__(self, written: Sequence[Line], outline: Outline) -> None:
        self._written, self._outline = written, outline
        self._usual = _usual_size(written)
        steps = [
            (below.y - above.y) / below.size
            for above, below in pairwise(written)
            if above.size == below.size
            and 0.9 < (below.y - above.y) / below.size < 2.6
            and below.text[0].islower()
        ]
        # From one line of a paragraph to the next, in ems, with some slack.
        self._leading = 1.15 * (sorted(steps)[len(steps) // 2] if steps else 1.35)
        self._margins: defaultdict[int, float] = defaultdict(float)
        for line in written:
            self._margins[_column(line)] = max(self._margins[_column(line)], line.right)

    def blocks(self) -> Iterator[Block]:
        for is_table, group in groupby(self._rows(), lambda row: len(row) > 1):
            rows = list(group)
            if not is_table:
                yield from self._paragraphs([row[0][0] for row in rows])
            elif len(rows) == 1:
                yield self._block([line for cell in rows[0] for line in cell], is_tight=False)
            else:
                yield from blocks.table([_joined(cell) for cell in row] for row in rows)

    def _rows(self) -> list[Row]:
        """A table is written cell by cell, so a cell starts to the right of the one before."""
        rows: list[Row] = []
        for line in self._written:
            row = rows[-1] if rows and rows[-1][-1][-1].page == line.page else [[]]
            last = row[-1][-1] if row[-1] else None
            if last and line.left > max(each.right for each in row[-1]) and _is_beside(row, line):
                # The first cell's earlier lines were taken for text.
                while len(row) == 1 and len(rows) > 1 and _is_above(rows[-2], row[0][0], line):
                    row[0].insert(0, rows.pop(-2)[0][0])
                row.append([line])
            elif (
                last and len(row) > 1 and line.left > row[-2][0].right and self._is_next(last, line)
            ):
                row[-1].append(line)
            else:
                rows.append([[line]])
        return rows

    def _paragraphs(self, written: Sequence[Line]) -> Iterator[Block]:
        paragraph, is_tight = [written[0]], False
        for above, line in pairwise(written):
            if self._continues(paragraph, line):
                paragraph.append(line)
            else:
                yield self._block(paragraph, is_tight=is_tight)
                paragraph, is_tight = [line], self._is_next(above, line)
        yield self._block(paragraph, is_tight=is_tight)

    def _continues(self, paragraph: Sequence[Line], line: Line) -> bool:
        above = paragraph[-1]
        if above.size != line.size or self._level([line]) or self._level(paragraph):
            return False
        if above.size >= self._usual * LARGER:
            is_new = blocks.NUMBER.match(line.text) or above.text.endswith("?")
            return 0 < line.y - above.y < 1.6 * line.size and not is_new
        is_lower = line.text[0].islower()
        if line.page != above.page or line.y < above.y:
            if lines.is_ended(above.text):
                return False
        elif not self._is_next(above, line):
            return False
        if above.is_bold != line.is_bold and not is_lower and (line.is_bold or len(paragraph) == 1):
            return False
        margin = max(self._margins[_column(above) - step] for step in (0, 1))
        first_word = (line.right - line.left) * (len(line.runs[0][0]) + 2) / len(line.text)
        is_full = above.right + first_word > margin and len(above.text) > 25
        return lines.continues(above.text, line.text, is_full=is_full)

    def _is_next(self, above: Line, line: Line) -> bool:
        return line.page == above.page and 0 < line.y - above.y <= self._leading * line.size

    def _level(self, paragraph: Sequence[Line]) -> int:
        if not self._outline or len(paragraph) > 4:
            return 0
        return self._outline.get((paragraph[0].page, label(_joined(paragraph))), 0)

    def _block(self, paragraph: Sequence[Line], *, is_tight: bool) -> Block:
        text = _joined(paragraph)
        if level := self._level(paragraph):
            return Block(plain(text), level)
        if paragraph[0].size >= self._usual * LARGER and not lines.LEADER.search(plain(text)):
            return blocks.large(text, paragraph[0].size)
        return blocks.paragraph(text, is_tight=is_tight)


def _height(line: Line) -> int:
    return round(line.y / 3)


def _column(line: Line) -> int:
    return int(line.left // 100)


def _is_beside(row: Row, line: Line) -> bool:
    """The top of a page's second column is much further up than that of a row's next cell."""
    return -10 * line.size < line.y - row[-1][-1].y < (0.6 if len(row) == 1 else 2) * line.size


def _is_above(row: Row, first: Line, beside: Line) -> bool:
    line = row[0][0]
    is_level = beside.y - line.size / 2 < line.y < first.y
    return len(row) == 1 and line.page == first.page and line.right < beside.left and is_level


def _joined(paragraph: Sequence[Line]) -> str:
    runs = list(paragraph[0].runs)
    # A bullet is often a sign of a font's own, which would be dropped as unreadable.
    if bullet := blocks.BULLET.match(paragraph[0].text):
        runs[0] = (f"- {runs[0][0][bullet.end() :]}", False)
    for line in paragraph[1:]:
        end, between = lines.seam(runs[-1][0], line.text)
        runs[-1:] = [(end + between, runs[-1][1]), *line.runs]
    return marked(runs)
