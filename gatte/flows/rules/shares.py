"""How many of the threads that answer customers may be waiting for other systems."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# While every look-up under way is younger than this, a place is worth waiting for.
PATIENCE_SECONDS = 1.0


class Full(Exception):
    pass


class Shares:
    """One connection may hold half of the threads, and all of them together three quarters."""

    def __init__(self) -> None:
        self._freed = threading.Condition()
        # Each look-up's start and connection, oldest first.
        self._under_way: list[tuple[float, int]] = []

    @contextmanager
    def place(self, connection: int, threads: int) -> Iterator[None]:
        """Raises Full."""
        with self._freed:
            while (oldest := self._blocking(connection, threads)) is not None:
                if (left := oldest + PATIENCE_SECONDS - time.monotonic()) <= 0:
                    raise Full
                self._freed.wait(left)
            mine = time.monotonic(), connection
            self._under_way.append(mine)
        try:
            yield
        finally:
            with self._freed:
                self._under_way.remove(mine)
                self._freed.notify_all()

    def _blocking(self, connection: int, threads: int) -> float | None:
        """When the look-up began whose end would free a place. None if there is one."""
        own = [began for began, each in self._under_way if each == connection]
        if len(own) >= max(threads // 2, 1):
            return own[0]
        return self._under_way[0][0] if len(self._under_way) >= max(threads * 3 // 4, 1) else None
