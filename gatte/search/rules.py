"""Reading what someone searches for, and showing where a text holds it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balcao.core.text.normalising import ANY_WORD, fold, storable, typed_words

SNIPPET_CHARACTERS = 160
# A row of the inbox shows little, and the match must be in it.
LEAD_CHARACTERS = 24

_NUMBER = re.compile(r"(?:br)?[\s()+./-]*(?:[0-9][\s()+./-]*){4,}")
_ADDRESS = re.compile(r"\S*@\S*|\S+\.\w\S*")


@dataclass(frozen=True)
class Query:
    """Whatever is typed is only text: no sign in it is an operator."""

    text: str

    @classmethod
    def of(cls, typed: str) -> "Query":
        return cls(" ".join(unicodedata.normalize("NFC", storable(typed)).split()))

    @property
    def is_identifier(self) -> bool:
        """It may be part of a phone, a protocol, a CNPJ or an e-mail."""
        return bool(_NUMBER.fullmatch(self.text.lower()) or _ADDRESS.fullmatch(self.text))


@dataclass(frozen=True)
class Piece:
    text: str
    is_match: bool = False


def snippet(text: str, query: Query) -> list[Piece]:
    """One line of the text, from just before its first match."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    words = [fold(word) for word in typed_words(query.text)]
    first = next(_matches(line, words), (0, 0))[0]
    start = 0
    if first > 2 * LEAD_CHARACTERS:
        start = line.find(" ", first - LEAD_CHARACTERS, first) + 1 or first
    end = start + SNIPPET_CHARACTERS
    shown = ("…" if start else "") + line[start:end] + ("…" if end < len(line) else "")
    pieces, done = [], 0
    for begins, ends in _matches(shown, words):
        pieces += [Piece(shown[done:begins]), Piece(shown[begins:ends], True)]
        done = ends
    return [piece for piece in (*pieces, Piece(shown[done:])) if piece.text]


def _matches(text: str, sought: Sequence[str]) -> Iterator[tuple[int, int]]:
    for found in ANY_WORD.finditer(text):
        word = fold(found[0])
        if any(_is_match(word, each) for each in sought):
            yield found.span()


def _is_match(word: str, sought: str) -> bool:
    if len(sought) < 3:
        return word == sought
    return sought in word if sought.isdecimal() else word.startswith(sought)
