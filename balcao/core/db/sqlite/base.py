"""Django's SQLite backend, for many threads and many small statements."""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# SQLite makes a blocked writer sleep and poll, which under load takes a second. This hands the
# database to the next thread the moment a transaction ends.
_writer = threading.Lock()


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django's pattern takes as long as a small statement does, and only `%%` needs it."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    holds_the_lock = False
    _reused: Any = None

    def create_cursor(self, name: Any = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

    def reused_cursor(self) -> Any:
        """For a caller that fetches all of a statement's rows before it runs another."""
        if self.force_debug_cursor:
            return self.cursor()
        if self._reused is None:
            self._reused = self.cursor()
        return self._reused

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
        self._reused = None
        try:
            super().close()
        finally:
            self.free_the_lock()

    def free_the_lock(self) -> None:
        if self.holds_the_lock:
            self.holds_the_lock = False
            _writer.release()
