"""The lock that gives a data folder to one `up` or `restore` at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout


class AlreadyRunning(CommandError):
    pass


@contextmanager
def data_folder() -> Iterator[None]:
    """The system frees this lock when the process ends, however it ends."""
    lock = FileLock(settings.DATA_DIR / "up.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise AlreadyRunning(
            f"Balcão is already running on {settings.DATA_DIR}. "
            "Stop it first, or set BALCAO_DATA_DIR to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_held() -> bool:
    try:
        with data_folder():
            return False
    except AlreadyRunning:
        return True
