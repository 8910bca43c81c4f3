"""The callers' side of a turn: store a message, and wait for its answer if asked to."""

import logging
import time
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.db import sql
from balcao.core.errors import Conflict, Refusal
from balcao.core.inference import voice
from balcao.core.jobs.services import waiting
from balcao.core.llm import claude
from balcao.core.text.normalising import storable
from balcao.core.turns.models import Author, Message, Thread, Turn
from balcao.core.turns.services import assistants, bursts, messages, threads, transcription, turns
from balcao.core.turns.services.assistants import Incoming, Stale
from balcao.core.turns.services.messages import Draft

logger = logging.getLogger(__name__)


class Gone(Conflict):
    """The thread no longer exists."""


def post(thread_id: int, draft: Draft, *, wait: float = 0) -> Turn:
    """Store a message once and return its turn, finished if that took under `wait` seconds."""
    draft = replace(draft, text=storable(draft.text))
    try:
        return _post(thread_id, draft, wait)
    except (Thread.DoesNotExist, Turn.DoesNotExist) as error:
        raise Gone(_("This conversation was erased while the message was sent.")) from error


def _post(thread_id: int, draft: Draft, wait: float) -> Turn:
    if wait <= 0:
        return _enqueue(thread_id, draft)
    deadline = time.monotonic() + wait
    is_slow = any(voice.is_audio(messages.type_of(file)) for file in draft.files)
    with waiting.seat(is_slow=is_slow) as seated:
        if not seated:
            return _enqueue(thread_id, draft)
        thread = threads.read(thread_id)
        turn = _repeated(thread, draft) or _answer_at_once(thread, draft)
        turn = turn or _enqueue(thread_id, draft)
        waiting.watch(turn, lambda: turns.is_over(turn), deadline, refresh=sql.refresh)
        return turn


def hold(thread: Thread, draft: Draft) -> Message:
    """Store a message that others may join in one turn. The caller holds the thread's lock."""
    incoming = Incoming(thread, storable(draft.text), draft.user, draft.payload)
    placement = assistants.named(thread.assistant).place(incoming)
    conversation = placement.conversation
    turn = Turn(thread=thread, conversation=conversation, state=placement.state)
    said = Message(conversation=conversation, text=incoming.text, payload=draft.payload)
    said.origin = draft.origin
    # Alone in its line, it needs no worker to find out how long it waits.
    is_alone = not turns.has_pending(thread.pk)
    turn.due_at = bursts.due_alone(thread, said) if is_alone else said.created_at
    sql.insert(turn)
    message = messages.write(thread.pk, conversation, Author.CONTACT, draft, turn)
    # Its pause counts from when it was stored, a moment after the estimate.
    turns.wake(thread, message.created_at + (turn.due_at - said.created_at))
    return message


@transaction.atomic
def _enqueue(thread_id: int, draft: Draft) -> Turn:
    thread = threads.lock(thread_id)
    if turn := _repeated(thread, draft):
        return turn
    turn, _stored = _store(Incoming(thread, draft.text, draft.user, draft.payload), draft)
    turns.wake(thread)
    return turn


def _repeated(thread: Thread, draft: Draft) -> Turn | None:
    copy = messages.earlier_copy(thread.pk, draft, Author.CONTACT)
    if not (copy and copy.turn_id):
        return None
    turn = sql.get(Turn, copy.turn_id)
    turn.thread = thread
    return turn


def _store(incoming: Incoming, draft: Draft) -> tuple[Turn, Incoming]:
    """The caller holds the thread's lock."""
    thread = incoming.thread
    placement = assistants.named(thread.assistant).place(incoming)
    conversation = placement.conversation
    turn = sql.insert(Turn(thread=thread, conversation=conversation, state=placement.state))
    message = messages.write(thread.pk, conversation, Author.CONTACT, draft, turn)
    if draft.files:
        transcription.queue(message)
    return turn, replace(incoming, conversation=conversation, message_id=message.pk)


def _answer_at_once(thread: Thread, draft: Draft) -> Turn | None:
    """Decide first, then store message, turn and reply in one transaction.

    That is several times faster than a worker. Anything unusual returns None, with nothing
    stored, and the message takes the normal path.
    """
    thread_id = thread.pk
    if draft.files or thread.is_leased:
        return None
    assistant = assistants.named(thread.assistant)
    incoming = Incoming(thread, draft.text, draft.user, draft.payload)
    try:
        with claude.withheld():
            decision = assistant.decide(incoming)
        with transaction.atomic():
            threads.version(thread_id, lock=True)
            if turns.has_pending(thread_id) or messages.is_stored(thread_id, draft):
                raise Stale
            turn, stored = _store(incoming, draft)
            # Placing the message can itself change things, by expiring a conversation.
            if threads.version(thread_id) != thread.version:
                raise Stale
            turn.attempts = 1
            turns.finish(turn, assistant.commit(stored, decision))
    except (Stale, claude.Needed, Refusal, Thread.DoesNotExist):
        return None
    except Exception:
        logger.exception("Could not answer thread %s at once; a worker will try", thread_id)
        return None
    return turn
