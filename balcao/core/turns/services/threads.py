"""A thread's lock, version and lease."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from balcao.core.turns.models import Thread

logger = logging.getLogger(__name__)


def read(thread_id: int) -> Thread:
    return _row(thread_id).get()


def lock(thread_id: int) -> Thread:
    """Take this lock before any other, inside a transaction."""
    return _row(thread_id).select_for_update(no_key=True).get()


def outdate(thread_id: int) -> None:
    """Lock the thread, and make any decision in progress start again."""
    _row(thread_id).update(version=F("version") + 1)


def lease(thread: Thread, token: uuid.UUID) -> None:
    """The caller holds the thread's lock."""
    thread.lease_token, thread.leased_until = token, _lease_end()
    thread.save(update_fields=["lease_token", "leased_until"])


def release(thread_id: int) -> None:
    """End a turn: the lease is free, and the version moves on."""
    _row(thread_id).update(version=F("version") + 1, lease_token=None, leased_until=None)


def clear_leases() -> None:
    """For a process that knows itself to be the only worker, as it starts."""
    Thread.objects.exclude(lease_token=None).update(lease_token=None, leased_until=None)


@contextmanager
def renewing(thread_id: int, token: uuid.UUID) -> Iterator[None]:
    """Keep a lease alive while the block runs."""
    finished = threading.Event()
    threading.Thread(target=_renew, args=(thread_id, token, finished), daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _renew(thread_id: int, token: uuid.UUID, finished: threading.Event) -> None:
    while not finished.wait(settings.LEASE_SECONDS / 3):
        try:
            with transaction.atomic():
                held = Thread.objects.filter(pk=thread_id, lease_token=token)
                held.update(leased_until=_lease_end())
        except DatabaseError as error:
            logger.warning("Could not renew the lease on thread %s: %r", thread_id, error)
        finally:
            connection.close()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)


def _row(thread_id: int) -> QuerySet[Thread]:
    return Thread.objects.filter(pk=thread_id)
