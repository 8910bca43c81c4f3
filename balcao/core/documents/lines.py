"""Lines that were broken to fit a page or a screen, joined into paragraphs again."""

import re

from balcao.core.documents.blocks import BULLET, NUMBER

# Text is wrapped at a width between these, in characters, if it is wrapped at all.
NARROWEST, WIDEST = 50, 120
LEADER = re.compile(r"(?:\. ?|…|_){4}\s*\d{1,4}$")

_ENDED = re.compile(r"[.!?:;][\"”’)]?$")
_LABELLED = re.compile(r"(?:[PRQA]|(?i:pergunta|resposta))\s?[:)–-]\s")
_REST_OF_ADDRESS = re.compile(r"(?!https?:)[^\s(]*\w(?:[/=_]|\.\w)")
# These follow a hyphen that belongs to the word, as in "enviá-lo".
_PRONOUN = re.compile(r"(?:se|me|te|lhes?|l[oa]s?|mail|feira)\b")


def continues(before: str, line: str, *, is_full: bool) -> bool:
    """`is_full` says that this line's first word did not fit on the one before."""
    if BULLET.match(line) or _LABELLED.match(line) or LEADER.search(before):
        return False
    is_ended = bool(_ENDED.search(before))
    if NUMBER.match(line):
        # "…no valor de\n1.500 reais" goes on; a list's next item does not.
        return is_full and not is_ended and not NUMBER.match(before) and not line[0].isalpha()
    if line[0].islower():
        return is_full or not is_ended
    if before.endswith(("?", ":")) or (is_ended and (line.endswith("?") or line.isupper())):
        return False
    return is_full


def is_ended(text: str) -> bool:
    return bool(_ENDED.search(text))


def seam(before: str, line: str) -> tuple[str, str]:
    """The end of `before` as it should stay, and what goes between it and the next line."""
    last = before.rsplit(" ", 1)[-1]
    if "://" in last and _REST_OF_ADDRESS.match(line) and not is_ended(last):
        return before, ""
    if not (before.endswith("-") and before[-2:-1].isalnum()):
        return before, " "
    is_split = last[:-1].isalpha() and last[-2].islower() and line[0].islower()
    return (before[:-1] if is_split and not _PRONOUN.match(line) else before), ""
