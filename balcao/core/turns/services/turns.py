"""The workers' side of a turn: lease, decide, commit."""

import logging
import uuid
from collections import ChainMap, Counter
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import (
    transaction,
)
from django.db.models import Exists, Min, OuterRef, QuerySet
from django.utils import timezone

from balcao.core.db import sql, statements
from balcao.core.inference.voice import Unheard
from balcao.core.jobs.services import broker, pacing, retries, sweeps, waiting
from balcao.core.turns.models import Author, Message, Thread, Turn, VoiceNote
from balcao.core.turns.services import assistants, bursts, messages, threads
from balcao.core.turns.services.assistants import Incoming, Outcome, Placement, Stale

logger = logging.getLogger(__name__)

TASK = "core.take_turns"
# Deciding again is no failure, but a turn that is stale this often in a row has a fault.
MAX_DECISIONS = 20
LAST_RESORT = "Desculpe, não consegui processar a sua mensagem. Pode enviar de novo?"


@dataclass(frozen=True)
class _Job:
    turn: Turn
    token: uuid.UUID


def pending(thread_id: int) -> QuerySet[Turn]:
    return Turn.objects.filter(thread_id=thread_id, status=Turn.Status.PENDING)


def has_pending(thread_id: int) -> bool:
    return bool(sql.rows(statements.NEXT_TURN, thread_id))


def is_over(turn: Turn) -> bool:
    """Whether a caller has nothing left to wait for."""
    if turn.status == Turn.Status.PENDING:
        return False
    return assistants.named(turn.thread.assistant).is_settled(turn)


def wake(thread: Thread, at: datetime | None = None) -> None:
    queue = assistants.named(thread.assistant).queue
    broker.wake_at(at or timezone.now(), TASK, thread.pk, queue)


def take(thread_id: int) -> None:
    """Answer a thread's pending turns, oldest first, unless another worker is doing so.

    Each commit frees the lease, and the loop looks again: a message whose own task found the
    thread leased is never left behind.
    """
    for name, is_timed in sql.rows(statements.NEXT_TURN, thread_id):
        # A slow assistant would keep the others out. Nobody holds a connection open for a chat
        # app's turn, and they come in floods.
        is_quick = assistants.named(name).queue is broker.Queue.TURNS
        with pacing.working(urgent=not is_timed) if is_quick else nullcontext():
            _take(thread_id)


def _take(thread_id: int) -> None:
    token = uuid.uuid4()
    failures: Counter[int] = Counter()
    while job := _lease_next(thread_id, token):
        if retries.gives_up(failures[job.turn.pk], job.turn.attempts - 1):
            _give_up(job)
            continue
        try:
            with threads.renewing(thread_id, token):
                _answer(job)
        except Exception as error:
            if isinstance(error, ObjectDoesNotExist) and not has_pending(thread_id):
                return  # The thread was erased or merged meanwhile.
            logger.exception("Turn %s failed on attempt %s", job.turn, job.turn.attempts)
            failures[job.turn.pk] += retries.count_failure(error)


def finish(turn: Turn, outcome: Outcome, status: Turn.Status = Turn.Status.DONE) -> None:
    """Record an outcome and its reply, and free the thread. The caller holds the thread's lock."""
    conversation = outcome.placement.conversation
    if conversation != turn.conversation:
        turn.messages.update(conversation=conversation)
    turn.conversation, turn.state = conversation, outcome.placement.state
    turn.status, turn.engine, turn.finished_at = status, outcome.engine, timezone.now()
    turn.result, turn.trace = dict(outcome.result), dict(outcome.trace)
    stored = (conversation, turn.state, status, turn.attempts, turn.engine, turn.result, turn.trace)
    sql.change(statements.FINISH_TURN, *stored, turn.finished_at, turn.pk)
    if outcome.reply:
        reply = messages.Draft(outcome.reply, files=outcome.files)
        messages.write(turn.thread_id, conversation, Author.BOT, reply, turn)
    threads.release(turn.thread_id)
    transaction.on_commit(lambda: waiting.announce(turn))


