"""Markdown. Text becomes inline Markdown through `escape` or `link`, and the blocks take that."""

import re
from collections.abc import Iterable, Sequence

from balcao.core.text.normalising import storable
from consultor.rules import markup

BLANK = "—"
_INLINE = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
# What would open a list or a rule at the start of a block.
_OPENER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", re.sub(r"\s+", " ", storable(text)))


def link(text: str, item: int, figure: int | None = None) -> str:
    return f"[{escape(text).strip()}]({markup.evidence_url(item, figure)})"


def paragraph(line: str) -> str:
    return _OPENER.sub(r"\1\\", line.strip(), count=1)


def heading(line: str, level: int) -> str:
    return f"{'#' * level} {line.strip()}"


def labelled(label: str, line: str) -> str:
    return f"**{label.strip()}:** {line.strip()}" if label.strip() else line


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {paragraph(line)}" for line in lines)


def table(header: Sequence[str], rows: Sequence[Sequence[str]], *, keep: int = 1) -> str:
    """Past the first `keep`, an empty column is left out. One column alone is a list."""
    full = [[cell.strip() for cell in (*row, *[""] * len(header))] for row in rows]
    used = [n for n in range(len(header)) if n < keep or any(row[n] for row in full)]
    if len(used) == 1:
        return bullets(labelled(header[0], row[0]) for row in full)
    lines = [
        f"| {' | '.join(row[n] or BLANK for n in used)} |"
        for row in (header, ["---"] * len(header), *full)
    ]
    return "\n".join(lines) if rows and header else ""
