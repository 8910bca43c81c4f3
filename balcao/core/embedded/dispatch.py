"""Which of the web server's threads takes a request, and when.

Threads share one interpreter and, on SQLite, one writer, so waited messages finish sooner in a row
than side by side. The thread that worked last goes first: its connection's caches are still warm.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

logger = logging.getLogger(__name__)

# Long enough for a waited message, and too short for a person to notice.
HEAD_START_SECONDS = 0.02
# However many keep starting, none waits longer for a thread that is free.
LONGEST_WAIT_SECONDS = 0.1

# One of waitress's connections, whose `service` answers its next request.
Task = Any
Inbox = SimpleQueue[Task]


class Dispatcher:
    """Takes the place of waitress's own. A request that `stands_in_line` gets a head start over
    the next one that does. Any other starts at once.
    """

    def __init__(
        self,
        threads: int,
        stands_in_line: Callable[[Task], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._stands_in_line, self._clock = stands_in_line, clock
        self._lock = threading.Lock()
        self._line: deque[tuple[float, Task]] = deque()
        self._others: deque[Task] = deque()
        # A thread is known by its inbox.
        self._free: list[Inbox] = [SimpleQueue() for _ in range(threads)]
        self._alone_until: dict[Inbox, float] = {}
        for inbox in self._free:
            threading.Thread(target=self._work, args=(inbox,), name="web", daemon=True).start()

    def add_task(self, task: Task) -> None:
        if self._stands_in_line(task):
            self._line.append((self._clock() + LONGEST_WAIT_SECONDS, task))
        else:
            self._others.append(task)
        self.start_due()

    def start_due(self) -> float:
        """Returns the seconds after which to call again, or infinity if nothing is in line."""
        with self._lock:
            while self._free and self._delay() <= 0:
                inbox = self._free.pop()
                self._alone_until[inbox] = self._clock() + HEAD_START_SECONDS
                inbox.put(self._line.popleft()[1])
            while self._free and self._others:
                self._free.pop().put(self._others.popleft())
            return max(self._delay(), 0 if self._free else HEAD_START_SECONDS)

    def _delay(self) -> float:
        if not self._line:
            return math.inf
        return min(max(self._alone_until.values(), default=0), self._line[0][0]) - self._clock()

    def _work(self, inbox: Inbox) -> None:
        while True:
            try:
                inbox.get().service()
            except BaseException:
                logger.exception("The web server could not serve a request")
            with self._lock:
                self._alone_until.pop(inbox, None)
                self._free.append(inbox)
            self.start_due()
