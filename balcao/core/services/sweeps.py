"""Periodic looks at the database. Every timer is a due-time column that a sweep reads."""

import logging
from collections.abc import Callable

logger = logging.getLogger(__name__)

# How many rows one sweep handles in one run.
BATCH = 200

_registered: list[Callable[[], None]] = []


def register(sweep: Callable[[], None]) -> None:
    if sweep not in _registered:
        _registered.append(sweep)


def run() -> None:
    for sweep in _registered:
        try:
            sweep()
        except Exception:
            logger.exception("The sweep in %s failed", sweep.__module__)
