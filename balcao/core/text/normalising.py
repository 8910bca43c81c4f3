"""Making typed text safe to store and easy to compare."""

import re
import unicodedata

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[a-z0-9]+")
ANY_WORD = re.compile(r"[^\W_]+")

ACCENTS = {"a": "áàâãä", "c": "ç", "e": "éèêë", "i": "íìîï", "n": "ñ", "o": "óòôõö", "u": "úùûü"}


def storable(text: str) -> str:
    """Drop what PostgreSQL and UTF-8 cannot hold: NUL characters and lone surrogates."""
    return _UNSTORABLE.sub("", text)


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks, and with single spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return " ".join(_NOT_ASCII.sub(_unless_a_mark, decomposed).split())


def words(text: str) -> list[str]:
    """The folded words and numbers of a text, without its punctuation."""
    return _WORD.findall(fold(text))


def typed_words(text: str) -> list[str]:
    """The words of any script as they are written, once each, and cut to what an index holds."""
    found = ANY_WORD.findall(unicodedata.normalize("NFC", storable(text)))
    return list(dict.fromkeys(word[:200] for word in found if fold(word)))


def accented(text: str, also: str = "") -> str:
    """A pattern, for Python or PostgreSQL, that finds a text with any accents or none.

    `also` adds alternatives, each after a "|", for every letter that can take an accent.
    """
    return "".join(
        f"(?:[{spellings(char)}]{also})" if char in ACCENTS else re.escape(char)
        for char in fold(text)
    )


def spellings(letter: str) -> str:
    """A plain lower-case letter in both cases, with each accent that it can take."""
    lower = letter + ACCENTS.get(letter, "")
    return lower + lower.upper()


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, cut between words where there are several."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    return line[: limit - 1].rsplit(" ", 1)[0].rstrip(",;:.") + "…"


def _unless_a_mark(found: re.Match[str]) -> str:
    return "" if unicodedata.category(found[0]) in {"Mn", "Me", "Cf"} else found[0]
