"""One commit, or one call, for what several threads ask for at about the same time."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Item = TypeVar("Item")


@dataclass
class _Batch(Generic[Item]):
    items: list[Item] = field(default_factory=list)
    over: threading.Event = field(default_factory=threading.Event)
    is_written: bool = False


class NotWritten(Exception):
    """The batch failed in another thread, which has the reason."""


class Batcher(Generic[Item]):
    """While one batch is being written, the next fills up. Its first thread writes it."""

    def __init__(
        self,
        write: Callable[[list[Item]], None],
        turn: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """The batch also fills while its writer waits to enter `turn`."""
        self._write, self._turn = write, turn
        self._filling: _Batch[Item] = _Batch()
        self._adding = threading.Lock()
        self._writing = threading.Lock()

    def add(self, item: Item) -> None:
        """Returns once the item is written, and raises if it was not."""
        with self._adding:
            batch = self._filling
            batch.items.append(item)
            is_first = len(batch.items) == 1
        if not is_first:
            batch.over.wait()
            if not batch.is_written:
                raise NotWritten
            return
        with self._writing, self._turn():
            with self._adding:
                self._filling = _Batch()
            try:
                self._write(batch.items)
                batch.is_written = True
            finally:
                batch.over.set()
