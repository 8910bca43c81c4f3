"""Telling error 539 from error 204, which neither letters nor meaning do."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from balcao.core.retrieval.wording import STOP_WORDS, words

# In running text, a shorter number is a day or an amount more often than a code.
_SHORTEST_CODE = 3

# A number, after the word before it.
Number = tuple[str, str]


def clash(asked: Sequence[Number], headings: Sequence[str], passage: str) -> bool:
    """Whether the question has a number, and a document has only others in that number's place.

    The first heading is its title.
    """
    if not asked:
        return False
    in_title = _numbers_in(headings[0])
    stated = [each for text in (*headings, passage) for each in _numbers_in(text)]
    known = {number for _, number in stated}
    if any(number in known and len(number) >= _SHORTEST_CODE for _, number in asked):
        return False
    rivals = in_title + [each for each in stated if len(each[1]) >= _SHORTEST_CODE]
    labels = {label for label, _ in rivals} - STOP_WORDS
    lengths = {len(number) for _, number in in_title if len(number) >= _SHORTEST_CODE}
    return any(
        number not in known and (label in labels or len(number) in lengths)
        for label, number in asked
    )


def shared(asked: Sequence[Number], headings: Sequence[str]) -> bool:
    """Whether the question and a heading name one code, such as "rejeição 539"."""
    if not asked:
        return False
    stated = {each for heading in headings for each in _numbers_in(heading)}
    return any(
        label not in STOP_WORDS and len(number) >= _SHORTEST_CODE
        for label, number in stated.intersection(asked)
    )


@lru_cache(maxsize=4096)
def _numbers_in(text: str) -> list[Number]:
    return numbers(words(text))


def numbers(parts: Sequence[str]) -> list[Number]:
    # The "E" of "erro E05" is no label.
    kept = [part for part in parts if len(part) > 1 or part.isdigit()]
    return [(label, word.lstrip("0")) for label, word in pairwise(["o", *kept]) if word.isdigit()]
