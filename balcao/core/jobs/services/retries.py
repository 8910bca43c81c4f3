"""When work that failed is tried again. Every schedule is here."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Policy:
    # In seconds: the wait after the first failure, after the second, and so on.
    waits: tuple[float, ...]

    @property
    def attempts(self) -> int:
        return len(self.waits) + 1

    def is_spent(self, failures: int) -> bool:
        return failures >= self.attempts

    def next_at(self, failures: int) -> datetime | None:
        """None when no attempt is left."""
        if self.is_spent(failures):
            return None
        return timezone.now() + timedelta(seconds=self.waits[failures - 1])


# Turns and jobs.
AT_ONCE = Policy((0, 0))
# An attempt that an outage cuts short is no failure, yet the work may be the outage's cause.
THROUGH_OUTAGES = Policy((0,) * 9)
DELIVERY = Policy((10, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 8 * HOUR))
# For a person who is waiting: about as long in all, and far more often.
URGENT_DELIVERY = Policy((1, 2, 4, 8, 15, *[30] * 20, *[5 * MINUTE] * 120))
# Storing that a delivery went.
RECORDING = Policy((1,) * 600)
ARRIVAL = Policy((5, MINUTE, 10 * MINUTE, 2 * HOUR))
DOWNLOAD = Policy((2, 8, 20))
CLAUDE = Policy((2, 6, 18))
# The last wait repeats.
MODELS = Policy((15, 2 * MINUTE, 15 * MINUTE))


def count_failure(error: Exception) -> int:
    """0 for an outage, else 1. A broken connection is dropped, ready for the next attempt."""
    if not connection.in_atomic_block:
        close_old_connections()
    return int(not isinstance(error, OperationalError | InterfaceError))


def gives_up(failures: int, attempts: int) -> bool:
    """For a turn or a job, before another attempt."""
    return AT_ONCE.is_spent(failures) or THROUGH_OUTAGES.is_spent(attempts)
