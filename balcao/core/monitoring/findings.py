"""What a check of `doctor` reports. Apps register their own checks in `ready()`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    level: Level
    text: str


Check = Callable[[], Iterable[Finding]]

# By subject. They run only once the database is ready.
checks: dict[str, Check] = {}


def ok(text: str) -> Finding:
    return Finding(Level.OK, text)


def note(text: str) -> Finding:
    """Worth knowing, but nothing is broken."""
    return Finding(Level.NOTE, text)


def fault(text: str) -> Finding:
    return Finding(Level.FAULT, text)
