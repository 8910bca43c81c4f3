"""Delivery to the outside: at least once, and in order for each thread and destination."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import registry
from balcao.core.db import sql, statements
from balcao.core.delivery.models import OutboxEntry
from balcao.core.errors import Conflict
from balcao.core.jobs.services import broker, pacing, retries, sweeps
from balcao.core.text.normalising import shorten, storable
from balcao.core.turns.models import Author, Message

logger = logging.getLogger(__name__)

TASK = "core.deliver"
# A sender has this long before its entry is taken for lost and sent again.
SEND_WITHIN = timedelta(minutes=1)
CAUSE_LENGTH = 500
CHAT_SHARES = 3

Status = OutboxEntry.Status

# By destination, the ids that this process is sending, and those that found no room meanwhile.
_sending: defaultdict[str, set[int]] = defaultdict(set)
_turned_away: defaultdict[str, dict[int, None]] = defaultdict(dict)
_sending_lock = threading.Lock()


@dataclass(frozen=True)
class Sender:
    """Entries for a destination with no sender wait in the outbox."""

    # One that ends in a colon serves every destination that starts with it.
    destination: str
    # What it returns is a write, which shares the commit that marks the entry as sent.
    send: Callable[[OutboxEntry], Callable[[], None] | None]
    # It carries a chat's every reply, and so gets most of the threads.
    is_chat: bool = False


class Undeliverable(Exception):
    """A sender raises this when trying again cannot help."""


class Postponed(Exception):
    """A sender raises this for a rate limit or an outage, to be tried again soon."""

    def __init__(self, cause: str, *, at_least: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.at_least = at_least


def sender_for(destination: str) -> Sender | None:
    kind, colon, _name = destination.partition(":")
    senders = {each.destination: each for each in registry.of(Sender)}
    return senders.get(destination) or senders.get(kind + colon)


def cause_of(error: Exception) -> str:
    return shorten(storable(str(error)), CAUSE_LENGTH) or type(error).__name__


def queue(
    destination: str,
    event: str,
    payload: Mapping[str, Any],
    *,
    thread_id: int | None = None,
    message: Message | None = None,
) -> OutboxEntry:
    """Call inside the transaction that makes the change."""
    entry = OutboxEntry(
        destination=destination,
        event=event,
        payload=dict(payload),
        thread_id=thread_id,
        message=message,
    )
    _wake(sql.insert(entry))
    return entry


def deliver(entry_id: int) -> None:
    entry = sql.first(OutboxEntry, statements.PENDING_ENTRY, entry_id)
    if entry is None or (sender := sender_for(entry.destination)) is None:
        return
    with _share_of_threads(entry, sender) as has_room:
        if not has_room:
            return
        with pacing.working(urgent=True) if sender.is_chat else nullcontext():
            if not _reserve(entry):
                return
            _attempt(entry, sender)
            line = sql.rows(statements.NEXT_IN_LINE, entry.thread_id, entry.destination)
    for (following,) in line:
        if following != entry.pk:
            broker.wake(TASK, following, broker.Queue.DELIVERIES)


def record(write: Callable[[], object]) -> None:
    """Store that something was sent, waiting out a full disk or an outage: it is not sent again."""
    for seconds in retries.RECORDING.waits:
        try:
            write()
        except (OperationalError, InterfaceError) as error:
            retries.count_failure(error)
            with pacing.waiting():
                time.sleep(seconds)
        else:
            return
    write()


def hasten(entries: QuerySet[OutboxEntry]) -> None:
    """Try those that wait for another attempt now."""
    waiting = entries.filter(status=Status.PENDING, is_sending=False)
    if waiting.update(due_at=timezone.now()):
        for entry in waiting.order_by("pk")[: sweeps.BATCH]:
            _wake(entry)


def clear_leases() -> None:
    """For a process that knows itself to be the only worker, as it starts."""
    cut_short = OutboxEntry.objects.filter(status=Status.PENDING, is_sending=True)
    cut_short.update(due_at=timezone.now(), is_sending=False)


def retry(entry: OutboxEntry) -> None:
    """Give a failed entry a fresh set of attempts."""
    failed = OutboxEntry.objects.filter(pk=entry.pk, status=Status.FAILED)
    if not failed.update(status=Status.PENDING, attempts=0, due_at=timezone.now()):
        raise Conflict(_("Only a failed delivery can be retried."))
    _wake(entry)


def fail(entry: OutboxEntry, cause: str) -> None:
    """For a failure that is learnt of outside an attempt, even after one that went well."""
    OutboxEntry.objects.filter(pk=entry.pk).update(status=Status.FAILED, error=cause)


def cancel(entry: OutboxEntry, cause: str) -> None:
    """For a sender that will not have it tried again, by the outbox or by hand."""
    OutboxEntry.objects.filter(pk=entry.pk).update(status=Status.CANCELLED, error=cause)


def revive(entry: OutboxEntry) -> None:
    """Undo `cancel`. An attempt that has yet to store its end no longer counts."""
    OutboxEntry.objects.filter(pk=entry.pk, status=Status.CANCELLED).update(
        status=Status.PENDING, error="", attempts=F("attempts") + 1, due_at=timezone.now()
    )
    _wake(entry)


@transaction.atomic
def renew(entry: OutboxEntry) -> bool:
    """Give a sender time for one more request. False when it should stop instead."""
    still_pending = _this_attempt(entry).filter(status=Status.PENDING)
    return bool(still_pending.update(due_at=timezone.now() + SEND_WITHIN))


def cancel_bot_replies(thread_id: int) -> None:
    """The caller holds the thread's lock."""
    OutboxEntry.objects.filter(
        thread_id=thread_id,
        status=Status.PENDING,
        message__author=Author.BOT,
        message__turn__isnull=False,
    ).update(status=Status.CANCELLED)


