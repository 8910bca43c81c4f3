"""Callers who hold a request open until a turn or a job is over."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db.models import Model

from balcao.core.jobs.services import pacing

# How often a waiting caller looks for a turn that another process may have finished.
POLL_SECONDS = 0.05

_waiting = 0
_waiting_lock = threading.Lock()
# The record that each waiting caller watches.
_watching: dict[threading.Event, Model] = {}


@contextmanager
def seat(*, is_slow: bool = False) -> Iterator[bool]:
    """Only so many callers may wait, or they would take every thread of the web server."""
    global _waiting
    # Voice notes queue for long, and leave a quarter of the seats to typed messages.
    kept = settings.MAX_WAITING_CALLERS // 4 if is_slow else 0
    with _waiting_lock:
        seated = _waiting < settings.MAX_WAITING_CALLERS - kept
        _waiting += seated
    try:
        yield seated
    finally:
        with _waiting_lock:
            _waiting -= seated


def watch(
    record: Model,
    is_over: Callable[[], bool],
    deadline: float,
    refresh: Callable[[Model], None] = Model.refresh_from_db,
) -> None:
    """Refresh a turn or a job until it is over, or the time is. The caller has a seat."""
    if is_over():
        return
    news = threading.Event()
    _watching[news] = record
    try:
        while not is_over() and (left := deadline - time.monotonic()) > 0:
            with pacing.waiting():
                news.wait(min(left, POLL_SECONDS))
            news.clear()
            refresh(record)
    finally:
        del _watching[news]


def announce(finished: Model | None = None) -> None:
    """Call when this process has finished a turn, or anything else that a caller may await."""
    for news, record in _watching.copy().items():
        if finished in (None, record):
            news.set()
