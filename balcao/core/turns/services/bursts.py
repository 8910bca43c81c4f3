"""Quick messages that are one thought, and so one turn.

Each message is stored with a turn of its own. They are joined only when the first one's time
comes, since what belongs together depends on the state that the turns before it left.
"""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import takewhile

from django.utils import timezone

from balcao.core.turns.models import Author, Message, Thread, Turn
from balcao.core.turns.services import assistants, messages

logger = logging.getLogger(__name__)

LOOK_AHEAD = 50


def gather(
    thread: Thread, pending: Sequence[Turn], listening: Collection[int]
) -> Turn | datetime | None:
    """The turn to answer now, or when to look again. The caller holds the thread's lock.

    None while the burst holds one of the turns in `listening`, whose words may yet divide it.
    """
    line = {turn.pk: turn for turn in takewhile(lambda turn: turn.due_at, pending)}
    if started := next((turn for turn in line.values() if turn.attempts), None):
        return started
    waiting = messages.said_in(*line)
    try:
        burst = assistants.named(thread.assistant).gather(thread, waiting)
    except Exception:
        # Alone, the turn has its attempts counted, and so cannot block the thread for ever.
        logger.exception("Could not gather the messages of thread %s", thread.pk)
        return next(iter(line.values()))
    if any(each.turn_id in listening for each in waiting[: burst.size]):
        return None
    if burst.due_at > timezone.now():
        Turn.objects.filter(pk__in=line).update(due_at=burst.due_at)
        return burst.due_at
    # The last one's conversation is the open one, if the burst began in one that had closed.
    *joined, turn = (line[each.turn_id] for each in waiting[: burst.size] if each.turn_id)
    if joined:
        said = Message.objects.filter(turn__in=joined, author=Author.CONTACT)
        said.update(turn=turn, conversation=turn.conversation)
        Turn.objects.filter(pk__in=[each.pk for each in joined]).delete()
    return turn


def due_alone(thread: Thread, unsaved: Message) -> datetime:
    """When to look at a message that has none ahead of it. `gather` has the last word."""
    try:
        return assistants.named(thread.assistant).gather(thread, [unsaved]).due_at
    except Exception:
        # The message must be stored all the same. Its turn meets the fault again, and logs it.
        return timezone.now()


def as_sent(said: Sequence[Message]) -> list[Message]:
    """Messages in id order, with those that carry their sender's time put in that order.

    They only trade places with each other: the sender's clock is not ours, and counts whole
    seconds, so it cannot place them among the replies.
    """
    timed = sorted((each.sent_at, each.pk, each) for each in said if each.sent_at)
    in_order = (message for _at, _id, message in timed)
    return [next(in_order) if each.sent_at else each for each in said]
