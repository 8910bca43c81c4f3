"""Which of a customer's quick messages are one thought."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from gatte.bot.reading import digits
from gatte.bot.reading.acts import Act
from gatte.bot.reading.wishes import Classifiers
from gatte.conversations.rules.memory import Memory
from gatte.conversations.rules.states import FREE, STEPS, State

MOST_MESSAGES = 20
# Someone who never stops typing is answered after this many pauses.
MOST_PAUSES = 5
# In words. "sim" answers a question; "sim, e tem outra coisa" may go on.
LONGEST_BARE_ANSWER = 3


@dataclass(frozen=True)
class Piece:
    text: str
    arrived_at: datetime
    # A tap on a list or a button.
    is_choice: bool = False


def gather(
    pieces: Sequence[Piece],
    state: State,
    memory: Memory,
    pause: timedelta,
    classifiers: Classifiers,
) -> tuple[int, datetime]:
    """How many pieces make the next turn, and when it is due."""
    joined = list(
        takewhile(lambda piece: _joins(piece, state, memory, classifiers), pieces[:MOST_MESSAGES])
    )
    if not (pause and joined):
        return 1, pieces[0].arrived_at
    arrivals = [piece.arrived_at for piece in joined]
    if len(joined) < len(pieces):
        # What comes next cannot join, and should not wait.
        return len(joined), max(arrivals)
    return len(joined), min(max(arrivals) + pause, min(arrivals) + MOST_PAUSES * pause)


def _joins(piece: Piece, state: State, memory: Memory, classifiers: Classifiers) -> bool:
    text = piece.text.strip()
    if piece.is_choice or state not in (*FREE, *STEPS):
        return False
    if not text:
        return True  # Files come several at a time, whatever was asked.
    is_bare = len(text.split()) <= LONGEST_BARE_ANSWER
    wish = classifiers.wishes(text)[0] if is_bare else None
    act = wish.act if wish and wish.is_certain else None
    if digits.choice(text) is not None or act in (Act.GIVE_UP, Act.BACK, Act.MENU):
        return False
    if state is State.FLOW and memory.draft.is_open_ended:
        return True
    if state is State.TICKET_FLOW_S3:
        # A priority after the description answers the next step.
        return not (len(text.split()) == 1 and classifiers.urgency(text)[0])
    if state in STEPS or (memory.inquiry and memory.inquiry.awaits):
        return False
    if is_bare and not any(map(str.isalpha, text)) and any(map(str.isdigit, text)):
        return False
    return not (memory.asked and act in (Act.YES, Act.NO))
