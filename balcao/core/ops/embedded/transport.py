"""Kombu's `memory://`, where each message wakes the consumer of its queue.

The stock transport polls, so it either delays every turn or keeps an idle machine busy.
"""

import threading
from typing import Any

from kombu.transport import memory

# By the name of a queue, which has one consumer.
_news: dict[str, threading.Event] = {}


def wake_consumers() -> None:
    """Make every sleeping consumer look at whether it should stop."""
    for news in list(_news.values()):
        news.set()


class Channel(memory.Channel):
    def basic_consume(self, queue: str, *args: Any, **kwargs: Any) -> None:
        _news[queue] = self.connection.news
        super().basic_consume(queue, *args, **kwargs)  # type: ignore[no-untyped-call]

    def basic_publish(self, message: Any, exchange: str, routing_key: str, **kwargs: Any) -> None:
        super().basic_publish(message, exchange, routing_key, **kwargs)  # type: ignore[no-untyped-call]
        if news := _news.get(routing_key):
            news.set()


class Transport(memory.Transport):
    Channel = Channel

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)  # type: ignore[no-untyped-call]
        self.news = threading.Event()

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # Cleared before looking, so that a message that arrives in between ends the wait.
        self.news.clear()
        try:
            super().drain_events(connection, timeout=0)  # type: ignore[no-untyped-call]
        except TimeoutError:
            if not self.news.wait(timeout):
                raise
