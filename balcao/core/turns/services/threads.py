"""A thread's lock, version and lease."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from balcao.core.db import sql, statements
from balcao.core.jobs.services import alarms
from balcao.core.turns.models import Thread

logger = logging.getLogger(__name__)


def read(thread_id: int) -> Thread:
    return sql.get(Thread, thread_id)


def lock(thread_id: int) -> Thread:
    """Take this lock before any other, inside a transaction."""
    return sql.get(Thread, thread_id, lock=True)


def version(thread_id: int, *, lock: bool = False) -> int:
    statement = sql.locking(statements.THREAD_VERSION) if lock else statements.THREAD_VERSION
    for (found,) in sql.rows(statement, thread_id):
        return int(found)
    raise Thread.DoesNotExist


def outdate(thread_id: int) -> bool:
    """Lock the thread, and make any decision in progress start again. False if it is gone."""
    return bool(sql.change(statements.OUTDATE_THREAD, thread_id))


def lease(thread: Thread, token: uuid.UUID) -> None:
    """The caller holds the thread's lock."""
    thread.lease_token, thread.leased_until = token, _lease_end()
    sql.change(statements.LEASE_THREAD, token, thread.leased_until, thread.pk)


def release(thread_id: int) -> None:
    """End a turn: the lease is free, and the version moves on."""
    sql.change(statements.RELEASE_THREAD, thread_id)


def clear_leases() -> None:
    """For a process that knows itself to be the only worker, as it starts."""
    Thread.objects.exclude(lease_token=None).update(lease_token=None, leased_until=None)


@contextmanager
def renewing(thread_id: int, token: uuid.UUID) -> Iterator[None]:
    """Keep a lease alive while the block runs."""
    finished = threading.Event()
    # Most turns are over long before they need it.
    alarm = alarms.set_for(
        settings.LEASE_SECONDS / 3,
        lambda: threading.Thread(
            target=_renew, args=(thread_id, token, finished), daemon=True
        ).start(),
    )
    try:
        yield
    finally:
        alarm.cancel()
        finished.set()


def _renew(thread_id: int, token: uuid.UUID, finished: threading.Event) -> None:
    while not finished.is_set():
        try:
            with transaction.atomic():
                held = Thread.objects.filter(pk=thread_id, lease_token=token)
                held.update(leased_until=_lease_end())
        except DatabaseError as error:
            logger.warning("Could not renew the lease on thread %s: %r", thread_id, error)
        finally:
            connection.close()
        finished.wait(settings.LEASE_SECONDS / 3)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
