"""Cutting a long text into messages that WhatsApp accepts."""

import re
import unicodedata

TEXT_LIMIT = 4096
CAPTION_LIMIT = 1024

# The best place to cut comes first.
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"\n", r"(?<=[.!?…])\s", r"\s")))
_JOINER = "\u200d"


def length(text: str) -> int:
    """In UTF-16 units, where an emoji is two: within a limit however the provider counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(text: str, limit: int = TEXT_LIMIT) -> list[str]:
    """Parts within the limit, in order. Only the white space around a cut is dropped."""
    parts = []
    rest = text.strip()
    while rest:
        cut = len(rest) if length(rest[: limit + 1]) <= limit else _cut(rest, limit)
        parts.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    return parts


def _cut(text: str, limit: int) -> int:
    end = min(limit, len(text))
    while end > 1 and (over := length(text[:end]) - limit) > 0:
        end = max(1, end - (over + 1) // 2)
    for pattern in _BREAKS:
        # A break in the first half would leave a scrap of a message.
        if found := list(pattern.finditer(text, max(1, end // 2), end + 1)):
            return found[-1].start()
    return next((at for at in range(end, end // 2, -1) if not _joined(text, at)), end)


def _joined(text: str, at: int) -> bool:
    """Whether a cut here would part an accent from its letter, or an emoji's pieces."""
    return _JOINER in text[at - 1 : at + 1] or any(
        unicodedata.category(char) in {"Mn", "Me", "Sk"} for char in text[at : at + 1]
    )
