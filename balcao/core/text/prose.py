"""Fitting words into a Portuguese sentence."""

from collections.abc import Sequence


def listing(items: Sequence[str]) -> str:
    return " e ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(text: str) -> str:
    """Without its opening capital. An acronym keeps its capitals."""
    rest = text.partition(" ")[0][1:]
    return text if rest != rest.lower() else text[:1].lower() + text[1:]
