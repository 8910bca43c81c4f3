"""Short waits, kept in this process. A sweep covers any that a restart loses."""

import heapq
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count


@dataclass
class Alarm:
    ring: Callable[[], None] | None

    def cancel(self) -> None:
        """It may be ringing already."""
        self.ring = None


_waiting: list[tuple[float, int, Alarm]] = []
_order = count()
_changed = threading.Condition()
_clock: threading.Thread | None = None


def set_for(seconds: float, ring: Callable[[], None]) -> Alarm:
    """`ring` must be quick and never raise: one thread serves every alarm."""
    global _clock
    alarm = Alarm(ring)
    with _changed:
        heapq.heappush(_waiting, (time.monotonic() + seconds, next(_order), alarm))
        if _clock is None or not _clock.is_alive():
            _clock = threading.Thread(target=_run, name="alarms", daemon=True)
            _clock.start()
        if _waiting[0][2] is alarm:
            _changed.notify()
    return alarm


def _run() -> None:
    while True:
        with _changed:
            while not _waiting or (_waiting[0][2].ring and _waiting[0][0] > time.monotonic()):
                _changed.wait(_waiting[0][0] - time.monotonic() if _waiting else None)
            ring = heapq.heappop(_waiting)[2].ring
        if ring:
            ring()
