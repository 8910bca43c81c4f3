"""When a sweep last ran, which shows that beat, the broker and a worker are all alive."""

import time

from django.conf import settings

FILE = "last_sweep"


def record() -> None:
    # In the data folder, as a row would cost an idle installation a commit every few seconds.
    (settings.DATA_DIR / FILE).touch()


def age() -> float | None:
    """In seconds, or None before the first sweep."""
    try:
        return max(0.0, time.time() - float((settings.DATA_DIR / FILE).stat().st_mtime))
    except FileNotFoundError:
        return None
