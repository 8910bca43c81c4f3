"""What can go wrong in a child process. It imports this module, which must load no Django."""

import mmap
import os
import sys
import time

from balcao.core import confined
from balcao.core.tables.values import MEGABYTE, Unreadable

_hoard = []


def process_id() -> int:
    return os.getpid()


def loaded() -> list[str]:
    return list(sys.modules)


def divide_by_zero(*_) -> float:
    return 1 / 0


def refuse() -> None:
    raise Unreadable("Não dá.")


def abort(*_) -> None:
    os.abort()


def hoard(megabytes) -> int:
    _hoard.append(b"x" * (megabytes * MEGABYTE))
    return os.getpid()


def hoard_and_hang(megabytes) -> None:
    hoard(megabytes)
    hang()


def reserve(megabytes) -> int:
    """Address space that is never touched, as an allocator's."""
    with mmap.mmap(-1, megabytes * MEGABYTE, mmap.MAP_PRIVATE) as reserved:
        return len(reserved) // MEGABYTE


def hang() -> None:
    confined.report(0.5)
    time.sleep(600)


def repeat(text, times) -> list[str]:
    return [text] * times


def chatter(content) -> bytes:
    os.write(1, b"A library prints this.\n")
    return content
