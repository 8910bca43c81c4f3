"""Periodic looks at the database. Every timer is a due-time column that a sweep reads."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from balcao.core import registry

logger = logging.getLogger(__name__)

# How many rows one sweep handles in one run.
BATCH = 200
# Younger work is most likely still in the broker's queue.
REQUEUE_AFTER = timedelta(seconds=2)


@dataclass(frozen=True)
class Sweep:
    run: Callable[[], None]


@dataclass(frozen=True)
class Restart:
    """Frees what a dead worker held. A process that is the only worker runs it as it starts."""

    run: Callable[[], None]


def run() -> None:
    for sweep in registry.of(Sweep):
        try:
            sweep.run()
        except Exception:
            logger.exception("A sweep failed")
