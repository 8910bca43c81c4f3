"""What every reader hands over: headings and paragraphs, written as WhatsApp shows them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from balcao.core.text.normalising import words

# Levels. A format's own headings come first, from 1, and then what only looks like a heading.
LARGE, BOLD, PLAIN, QUESTION = 100, 200, 300, 400
LONGEST_HEADING = 500

BULLET = re.compile(r"(?:[•◦▪▫■●○‣·➢►✓\ue000-\uf8ff]\s*|[-–—*+]\s+)(?=\S)")
NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,2})+\.?|\d{1,3}(?:[.)]|\s?[-–—])|[a-z]\))\s+(?=\S)")

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\ud800-\udfff\ue000-\uf8ff]"
)
_BOLD = re.compile(r"(?<!\w)\*([^\s*][^*]*)\*(?!\w)")

# Some text, and whether it is bold.
Run = tuple[str, bool]


@dataclass(frozen=True)
class Block:
    text: str
    # Above zero for a heading. The higher, the deeper.
    level: int = 0
    # It follows the block before it with no empty line between them.
    is_tight: bool = False
    is_item: bool = False


@dataclass
class Content:
    blocks: list[Block]
    title: str = ""
    # What was left out, for the person who imports.
    notes: list[str] = field(default_factory=list)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def marked(runs: Iterable[Run]) -> str:
    """One line, with its bold parts between asterisks."""
    merged: list[Run] = []
    for text, is_bold in runs:
        # A space between two bold words need not be bold itself.
        merged.append((text, merged[-1][1] if merged and not text.strip() else is_bold))
    parts = [("".join(t for t, _ in same), bold) for bold, same in groupby(merged, lambda r: r[1])]
    line = ""
    for at, (text, is_bold) in enumerate(parts):
        after = parts[at + 1][0] if at + 1 < len(parts) else ""
        # WhatsApp shows the asterisks of a bold that starts or ends inside a word.
        is_inside = (line[-1:] + text[:1]).isalnum() and line
        is_inside = is_inside or ((text[-1:] + after[:1]).isalnum() and after)
        if is_bold and not is_inside and "*" not in text and any(map(str.isalnum, text)):
            text = text.replace(text.strip(), f"*{text.strip()}*", 1)
        line += text
    return tidy(line)


def plain(text: str) -> str:
    return _BOLD.sub(r"\1", text)


def is_bold(text: str) -> bool:
    """Whether all its words are, apart from a number in front."""
    return "*" in text and not words(_BOLD.sub("", unnumbered(text)))


def unnumbered(text: str) -> str:
    found = BULLET.match(text) or NUMBER.match(text)
    return text[found.end() :] if found else text


def label(text: str) -> str:
    """What two spellings of a heading share."""
    return " ".join(words(unnumbered(plain(text))))


def paragraph(text: str, *, is_tight: bool = False) -> Block:
    """A paragraph that may start with a typed bullet or number."""
    if bullet := BULLET.match(text):
        return Block(f"- {tidy(text[bullet.end() :])}", is_tight=is_tight, is_item=True)
    return Block(tidy(text), is_tight=is_tight, is_item=bool(NUMBER.match(plain(text))))


def large(text: str, points: float) -> Block:
    """A paragraph in larger type than the body's: a heading, unless it reads as a sentence."""
    bare = tidy(plain(text))
    if len(bare) > LONGEST_HEADING or (bare.endswith(".") and len(bare) > 60) or not words(bare):
        return paragraph(text)
    return Block(bare, LARGE + max(0, 72 - round(points)))


def table(rows: Iterable[Sequence[str]]) -> list[Block]:
    """A phone has no room for columns, so each row is a line that names its values."""
    filled = [[tidy(cell) for cell in row] for row in rows if any(map(tidy, row))]
    width = max(map(len, filled), default=0)
    if width == 1:
        return [paragraph(row[0]) for row in filled]
    asked = [row for row in filled if len(row) == 2 and plain(row[0]).endswith("?")]
    if width == 2 and len(asked) > len(filled) / 2:
        pairs = filled[filled[0] not in asked :]
        return [
            Block(cell) if at else Block(plain(cell), QUESTION)
            for row in pairs
            for at, cell in enumerate(row)
        ]
    header = [plain(cell) for cell in filled[0]] if width > 2 and len(filled) > 1 else []
    return [Block(f"- {_row(row, header)}", is_item=True) for row in filled[bool(header) :]]


def _row(row: Sequence[str], header: Sequence[str]) -> str:
    if len(row) != len(header):
        cells = [cell for cell in row if cell]
        return f"{cells[0].rstrip(':')}: {cells[1]}" if len(cells) == 2 else " | ".join(cells)
    named = zip(header, row, strict=True)
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)
