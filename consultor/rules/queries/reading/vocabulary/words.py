"""A text's words, and the forms under which two of them are the same word."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from balcao.core.text.normalising import fold, storable

_TOKEN = re.compile(
    r"\d{4}-\d\d(?:-\d\d)?(?!\d)|\d\d?[/-]\d\d?[/-]\d{2,4}(?!\d)|\d\d?/(?:\d{4}|\d\d?)(?!\d)"
    r"|\d+(?:[.,]\d+)*|[rR]\$|\b[nN]\.?[º°]|[^\W\d_]+|[<>!]=|[%*×÷+/<>=(),;−]|(?<!\w)-|-(?!\w)"
)
_PLURALS = (
    (r"[oa]es$", "ao"),
    (r"(?<=..[aeou])is$", "l"),
    (r"ns$", "m"),
    (r"(?<=[aeiou][rz])es$", ""),
    (r"(?<=..[^s])s$", ""),
)
_VERB = re.compile(
    r"(?:[aei](?:r|mos|ram|ndo|rao|remos|ria)|[ai]d[oa]s?|ou|e[iu]|iu|ava|avam|[ae]m)$"
)
_PARTICIPLE = re.compile(r"(?:(?:re)?abert|pag|feit|aceit)[oa]s?|entregues?")
_ENDING = re.compile(r"(?:[ai]mento|[ai]?cao|ncia|nte|ed|ing|i?[aeo])$")
_DEED = re.compile(r"eita|agem|(?:[aei]d)?ura|[ae]nca|[ai]mento|[ai]cao|io")
_SOUNDS = str.maketrans({"y": "i", "w": "v", "z": "s", "k": "c", "h": None})


@dataclass(frozen=True)
class Word:
    typed: str
    plain: str
    # Where it is in its text.
    start: int
    end: int

    @property
    def stem(self) -> str:
        return singular(self.plain)

    @property
    def is_plural(self) -> bool:
        return self.stem != self.plain

    @property
    def is_verb(self) -> bool:
        """By its ending alone, so "pedido" and "valor" are not told from verbs."""
        return bool(_VERB.search(self.plain) or _PARTICIPLE.fullmatch(self.plain))


def composed(text: str) -> str:
    """With each accent in its letter, which is the text that a word's place refers to."""
    return unicodedata.normalize("NFC", storable(text))


def split(text: str) -> list[Word]:
    found = (Word(it[0], _plain(it[0]), *it.span()) for it in _TOKEN.finditer(composed(text)))
    return [word for word in found if word.plain]


def plains(text: str) -> tuple[str, ...]:
    return tuple(word.plain for word in split(text))


def squeezed(parts: Sequence[str]) -> str:
    """The same for "SulAmérica" and "sul america"."""
    return "".join(part for part in parts if part[:1].isalnum())


@lru_cache(maxsize=20_000)
def singular(plain: str) -> str:
    if plain in {"mes", "pais", "mais", "status"}:
        return plain
    for ending, replacement in _PLURALS:
        shorter, count = re.subn(ending, replacement, plain)
        if count:
            return shorter
    return plain


@lru_cache(maxsize=20_000)
def root(plain: str) -> str:
    """What "extraviadas" shares with "Extravio". It is the word itself when too short to tell."""
    bare = _ENDING.sub("", _VERB.sub("", singular(plain))).removesuffix("i")
    return bare if len(bare) >= 4 else singular(plain)


def is_deed_of(noun: str, verb: str) -> bool:
    """As "colheita" is of "colhemos", and "lavagem" of "lavados"."""
    stem = _VERB.sub("", verb)
    is_shared = stem != verb and len(stem) >= 3 and noun.startswith(stem)
    return is_shared and bool(_DEED.fullmatch(singular(noun)[len(stem) :]))


def forms(plain: str) -> Iterator[str]:
    """The forms under which a dictionary may list it, the likeliest first."""
    yield plain
    yield (one := singular(plain))
    yield plain.removesuffix("s")
    if len(one) < 4:
        return
    if one.endswith("a"):
        yield one[:-1] if one.endswith("ora") else f"{one[:-1]}o"
    base = _VERB.sub("", plain) if _VERB.search(plain) else re.sub(r"[aeio]$", "", plain)
    base = re.sub(r"qu$", "c", re.sub(r"gu$", "g", base))
    yield from (base + ending for ending in ("ar", "er", "ir") if len(base) > 2)


def sounds_like(typed: str, known: str) -> bool:
    """Two letters swapped, one doubled, or another spelling of one sound."""
    if len(typed) == len(known) >= 5:
        apart = [at for at in range(len(typed)) if typed[at] != known[at]]
        if len(apart) == 2 and apart[1] - apart[0] == 1 and sorted(typed) == sorted(known):
            return True
    return len(typed) >= 4 and _sound(typed) == _sound(known)


def is_slip(typed: str, known: str) -> bool:
    """Also one letter more, less or wrong, inside a long word."""
    if abs(len(typed) - len(known)) > 1 or typed[:1] != known[:1]:
        return False
    if sounds_like(typed, known):
        return True
    short, long = sorted((typed, known), key=len)
    if len(long) < 6 + (len(short) == len(long)):
        return False
    at = next((at for at in range(len(short)) if short[at] != long[at]), len(short))
    return short[at + (len(short) == len(long)) :] == long[at + 1 :]


def _sound(plain: str) -> str:
    return re.sub(r"(.)\1", r"\1", plain.replace("ph", "f").translate(_SOUNDS))


def _plain(typed: str) -> str:
    return "numero" if typed[0] in "nN" and typed[-1] in "º°" else fold(typed).replace(" ", "")
