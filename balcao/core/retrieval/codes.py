"""Telling error 539 from error 204, which neither letters nor meaning do."""

from collections.abc import Sequence
from itertools import pairwise

from balcao.core.retrieval.wording import STOP_WORDS, words

# In running text, a shorter number is a day or an amount more often than a code.
_SHORTEST_CODE = 3


def clash(asked: Sequence[str], title: str, text: str) -> bool:
    """Whether the question has a number, and the text has only others in that number's place."""
    numbers = _numbers(asked)
    if not numbers:
        return False
    in_title, in_text = _numbers(words(title)), _numbers(words(text))
    if {number for _, number in numbers} & {number for _, number in in_title + in_text}:
        return False
    rivals = in_title + [each for each in in_text if len(each[1]) >= _SHORTEST_CODE]
    labels = {label for label, _ in rivals} - STOP_WORDS
    lengths = {len(number) for _, number in in_title if len(number) >= _SHORTEST_CODE}
    return any(label in labels or len(number) in lengths for label, number in numbers)


def _numbers(parts: Sequence[str]) -> list[tuple[str, str]]:
    """Each with the word before it."""
    return [(label, word) for label, word in pairwise(["o", *parts]) if word.isdigit()]
