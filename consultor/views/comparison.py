"""What changed between two texts: by line, and then by word within the lines that differ."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

# Matching words is quadratic, so a longer passage shows as replaced whole.
MOST_TOKENS = 2000
_TOKEN = re.compile(r"\w+ *|\W")


@dataclass(frozen=True)
class Piece:
    kind: Literal["same", "removed", "added"]
    text: str


def compare(old: str, new: str) -> list[Piece]:
    pieces = []
    for is_same, before, after in _blocks(old.splitlines(True), new.splitlines(True)):
        blocks = [(is_same, before, after)]
        tokens = _TOKEN.findall(before), _TOKEN.findall(after)
        if not is_same and max(map(len, tokens)) <= MOST_TOKENS:
            blocks = list(_blocks(*tokens))
        for same, gone, come in blocks:
            pieces += (
                [Piece("same", gone)] if same else [Piece("removed", gone), Piece("added", come)]
            )
    return [piece for piece in pieces if piece.text]


def _blocks(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bool, str, str]]:
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield tag == "equal", "".join(old[start:end]), "".join(new[new_start:new_end])
