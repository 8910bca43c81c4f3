"""Kombu's `memory://`, woken by each message.

The stock transport polls, so it either delays every turn or keeps an idle machine busy.
"""

import threading
from typing import Any

from kombu.transport import memory

_changed = threading.Condition()
_changes = 0


def wake_consumers() -> None:
    """Make every sleeping consumer look at its queues, and at whether it should stop."""
    global _changes
    with _changed:
        _changes += 1
        _changed.notify_all()


class Channel(memory.Channel):
    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        super().basic_publish(*args, **kwargs)  # type: ignore[no-untyped-call]
        wake_consumers()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # Read before looking, so that a message that arrives in between ends the wait.
        seen = _changes
        try:
            super().drain_events(connection, timeout=0)  # type: ignore[no-untyped-call]
        except TimeoutError:
            with _changed:
                if not _changed.wait_for(lambda: _changes != seen, timeout):
                    raise
