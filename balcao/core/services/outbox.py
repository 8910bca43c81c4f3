"""Delivery to the outside: at least once, and in order for each thread and destination."""

import logging
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import broker
from balcao.core.errors import Conflict
from balcao.core.models import Author, Message, OutboxEntry
from balcao.core.services import sweeps

logger = logging.getLogger(__name__)

TASK = "core.deliver"
RETRY_AFTER = (
    timedelta(seconds=10),
    timedelta(minutes=1),
    timedelta(minutes=5),
    timedelta(minutes=30),
    timedelta(hours=2),
    timedelta(hours=8),
)
# A sender has this long before its entry is taken for lost and sent again.
SEND_WITHIN = timedelta(minutes=1)

Status = OutboxEntry.Status
Sender = Callable[[OutboxEntry], None]

# Entries for a destination with no sender wait in the outbox.
senders: dict[str, Sender] = {}


class Undeliverable(Exception):
    """A sender raises this when trying again cannot help."""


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
    entry = _reserve(entry_id)
    if entry is None:
        return
    try:
        senders[entry.destination](entry)
    except Exception as error:
        logger.warning("Delivery %s failed on attempt %s", entry.key, entry.attempts)
        _record_failure(entry, error)
    else:
        _this_attempt(entry).update(status=Status.SENT, error="")
    if following := _line_of(entry).order_by("pk").first():
        _wake(following)


def retry(entry: OutboxEntry) -> None:
    """Give a failed entry a fresh set of attempts."""
    failed = OutboxEntry.objects.filter(pk=entry.pk, status=Status.FAILED)
    if not failed.update(status=Status.PENDING, attempts=0, due_at=timezone.now()):
        raise Conflict(_("Only a failed delivery can be retried."))
    _wake(entry)


def cancel_bot_replies(thread_id: int) -> None:
    """The caller holds the thread's lock."""
    OutboxEntry.objects.filter(
        thread_id=thread_id,
        status=Status.PENDING,
        message__author=Author.BOT,
        message__turn__isnull=False,
    ).update(status=Status.CANCELLED)


def sweep() -> None:
    for entry in _ready().order_by("due_at")[: sweeps.BATCH]:
        _wake(entry)


def _ready() -> QuerySet[OutboxEntry]:
    """Entries that are due and first in their line. One with no thread stands in no line."""
    waiting = OutboxEntry.objects.filter(status=Status.PENDING)
    ahead = waiting.filter(
        thread_id=OuterRef("thread_id"), destination=OuterRef("destination"), pk__lt=OuterRef("pk")
    )
    due = waiting.filter(destination__in=senders, due_at__lte=timezone.now())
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
    cause = str(error) or type(error).__name__
    still_pending = _this_attempt(entry).filter(status=Status.PENDING)
    if isinstance(error, Undeliverable) or entry.attempts > len(RETRY_AFTER):
        still_pending.update(status=Status.FAILED, error=cause)
    else:
        still_pending.update(due_at=timezone.now() + RETRY_AFTER[entry.attempts - 1], error=cause)


def _this_attempt(entry: OutboxEntry) -> QuerySet[OutboxEntry]:
    return OutboxEntry.objects.filter(pk=entry.pk, attempts=entry.attempts)


def _line_of(entry: OutboxEntry) -> QuerySet[OutboxEntry]:
    if entry.thread_id is None:
        return OutboxEntry.objects.none()
    return _ready().filter(thread_id=entry.thread_id, destination=entry.destination)


def _wake(entry: OutboxEntry) -> None:
    if entry.destination in senders:
        broker.wake(TASK, entry.pk, broker.Queue.DELIVERIES)
