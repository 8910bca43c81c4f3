"""Limits for each minute. Redis counts them when it is the broker, and otherwise each process."""

import logging
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from typing import Any

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
# A request waits this long for Redis. After a failure, none asks it during the pause.
PATIENCE_SECONDS = 0.25
PAUSE_SECONDS = 5.0

# The list holds the times of the latest uses, newest first. They come from Redis's own clock,
# as those of the web servers may disagree.
_SPEND = """
local limit, window = tonumber(ARGV[1]), tonumber(ARGV[2])
local clock = redis.call("TIME")
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local oldest = redis.call("LINDEX", KEYS[1], limit - 1)
if oldest and oldest + window > now then
    return oldest + window - now
end
redis.call("LPUSH", KEYS[1], now)
redis.call("LTRIM", KEYS[1], 0, limit - 1)
redis.call("PEXPIRE", KEYS[1], window)
return 0
"""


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


class SharedAllowance(Allowance):
    """The same window in Redis, for all processes. While Redis fails, each counts by itself."""

    def __init__(self, name: str, url: str, clock: Callable[[], float] = time.monotonic) -> None:
        # Imported here, so that an installation without Redis does not load it at each start.
        from redis import Redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        super().__init__(clock)
        self._prefix = f"balcao:limits:{name}:"
        self._paused_until = 0.0
        self._redis = Redis.from_url(
            url,
            socket_connect_timeout=PATIENCE_SECONDS,
            socket_timeout=PATIENCE_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._spend = self._redis.register_script(_SPEND)

    def spend(self, spender: Hashable, limit: int) -> float:
        key, window = f"{self._prefix}{spender}", int(WINDOW_SECONDS * 1000)
        milliseconds = self._ask(lambda: self._spend([key], [limit, window]))
        return super().spend(spender, limit) if milliseconds is None else milliseconds / 1000

    def refund(self, spender: Hashable) -> None:
        if self._ask(lambda: self._redis.lpop(f"{self._prefix}{spender}")) is None:
            super().refund(spender)

    def _ask(self, command: Callable[[], Any]) -> Any:
        if self._clock() < self._paused_until:
            return None
        try:
            return command()
        # Not only RedisError: an option in the URL that is meant for Celery raises TypeError.
        except Exception as error:
            self._paused_until = self._clock() + PAUSE_SECONDS
            logger.warning("Redis failed, so this process counts its own limits: %r", error)
            return None


def allowance(name: str) -> Allowance:
    url = settings.CELERY_BROKER_URL
    return SharedAllowance(name, url) if url.startswith(("redis://", "rediss://")) else Allowance()


requests_by_key = allowance("key")
messages_by_thread = allowance("thread")


class KeyThrottle(BaseThrottle):
    _seconds: float = 0

    def allow_request(self, request: Request, view: object) -> bool:
        if request.auth is not None:
            self._seconds = requests_by_key.spend(request.auth.pk, settings.KEY_REQUESTS_PER_MINUTE)
        return not self._seconds

    def wait(self) -> float:
        return self._seconds
