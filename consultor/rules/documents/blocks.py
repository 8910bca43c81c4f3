"""Markdown blocks. Each escapes the text that it is given, so that text stays text."""

import re
from collections.abc import Iterable, Sequence

from balcao.core.text.normalising import storable

_INLINE = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
# What would open a list or a rule at the start of a block.
_OPENER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", " ".join(storable(text).split()))


def paragraph(text: str) -> str:
    return _OPENER.sub(r"\1\\", escape(text), count=1)


def heading(text: str, level: int = 3) -> str:
    return f"{'#' * level} {escape(text)}"


def labelled(label: str, text: str) -> str:
    return f"**{escape(label)}:** {escape(text)}"


def bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {paragraph(text)}" for text in texts)


def points(pairs: Iterable[tuple[str, str]]) -> str:
    """A list of labelled lines, without those that have no text."""
    return "\n".join(f"- {labelled(label, text)}" for label, text in pairs if text)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [
        f"| {' | '.join(map(escape, row))} |" for row in (header, ["---"] * len(header), *rows)
    ]
    return "\n".join(lines) if len(lines) > 2 else ""
