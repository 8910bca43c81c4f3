"""What a check of `doctor` reports."""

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


Probe = Callable[[], Iterable[Finding]]


@dataclass(frozen=True)
class Check:
    """It runs only once the database is ready."""

    subject: str
    run: Probe


# Offered to other programs: each entry counts as a `Check`.
checks: dict[str, Probe] = {}


def ok(text: str) -> Finding:
    return Finding(Level.OK, text)


def note(text: str) -> Finding:
    """Worth knowing, but nothing is broken."""
    return Finding(Level.NOTE, text)


def fault(text: str) -> Finding:
    return Finding(Level.FAULT, text)
