"""What PDFium sees on each page: lines of text, with their place and their type."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from balcao.core.documents.blocks import BULLET, NUMBER, Run

# In ems: a gap between words that is wider than this parts two cells.
CELL_GAP = 1.15
# The share of a page that its pictures cover, from which it may be a scan.
PICTURED = 0.3

_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|cmbx")
# PDFium's mark for a hyphen at the end of a line.
_HYPHEN = "\x02"


@dataclass
class Line:
    """Words that run on along one baseline. Measures are points, and `y` grows down the page."""

    runs: list[Run]
    left: float
    right: float
    y: float
    size: float
    page: int = 0
    angle: int = 0

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)

    @property
    def is_bold(self) -> bool:
        return all(is_bold for text, is_bold in self.runs if any(map(str.isalpha, text)))


@dataclass
class Page:
    number: int
    top: float
    bottom: float
    is_pictured: bool
    lines: list[Line] = field(default_factory=list)


def page_of(document: pdfium.PdfDocument, index: int) -> Page:
    page = document[index]
    words = list(_words(page.get_textpage()))
    # Text at another angle than the rest is a watermark or a stamp.
    angles = Counter(word.angle for word in words)
    angle = max(angles, key=angles.__getitem__, default=0)
    left, bottom, right, top = page.get_bbox()
    edges = [_turned(left, bottom, angle)[1], _turned(right, top, angle)[1]]
    covered = 0.0
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        x, y, far_x, far_y = picture.get_bounds()
        covered += (far_x - x) * (far_y - y)
    is_pictured = covered > PICTURED * (right - left) * (top - bottom)
    found = Page(index + 1, min(edges), max(edges), is_pictured)
    for word in words:
        word.page = found.number
        if word.angle == angle and not (found.lines and _extend(found.lines[-1], word)):
            found.lines.append(word)
    found.lines = [
        line for _, level in groupby(found.lines, lambda line: line.y) for line in _justified(level)
    ]
    page.close()
    return found


def _justified(level: Iterable[Line]) -> list[Line]:
    """Justified words can stand as far apart as cells, but all by the same distance."""
    parts = list(level)
    gaps = [after.left - before.right for before, after in pairwise(parts)]
    are_words = all(len(part.runs) == 1 for part in parts)
    if len(gaps) < 2 or not are_words or max(gaps) - min(gaps) > parts[0].size / 5:
        return parts
    runs = [run for part in parts for run in ((" ", False), *part.runs)][1:]
    return [replace(parts[0], runs=runs, right=parts[-1].right)]


def _extend(line: Line, word: Line) -> bool:
    em, gap = max(line.size, word.size), word.left - line.right
    if abs(word.y - line.y) > em / 2 or gap < -em:
        return False
    is_marker = len(line.runs) == 1 and (line.text == "o" or _is_marker(f"{line.text} x"))
    if gap > em * (5 if is_marker else CELL_GAP):
        return False
    if is_marker:
        line.size = word.size
        if line.text == "o" and gap > em / 2:
            line.runs = [("•", False)]  # Word's second bullet is a letter.
    line.runs += [(" ", False), *word.runs]
    line.right = word.right
    return True


def _is_marker(start: str) -> bool:
    found = BULLET.match(start) or NUMBER.match(start)
    return bool(found and found.end() == len(start) - 1)


def _words(text: pdfium.PdfTextPage) -> Iterator[Line]:
    codes = (raw.FPDFText_GetUnicode(text, at) for at in range(text.count_chars()))
    letters = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    x, y = ctypes.c_double(), ctypes.c_double()
    for word in re.finditer(rf"[^\s{_HYPHEN}]+{_HYPHEN}?", letters):
        first, last = word.start(), word.end() - 1
        raw.FPDFText_GetMatrix(text, first, matrix)
        raw.FPDFText_GetCharOrigin(text, first, x, y)
        name.value = b""
        raw.FPDFText_GetFontInfo(text, first, name, len(name), None)
        is_bold = bool(_BOLD.search(name.value)) or raw.FPDFText_GetFontWeight(text, first) >= 700
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10
        size = abs(raw.FPDFText_GetFontSize(text, first)) * math.hypot(matrix.c, matrix.d)
        left, baseline = _turned(x.value, y.value, angle)
        box = text.get_charbox(last, loose=True)
        right = max(_turned(box[0], box[1], angle)[0], _turned(box[2], box[3], angle)[0])
        # An emoji comes as two halves.
        written = word[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        runs = [(written.replace(_HYPHEN, "-"), is_bold)]
        yield Line(runs, left, right, baseline, round(size * 2) / 2 or 1, angle=angle)


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """Along the text, and down from it."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos
