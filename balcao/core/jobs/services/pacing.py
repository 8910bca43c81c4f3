"""Working off a backlog without starving the web server.

Threads share one interpreter and, on SQLite, one writer. Dozens of busy workers finish no sooner
than one, and a request waits behind them all. So they take turns, and step aside while they wait
for another server.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar

from django.db import connection

from balcao.core.db import pool

# PostgreSQL does part of the work in processes of its own.
_AT_ONCE = 1 if connection.vendor == "sqlite" else 3
_floor = threading.Semaphore(_AT_ONCE)
_lobby = threading.Semaphore(_AT_ONCE)
_held: ContextVar[Sequence[threading.Semaphore]] = ContextVar("pace_held", default=())


@contextmanager
def working(*, urgent: bool = False) -> Iterator[None]:
    """Enter with no transaction open. Urgent work does not queue behind all the rest."""
    if _held.get():
        yield  # An eager task, inside another.
        return
    gates = [_floor] if urgent else [_lobby, _floor]
    with ExitStack() as stack:
        for gate in gates:
            if not gate.acquire(blocking=False):
                pool.give_back()
                gate.acquire()
            stack.callback(gate.release)
        stack.callback(_held.reset, _held.set(gates))
        yield


@contextmanager
def waiting() -> Iterator[None]:
    """Let another worker in during a call to another server."""
    pool.give_back()
    gates = _held.get()
    token = _held.set(())
    for gate in gates:
        gate.release()
    try:
        yield
    finally:
        for gate in gates:
            gate.acquire()
        _held.reset(token)


def computing() -> AbstractContextManager[None]:
    """Like `waiting`, for long computations. A worker with a transaction open keeps its place."""
    return waiting() if _held.get() and not connection.in_atomic_block else nullcontext()