def sweep() -> None:
    """Requeue threads whose wake-up was lost, or whose worker died."""
    now = timezone.now()
    leased = Thread.objects.filter(pk=OuterRef("thread_id"), leased_until__gt=now)
    # A transcript wakes its thread, and a long line of notes must not fill the batch.
    listening = VoiceNote.unfinished().filter(thread=OuterRef("thread_id"))
    forgotten = (
        Turn.objects.filter(status=Turn.Status.PENDING, created_at__lte=now - sweeps.REQUEUE_AFTER)
        .exclude(due_at__gt=now)
        .exclude(Exists(leased))
        .exclude(Exists(listening))
        .values("thread_id")
        .annotate(oldest=Min("pk"))
        .order_by("oldest")[: sweeps.BATCH]
    )
    ids = [row["thread_id"] for row in forgotten]
    for thread in Thread.objects.filter(pk__in=ids):
        wake(thread)


def _lease_next(thread_id: int, token: uuid.UUID) -> _Job | None:
    if not has_pending(thread_id):
        return None
    with transaction.atomic():
        thread = threads.lock(thread_id)
        if thread.is_leased and thread.lease_token != token:
            return None
        line = sql.records(Turn, statements.PENDING_TURNS, thread_id, bursts.LOOK_AHEAD)
        if not line:
            return None
        turn, listening = line[0], _awaiting_transcripts(thread)
        if turn.due_at:
            gathered = bursts.gather(thread, line, listening)
            if not isinstance(gathered, Turn):
                if gathered:
                    wake(thread, gathered)
                return None
            turn = gathered
        if turn.pk in listening:
            return None
        threads.lease(thread, token)
        # Counted before the work, so that a message that kills its worker is counted too.
        turn.attempts += 1
        sql.change(statements.COUNT_ATTEMPT, turn.attempts, turn.pk)
    return _Job(turn, token)


def _awaiting_transcripts(thread: Thread) -> set[int]:
    """The ids of the turns that cannot be read yet. Each transcript wakes the thread."""
    if not assistants.named(thread.assistant).hears:
        return set()
    return {turn_id for (turn_id,) in sql.rows(statements.TURNS_BEING_HEARD, thread.pk)}


def _answer(job: _Job) -> None:
    for _ in range(MAX_DECISIONS):
        incoming = _incoming(job.turn)
        assistant = assistants.named(incoming.thread.assistant)
        decision = assistant.decide(incoming)
        try:
            with transaction.atomic():
                thread = threads.lock(job.turn.thread_id)
                if thread.lease_token != job.token:
                    return  # The lease ran out, and the turn is another worker's now.
                # An agent may have taken over while Claude was answering.
                if thread.version != incoming.thread.version:
                    raise Stale
                finish(job.turn, assistant.commit(incoming, decision))
        except Stale:
            continue
        return
    raise RuntimeError(f"Still stale after {MAX_DECISIONS} decisions")


@transaction.atomic
def _give_up(job: _Job) -> None:
    turn = job.turn
    thread = threads.lock(turn.thread_id)
    if thread.lease_token != job.token:
        return
    try:
        with transaction.atomic():
            outcome = assistants.named(thread.assistant).apologise(_incoming(turn))
    except Exception:
        # The turns behind this one must go on, whatever is broken.
        logger.exception("Could not apologise for turn %s", turn)
        outcome = Outcome(Placement(turn.conversation, turn.state), LAST_RESORT)
    turn.attempts -= 1  # Giving up is no attempt.
    finish(turn, outcome, Turn.Status.FAILED)


def _incoming(turn: Turn) -> Incoming:
    # The version is read first, so whatever changes after it makes the decision stale.
    thread, said = threads.read(turn.thread_id), messages.said_in(turn.pk)
    if not said:
        raise Message.DoesNotExist
    message = min(said, key=lambda each: each.pk)
    payloads = [each.payload for each in said if each.payload is not None]
    in_order = sorted(said, key=lambda each: each.pk)
    files = tuple(file for each in in_order for file in messages.files_of(each))
    notes = VoiceNote.objects
    failed = notes.filter(attachment__in=files).exclude(unheard="").first() if files else None
    quoted_id = next(filter(None, (each.quoted_id for each in said)), None)
    return Incoming(
        thread=thread,
        text="\n".join(each.said for each in said if each.said),
        user=sql.get(User, message.user_id) if message.user_id else None,
        payload=dict(ChainMap(*payloads)) if payloads else None,
        attachments=files,
        conversation=message.conversation,
        message_id=message.pk,
        spoken="\n".join(each.transcript for each in said if each.transcript),
        unheard=Unheard(failed.unheard) if failed else None,
        quoted=thread.messages.filter(pk=quoted_id).first() if quoted_id else None,
    )
