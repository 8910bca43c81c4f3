"""Kombu's `memory://`, woken by each message.

The stock transport polls, so it either delays every turn or keeps an idle machine busy.
"""

import threading
from typing import Any

from kombu.transport import memory, virtual

_changed = threading.Condition()
_changes = 0


def rouse() -> None:
    """Make every sleeping consumer look at its queues, and at whether it should stop."""
    global _changes
    with _changed:
        _changes += 1
        _changed.notify_all()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        super()._put(queue, message, **kwargs)  # type: ignore[no-untyped-call]
        rouse()


class Transport(memory.Transport):
    Channel = Channel
    cycle: Any

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # Read before looking, so that a message that arrives in between ends the wait.
        seen = _changes
        try:
            self.cycle.get(self._deliver, timeout=timeout)
        except virtual.Empty:
            with _changed:
                if not _changed.wait_for(lambda: _changes != seen, timeout):
                    raise TimeoutError from None
