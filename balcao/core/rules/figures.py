"""Checking that a model's text holds no number that its sources do not."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"\d{1,3}(?:\.\d{3})+(?:,\d+)?(?!\d)|\d+(?:[.,]\d+)?")
_THOUSANDS = re.compile(r"\.(?=\d{3}(?!\d))")
_LIST_MARKER = re.compile(r"^[ \t*]*\d{1,2}[.)]\**\s", re.MULTILINE)


def numbers(text: str) -> set[Decimal]:
    """The values in a Brazilian text, so that "1.500,00" and "1500" are the same."""
    return {Decimal(_THOUSANDS.sub("", found).replace(",", ".")) for found in _NUMBER.findall(text)}


def unsupported(text: str, source: str) -> set[Decimal]:
    """The numbers in `text` that `source` lacks. A list's own numbering is not a figure."""
    return numbers(_LIST_MARKER.sub("", text)) - numbers(source)
