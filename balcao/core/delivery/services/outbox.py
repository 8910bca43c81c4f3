"""Delivery to the outside: at least once, and in order for each thread and destination."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import registry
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


_sending: Counter[str] = Counter()
_sending_lock = threading.Lock()


@dataclass(frozen=True)
class Sender:
    """Entries for a destination with no sender wait in the outbox."""

    # One that ends in a colon serves every destination that starts with it.
    destination: str
    send: Callable[[OutboxEntry], None]
    # It carries a chat's every reply, and so gets most of the threads.
    is_chat: bool = False


class Undeliverable(Exception):
    """A sender raises this when trying again cannot help."""


class Postponed(Exception):
    """A sender raises this for a rate limit or an outage, to be tried again soon."""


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
    entry = OutboxEntry.objects.create(
        destination=destination,
        event=event,
        payload=dict(payload),
        thread_id=thread_id,
        message=message,
    )
    _wake(entry)
    return entry


def deliver(entry_id: int) -> None:
    waiting = OutboxEntry.objects.filter(pk=entry_id, status=Status.PENDING)
    destination = waiting.values_list("destination", flat=True).first()
    if destination is None or (sender := sender_for(destination)) is None:
        return
    with _share_of_threads(destination, sender) as has_room:
        if not has_room:
            return
        with pacing.working(urgent=True) if sender.is_chat else nullcontext():
            if (entry := _reserve(entry_id)) is None:
                return
            _attempt(entry, sender)
    # The next in this line, and whichever found no room meanwhile.
    for following in _ready().filter(destination=destination).order_by("due_at")[: _share()]:
        _wake(following)


def retry(entry: OutboxEntry) -> None:
    """Give a failed entry a fresh set of attempts."""
    failed = OutboxEntry.objects.filter(pk=entry.pk, status=Status.FAILED)
    if not failed.update(status=Status.PENDING, attempts=0, due_at=timezone.now()):
        raise Conflict(_("Only a failed delivery can be retried."))
    _wake(entry)


def fail(entry: OutboxEntry, cause: str) -> None:
    """For a failure that is learnt of outside an attempt, even after one that went well."""
    OutboxEntry.objects.filter(pk=entry.pk).update(status=Status.FAILED, error=cause)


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


def _share() -> int:
    return max(1, settings.WORKER_THREADS[broker.Queue.DELIVERIES] // 4)


@contextmanager
def _share_of_threads(destination: str, sender: Sender) -> Iterator[bool]:
    """A destination that hangs holds only some of this process's threads."""
    with _sending_lock:
        has_room = _sending[destination] < _share() * (CHAT_SHARES if sender.is_chat else 1)
        _sending[destination] += has_room
    try:
        yield has_room
    finally:
        with _sending_lock:
            _sending[destination] -= has_room


def _attempt(entry: OutboxEntry, sender: Sender) -> None:
    began, failure = time.monotonic(), None
    try:
        sender.send(entry)
    except Exception as error:
        logger.warning("Delivery %s failed on attempt %s", entry.key, entry.attempts)
        failure = error
    milliseconds = round((time.monotonic() - began) * 1000)
    with transaction.atomic():
        if not OutboxEntry.objects.select_for_update().filter(pk=entry.pk).exists():
            return  # It was erased with its contact meanwhile.
        entry.log.create(error=cause_of(failure) if failure else "", milliseconds=milliseconds)
        if failure:
            _record_failure(entry, failure)
        else:
            _this_attempt(entry).exclude(status=Status.FAILED).update(status=Status.SENT, error="")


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


@transaction.atomic
def _reserve(entry_id: int) -> OutboxEntry | None:
    entry = _ready().select_for_update().filter(pk=entry_id).first()
    if entry:
        entry.attempts += 1
        entry.due_at = timezone.now() + SEND_WITHIN
        entry.save(update_fields=["attempts", "due_at"])
    return entry


def _record_failure(entry: OutboxEntry, error: Exception) -> None:
    cause = cause_of(error)
    still_pending = _this_attempt(entry).filter(status=Status.PENDING)
    policy = retries.URGENT_DELIVERY if isinstance(error, Postponed) else retries.DELIVERY
    due_at = policy.next_at(entry.attempts)
    if isinstance(error, Undeliverable) or due_at is None:
        still_pending.update(status=Status.FAILED, error=cause)
    else:
        still_pending.update(due_at=due_at, error=cause)
        if isinstance(error, Postponed):
            broker.wake_at(due_at, TASK, entry.pk, broker.Queue.DELIVERIES)


def _this_attempt(entry: OutboxEntry) -> QuerySet[OutboxEntry]:
    return OutboxEntry.objects.filter(pk=entry.pk, attempts=entry.attempts)


def _wake(entry: OutboxEntry) -> None:
    if sender_for(entry.destination):
        broker.wake(TASK, entry.pk, broker.Queue.DELIVERIES)
