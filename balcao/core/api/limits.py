"""Limits for each minute, counted in the memory of one web process."""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

WINDOW_SECONDS = 60


class Allowance:
    """A sliding window for each spender, at a cost that does not grow with the limit."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        # Least recently used first, so that idle spenders are found at the front.
        self._spent: OrderedDict[Hashable, deque[float]] = OrderedDict()

    def spend(self, spender: Hashable, limit: int) -> float:
        """Count one use and return 0, or return the seconds until one is allowed."""
        with self._lock:
            now = self._clock()
            start = now - WINDOW_SECONDS
            self._forget_idle(start)
            times = self._spent.setdefault(spender, deque())
            while times and times[0] <= start:
                times.popleft()
            if len(times) >= limit:
                return times[0] - start if times else WINDOW_SECONDS
            times.append(now)
            self._spent.move_to_end(spender)
            return 0

    def refund(self, spender: Hashable) -> None:
        with self._lock:
            if times := self._spent.get(spender):
                times.pop()

    def _forget_idle(self, start: float) -> None:
        while self._spent:
            times = next(iter(self._spent.values()))
            if times and times[-1] > start:
                return
            self._spent.popitem(last=False)


requests_by_key = Allowance()
messages_by_thread = Allowance()


class KeyThrottle(BaseThrottle):
    _seconds: float = 0

    def allow_request(self, request: Request, view: object) -> bool:
        if request.auth is not None:
            self._seconds = requests_by_key.spend(request.auth.pk, settings.KEY_REQUESTS_PER_MINUTE)
        return not self._seconds

    def wait(self) -> float:
        return self._seconds
