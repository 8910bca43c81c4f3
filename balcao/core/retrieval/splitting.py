"""Cutting a long body into passages that can each be sent as an answer."""

import re

# A body up to this many characters is one passage.
SHORT_BODY = 1200
# About as much as the embedding model reads.
PASSAGE = 600
# A shorter piece, such as a heading, is no answer by itself and stays with what follows it.
_FRAGMENT = 120

# The places to cut, from the best to the last resort, each with the longest piece that it leaves
# whole. A list's "2." and a "Dr." end no sentence.
_CUTS = (
    (re.compile(r"(?<=\n\n)(?=[^\n])"), PASSAGE),
    (
        re.compile(r"(?<=[.!?…]\s)(?<!\s\d\.\s)(?<!\b[A-Z][a-z]\.\s)(?<![DS]ra\.\s)(?=[^a-zà-ú])"),
        SHORT_BODY - _FRAGMENT,
    ),
    (re.compile(r"(?<=[.!?;]\s)|(?<=\n)"), SHORT_BODY - _FRAGMENT),
    (re.compile(r"(?<=\s)"), SHORT_BODY - _FRAGMENT),
    (re.compile(""), SHORT_BODY - _FRAGMENT),
)


def split(body: str) -> list[str]:
    """At least one passage, none longer than `SHORT_BODY`, which together hold every word."""
    body = body.replace("\r\n", "\n").strip()
    if len(body) <= SHORT_BODY:
        return [body]
    passages = [""]
    for piece in _pieces(body):
        last = passages[-1]
        is_new_paragraph = last.endswith("\n\n") and len(last) >= PASSAGE / 2
        if len(last) >= _FRAGMENT and (is_new_paragraph or len(last + piece) > PASSAGE):
            passages.append("")
        passages[-1] += piece
    return [passage.strip() for passage in passages if passage.strip()]


def _pieces(text: str, level: int = 0) -> list[str]:
    cut, longest = _CUTS[level]
    return [
        piece
        for part in cut.split(text)
        for piece in ([part] if len(part) <= longest else _pieces(part, level + 1))
    ]
