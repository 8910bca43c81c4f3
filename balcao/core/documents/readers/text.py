"""Plain text, as typed in a notepad or pasted from an e-mail."""

import re

from balcao.core.documents import lines
from balcao.core.documents.blocks import Block, Content, paragraph
from balcao.core.documents.lines import NARROWEST, WIDEST

_HASHES = re.compile(r"(#{1,6}) +(.+)")
_RULE = re.compile(r"[-=_*~]{3,}")


def read(text: str) -> Content:
    rows = [" ".join(row.split()) for row in text.splitlines()]
    pairs = list(zip(["", *rows], rows, strict=False))
    # Where a sentence goes on in the next line, the line before shows the width.
    wraps = [len(above) for above, row in pairs if row[:1].islower() and not lines.is_ended(above)]
    width = max((each for each in wraps if NARROWEST <= each <= WIDEST), default=0)
    blocks: list[Block] = []
    parts: list[str] = []
    is_tight = False
    for above, row in [*pairs, ("", "")]:
        is_text = bool(row) and not _RULE.fullmatch(row) and not _HASHES.fullmatch(row)
        is_full = 0 < width <= len(above) + 1 + len(row.split(" ")[0]) and len(above) <= WIDEST
        if (
            parts
            and is_text
            and len(above) > NARROWEST / 2
            and lines.continues(above, row, is_full=is_full)
        ):
            parts[-1:] = [*lines.seam(parts[-1], row), row]
            continue
        if len(parts) == 1 and _RULE.fullmatch(row) and not is_tight and not above.endswith("."):
            blocks.append(Block(above, 1 if row[0] == "=" else 2))
        elif parts:
            blocks.append(paragraph("".join(parts), is_tight=is_tight))
        if heading := _HASHES.fullmatch(row):
            blocks.append(Block(heading[2], len(heading[1])))
        is_tight, parts = bool(parts), [row] if is_text else []
    return Content(blocks)
