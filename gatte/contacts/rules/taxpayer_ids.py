"""Brazilian taxpayer numbers: CNPJ, with or without letters, and CPF."""

import re

from validate_docbr import CNPJ, CPF

_GAP = r"[ ./-]{0,3}"
_LAYOUTS = (
    _GAP.join([*(rf"[0-9A-Z]{{{size}}}" for size in (2, 3, 3, 4)), "[0-9]{2}"]),
    _GAP.join(rf"[0-9]{{{size}}}" for size in (3, 3, 3, 2)),
)
# A look-ahead, so that a false start such as the word before it hides no document.
_CANDIDATES = [
    re.compile(rf"(?:(?<![0-9A-Z])|(?<=CNPJ)|(?<=CPF))(?=({layout})(?![0-9A-Z]))")
    for layout in _LAYOUTS
]


def read(text: str) -> str | None:
    """The number without its punctuation, if its check digits are right."""
    bare = re.sub(r"[\s./-]", "", text).upper()
    if re.fullmatch(r"[0-9]{11}", bare):
        return bare if CPF().validate(bare) else None
    if re.fullmatch(r"[0-9A-Z]{12}[0-9]{2}", bare) and len(set(bare)) > 1:
        return bare if CNPJ().validate(bare) else None
    return None


def find(text: str) -> str | None:
    """The first valid CNPJ in a sentence, or else its first valid CPF."""
    written = (found[1] for pattern in _CANDIDATES for found in pattern.finditer(text.upper()))
    return next(filter(None, map(read, written)), None)


def display(document: str) -> str:
    return str(CPF().mask(document) if len(document) == 11 else CNPJ().mask(document))
