"""SQLite makes a blocked writer sleep and poll, which under load takes a second.

A lock hands the database to the next thread the moment a transaction ends.
"""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_writer = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    holds_the_lock = False

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` turns it off to begin, and on again after its commit or rollback."""
        if autocommit:
            self.free_the_lock()
        elif not self.holds_the_lock:
            self.ensure_connection()
            if not _writer.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self.holds_the_lock = True
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self.free_the_lock()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.free_the_lock()

    def free_the_lock(self) -> None:
        if self.holds_the_lock:
            self.holds_the_lock = False
            _writer.release()
