"""The fonts of PDFs and pictures: Helvetica, and DejaVu Sans for the signs that it lacks."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import groupby

# Stands for a character that neither font has.
GAP = "□"
# By bold and italic.
_HELVETICA = {
    (False, False): "Helvetica",
    (True, False): "Helvetica-Bold",
    (False, True): "Helvetica-Oblique",
    (True, True): "Helvetica-BoldOblique",
}
_SIGNS = "DejaVuSans"
_LOOKALIKES = {
    "✅": "✓",
    "❌": "✗",
    "❎": "✗",
    "⭐": "★",
    "❗": "!",
    "❓": "?",
    "➕": "+",
    "➖": "−",
    # A status is often only a colour, which three equal gaps would lose.
    "🔴": "(vermelho)",
    "🟠": "(laranja)",
    "🟡": "(amarelo)",
    "🟢": "(verde)",
    "🔵": "(azul)",
}
# An emoji's style, its skin tone and the key drawn around a digit.
_MODIFIERS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\u20e3]")
MOST_NAMED = 5


def file(*, bold: bool = False) -> str:
    """DejaVu Sans, from matplotlib's wheel. Importing matplotlib would write to the home folder."""
    name = f"matplotlib/mpl-data/fonts/ttf/{_SIGNS}{'-Bold' if bold else ''}.ttf"
    return str(distribution("matplotlib").locate_file(name))


def printable(text: str) -> str:
    return "".join(map(_drawn, unicodedata.normalize("NFC", text)))


def runs(text: str, *, bold: bool = False, italic: bool = False) -> list[tuple[str, str]]:
    """The printable text in stretches of one font, each after that font's name in ReportLab."""
    return [
        (_HELVETICA[bold, italic] if western else _SIGNS, "".join(chars))
        for western, chars in groupby(printable(text), is_western)
    ]


def width(text: str, size: float, *, bold: bool = False) -> float:
    from reportlab.pdfbase.pdfmetrics import stringWidth

    return sum(stringWidth(part, font, size) for font, part in runs(text, bold=bold))


def is_western(char: str) -> bool:
    return char in "\n\xa0" or (char.isprintable() and bool(char.encode("cp1252", "ignore")))


def notice(text: str) -> str:
    """What a reader is told when some of the text could not be drawn."""
    chars = dict.fromkeys(unicodedata.normalize("NFC", text))
    codes = [f"U+{ord(char):04X}" for char in chars if char != GAP and _drawn(char) == GAP]
    if not codes:
        return ""
    named = ", ".join(codes[:MOST_NAMED]) + ("…" if len(codes) > MOST_NAMED else "")
    return f"{GAP} marca um sinal que não pôde ser desenhado aqui ({named})."


@lru_cache(maxsize=4096)
def _drawn(char: str) -> str:
    if is_western(char):
        return char
    if char.isspace():
        return " "
    # Controls, joiners and an emoji's modifiers have no shape of their own.
    if unicodedata.category(char) in ("Cc", "Cf") or _MODIFIERS.match(char):
        return ""
    forms = (_LOOKALIKES.get(char, char), unicodedata.normalize("NFKC", char))
    return next((form for form in forms if all(map(_has, form))), GAP)


def _has(char: str) -> bool:
    # ReportLab would set a right-to-left script backwards.
    is_backwards = unicodedata.bidirectional(char) in ("R", "AL")
    return ord(char) in _signs() and not is_backwards


@cache
def _signs() -> frozenset[int]:
    """Registers the font on first use, and returns the characters that it has."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    font = TTFont(_SIGNS, file())
    registerFont(font)
    return frozenset(font.face.charToGlyph)
