"""The blanks in a campaign's words: `{nome}`, or `{nome|cliente}` for whoever has no name."""

import re
from collections.abc import Mapping

from balcao.core.text.normalising import words

# Doubled braces are how Meta writes its own, and so how many people write any.
_BLANK = re.compile(r"(,? ?)\{(\{)?([^{}|\n]+)(?:\|([^{}\n]*))?\}(?(2)\})")
_BRACE = re.compile(r"\S{0,20}[{}]\S{0,20}")


class Missing(Exception):
    """Its argument is the placeholder that has neither a value nor a fallback."""


def key(name: str) -> str:
    """The same for "Data de vencimento" and "data_de_vencimento"."""
    return "_".join(words(name))


def names(text: str) -> list[str]:
    return [found[3].strip() for found in _BLANK.finditer(text)]


def stray(text: str) -> str:
    """The words around a brace that belongs to no placeholder."""
    found = _BRACE.search(_BLANK.sub(" ", text))
    return found[0] if found else ""


def fill(text: str, values: Mapping[str, str]) -> str:
    """`values` is by key. One that is itself an unfilled placeholder counts as none."""

    def filled(found: re.Match[str]) -> str:
        before, _doubled, name, fallback = found.groups()
        value = values.get(key(name), "")
        if not value or _BLANK.search(value):
            if fallback is None:
                raise Missing(name.strip())
            value = fallback.strip()
        return f"{before}{value}" if value else ""

    return _BLANK.sub(filled, text)


def first_name(name: str) -> str:
    """Lists have names in capitals, and a profile's name may start with an emoji or a title."""
    parts = re.findall(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", name)
    given = (part for part in parts if key(part) not in ("sr", "sra", "srta", "dr", "dra"))
    first: str = next(given, "")
    return first.title() if first.isupper() or first.islower() else first
