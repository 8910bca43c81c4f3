"""Which of the web server's threads takes a request, and when.

Threads share one interpreter and, on SQLite, one writer, so quick requests finish sooner in a row
than side by side. The thread that worked last goes first: its connection's caches are still warm.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Protocol

logger = logging.getLogger(__name__)

# However many requests keep starting, none waits longer for a thread that is free.
LONGEST_WAIT_SECONDS = 0.1


class Task(Protocol):
    def service(self) -> None: ...


class Dispatcher:
    """Takes the place of waitress's own. A request runs alone for `head_start` seconds."""

    def __init__(
        self, threads: int, head_start: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._head_start, self._clock = head_start, clock
        self._lock = threading.Lock()
        self._waiting: deque[tuple[float, Task]] = deque()
        # A thread is known by its inbox.
        self._free: list[SimpleQueue[Task]] = [SimpleQueue() for _ in range(threads)]
        self._busy_since: dict[SimpleQueue[Task], float] = {}
        for inbox in self._free:
            threading.Thread(target=self._work, args=(inbox,), name="web", daemon=True).start()

    def add_task(self, task: Task) -> None:
        self._waiting.append((self._clock(), task))
        self.start_due()

    def start_due(self) -> float:
        """Returns the seconds after which to call again, or infinity if no request waits."""
        with self._lock:
            while self._waiting and self._free:
                now, (arrived, task) = self._clock(), self._waiting[0]
                latest = max(self._busy_since.values(), default=-math.inf)
                delay = min(latest + self._head_start, arrived + LONGEST_WAIT_SECONDS) - now
                if delay > 0:
                    return delay
                self._waiting.popleft()
                inbox = self._free.pop()
                self._busy_since[inbox] = now
                inbox.put(task)
            return LONGEST_WAIT_SECONDS if self._waiting else math.inf

    def _work(self, inbox: SimpleQueue[Task]) -> None:
        while True:
            try:
                inbox.get().service()
            except BaseException:
                logger.exception("The web server could not serve a request")
            with self._lock:
                del self._busy_since[inbox]
                self._free.append(inbox)
            self.start_due()
