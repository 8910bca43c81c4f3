"""Which of a customer's quick messages are one thought."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from gatte.rules import answers, certain
from gatte.rules.dialogue.memory import Memory
from gatte.rules.states import FREE, STEPS, State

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
    pieces: Sequence[Piece], state: State, memory: Memory, pause: timedelta
) -> tuple[int, datetime]:
    """How many pieces make the next turn, and when it is due."""
    joined = list(takewhile(lambda piece: _joins(piece, state, memory), pieces[:MOST_MESSAGES]))
    if not (pause and joined):
        return 1, pieces[0].arrived_at
    arrivals = [piece.arrived_at for piece in joined]
    if len(joined) < len(pieces):
        # What comes next cannot join, and should not wait.
        return len(joined), max(arrivals)
    return len(joined), min(max(arrivals) + pause, min(arrivals) + MOST_PAUSES * pause)


def _joins(piece: Piece, state: State, memory: Memory) -> bool:
    text = piece.text.strip()
    if piece.is_choice or state not in (*FREE, *STEPS):
        return False
    if not text:
        return True  # Files come several at a time, whatever was asked.
    if certain.menu_digit(text) is not None or answers.command(text) is not None:
        return False
    is_bare = len(text.split()) <= LONGEST_BARE_ANSWER
    if state is State.TICKET_FLOW_S3:
        # The one step that is free text. A priority after it answers the next.
        return not (len(text.split()) == 1 and answers.priority(text) is not None)
    if state in STEPS or (memory.inquiry and memory.inquiry.awaits):
        return False
    if is_bare and not any(map(str.isalpha, text)) and any(map(str.isdigit, text)):
        return False
    return not (is_bare and memory.offer and answers.yes_no(text) is not None)
