"""Cleaning, measuring and wrapping the text of a diagram."""

import math
import re
import unicodedata
from functools import lru_cache

from balcao.core.text.normalising import shorten
from consultor.rules import typefaces

SIZE = 12
LEADING = 14
# Between a task's or a band's border and its text.
PADDING = 7

_ILLEGAL_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def clean(text: str, limit: int) -> str:
    """One line that XML can hold."""
    legal = _ILLEGAL_IN_XML.sub("", text).replace("\ufeff", "")
    return shorten(unicodedata.normalize("NFC", legal), limit)


def width(text: str, *, bold: bool = False) -> float:
    return sum(_advance(char, bold) for char in text) * SIZE / 1000


def wrap(text: str, limit: float, *, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", bold=bold) <= limit:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for char in word:
            if lines[-1] and width(lines[-1] + char, bold=bold) > limit:
                lines.append("")
            lines[-1] += char
    return lines


def extent(text: str, limit: float) -> tuple[int, int]:
    """The width and height of wrapped text. The limit gives way to a long word, up to a point."""
    lines = wrap(text, room_for(text, limit))
    return math.ceil(max(map(width, lines), default=0)), len(lines) * LEADING


def room_for(text: str, limit: float) -> int:
    longest_word = max(map(width, text.split()), default=0)
    return math.ceil(min(max(limit, longest_word), 1.6 * limit))


def band_length(text: str) -> int:
    """How long a band must be to hold the text in two lines."""
    length = room_for(text, max(width(text) / 2, 70))
    while len(wrap(text, length)) > 2:
        length += SIZE
    return length + 2 * PADDING


@lru_cache(maxsize=1024)
def _advance(char: str, bold: bool) -> int:
    """In thousandths of the font's size."""
    printed = round(typefaces.width(char, 1000, bold=bold))
    # A browser draws these from another font, in which an emoji is wider than it is tall.
    return printed if typefaces.is_western(char) else max(printed, 1250)
