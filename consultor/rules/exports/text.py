"""A deliverable's Markdown for a reader who has neither the console nor its pictures."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from consultor.rules import charts, markup, pictures

_MARKUP = re.compile(r"[\\`*_\[\]<>~#&]")
_PLACE = re.compile(r"^\[((?:\\.|[^\[\]\\\n])*)\]\((#[\w-]+)\)[ \t\r]*$", re.MULTILINE)


def write(markdown: str, stored: Iterable[Mapping[str, Any]]) -> bytes:
    """A picture becomes the list of what it shows."""
    stock = pictures.Stock(stored)

    def listed(found: re.Match[str]) -> str:
        number = pictures.index(found[2])
        if number is None or not stock.has(number):
            return found[0]
        drawable = stock.take(number)
        return "\n".join([f"{found[1]}\n", *_items(drawable)]) if drawable else ""

    return _PLACE.sub(listed, markup.without_citations(markdown)).encode()


def _items(drawable: pictures.Drawable) -> list[str]:
    if isinstance(drawable, pictures.Fishbone):
        lines = [f"{bone.category}: {'; '.join(bone.causes)}" for bone in drawable.bones]
    else:
        lines = [charts.describe(drawable, point) for point in drawable.points]
    return ["- " + _MARKUP.sub(r"\\\g<0>", " ".join(line.split())) for line in lines]
