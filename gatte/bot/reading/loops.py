"""Noticing that a chat goes round in circles, as it does when the other side is a bot too."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from balcao.core.text.normalising import fold

# Exchanges in a row that bring nothing new.
MOST_REPEATS = 5
# Exchanges in a row that bring nothing new, or come faster than anyone types.
MOST_HASTY = 10
# However varied and unhurried, this many exchanges within this time.
MOST_EXCHANGES, WITHIN = 30, timedelta(minutes=15)
# People repeat digits and short answers all the time, and type them at once.
SHORTEST_SENTENCE = 20
CHARACTERS_A_SECOND = 8


@dataclass(frozen=True)
class Exchange:
    """What the other side said in one turn, and our reply."""

    said: str
    said_at: datetime
    reply: str
    replied_at: datetime


def is_loop(exchanges: Sequence[Exchange], *, was_stopped: bool) -> bool:
    """Oldest first, ending with the one whose reply is about to go."""
    said = [fold(each.said) for each in exchanges]
    replies = [each.reply for each in exchanges]
    if was_stopped and said[-1] in said[:-1]:
        return True
    repeats = [
        # Each of a batch of photos gets the same receipt.
        bool(text) and (reply in replies[:at] or (_is_sentence(text) and text in said[:at]))
        for at, (text, reply) in enumerate(zip(said, replies, strict=True))
    ]
    hasty = [False, *(_is_hasty(*pair) for pair in pairwise(exchanges))]
    recent = [each for each in exchanges if exchanges[-1].said_at - each.said_at <= WITHIN]
    return (
        _ends_with(repeats, MOST_REPEATS)
        or _ends_with(list(map(max, repeats, hasty)), MOST_HASTY)
        or len(recent) >= MOST_EXCHANGES
    )


def _is_sentence(text: str) -> bool:
    return len(text) >= SHORTEST_SENTENCE


def _is_hasty(before: Exchange, exchange: Exchange) -> bool:
    seconds = (exchange.said_at - before.replied_at).total_seconds()
    return _is_sentence(exchange.said) and seconds < len(exchange.said) / CHARACTERS_A_SECOND


def _ends_with(marks: Sequence[bool], count: int) -> bool:
    return len(marks) >= count and all(marks[-count:])