def sweep() -> None:
    # One destination at a time, so that a backlog never fills another's batch.
    for destination in _ready().values_list("destination", flat=True).distinct():
        for entry in _ready().filter(destination=destination).order_by("due_at")[: sweeps.BATCH]:
            _wake(entry)


@contextmanager
def _share_of_threads(entry: OutboxEntry, sender: Sender) -> Iterator[bool]:
    """A destination that hangs holds only some of this process's threads."""
    share = max(1, settings.WORKER_THREADS[broker.Queue.DELIVERIES] // 4)
    with _sending_lock:
        sending, turned_away = _sending[entry.destination], _turned_away[entry.destination]
        is_full = len(sending) >= share * (CHAT_SHARES if sender.is_chat else 1)
        if has_room := not is_full and entry.pk not in sending:
            sending.add(entry.pk)
            turned_away.pop(entry.pk, None)
        elif is_full:
            turned_away[entry.pk] = None
    try:
        yield has_room
    finally:
        if has_room:
            with _sending_lock:
                sending.remove(entry.pk)
                if following := next(iter(turned_away), None):
                    del turned_away[following]
            if following:
                broker.wake(TASK, following, broker.Queue.DELIVERIES)


@transaction.atomic
def _reserve(entry: OutboxEntry) -> bool:
    """Nothing is sent unless this can be stored."""
    now = timezone.now()
    if not sql.change(statements.RESERVE_ENTRY, now + SEND_WITHIN, entry.pk, entry.attempts, now):
        return False
    entry.attempts += 1
    return True


def _attempt(entry: OutboxEntry, sender: Sender) -> None:
    began, failure, write = time.monotonic(), None, None
    try:
        write = sender.send(entry)
    except Exception as error:
        logger.warning("Delivery %s failed on attempt %s", entry.key, entry.attempts)
        failure = error
    milliseconds = round((time.monotonic() - began) * 1000)

    @transaction.atomic
    def end() -> None:
        if write:
            write()
        _end_attempt(entry, failure, milliseconds)

    record(end)


def _end_attempt(entry: OutboxEntry, failure: Exception | None, milliseconds: int) -> None:
    if not sql.change(statements.END_ATTEMPT, entry.attempts, entry.pk):
        return  # It was erased with its contact meanwhile.
    cause = cause_of(failure) if failure else ""
    sql.change(statements.LOG_ATTEMPT, entry.pk, cause, milliseconds, timezone.now())
    if failure:
        _record_failure(entry, failure)
    else:
        sql.change(statements.MARK_SENT, entry.pk, entry.attempts)


def _ready() -> QuerySet[OutboxEntry]:
    """Entries that are due and first in their line. One with no thread stands in no line."""
    waiting = OutboxEntry.objects.filter(status=Status.PENDING)
    ahead = waiting.filter(
        thread_id=OuterRef("thread_id"), destination=OuterRef("destination"), pk__lt=OuterRef("pk")
    )
    senders = [each.destination for each in registry.of(Sender)]
    served = Q(destination__in=senders)
    for prefix in (name for name in senders if name.endswith(":")):
        served |= Q(destination__startswith=prefix)
    due = waiting.filter(served, due_at__lte=timezone.now())
    return due.exclude(Exists(ahead))


def _record_failure(entry: OutboxEntry, error: Exception) -> None:
    cause = cause_of(error)
    still_pending = _this_attempt(entry).filter(status=Status.PENDING)
    policy = retries.URGENT_DELIVERY if isinstance(error, Postponed) else retries.DELIVERY
    due_at = policy.next_at(entry.attempts)
    if isinstance(error, Undeliverable) or due_at is None:
        still_pending.update(status=Status.FAILED, error=cause)
    else:
        if isinstance(error, Postponed):
            due_at = max(due_at, timezone.now() + error.at_least)
            broker.wake_at(due_at, TASK, entry.pk, broker.Queue.DELIVERIES)
        still_pending.update(due_at=due_at, error=cause)


def _this_attempt(entry: OutboxEntry) -> QuerySet[OutboxEntry]:
    return OutboxEntry.objects.filter(pk=entry.pk, attempts=entry.attempts)


def _wake(entry: OutboxEntry) -> None:
    if sender_for(entry.destination):
        broker.wake(TASK, entry.pk, broker.Queue.DELIVERIES)
