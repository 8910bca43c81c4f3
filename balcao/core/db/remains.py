"""Taking what was deleted or overwritten out of the database's files."""

import logging
from functools import partial

from django.db import DatabaseError, connection, transaction
from django.db.models import Model

logger = logging.getLogger(__name__)

# Rewriting the file stops every writer, and a larger one would outlast their patience.
VACUUM_UP_TO_BYTES = 256 * 1024 * 1024
CHECKPOINT_WAIT_MS = 3000


def clear(*, rewrite: bool) -> None:
    """Take deleted rows out of SQLite's files. Call it outside a transaction.

    `secure_delete` zeroes a row where it stands. Older copies stay in the write-ahead log, and
    in the slack of pages that the row was moved from, which only a rewrite clears.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:

        def pragma(text: str) -> int:
            return int(cursor.execute(f"PRAGMA {text}").fetchone()[0])

        usual_wait = pragma("busy_timeout")
        try:
            if rewrite and pragma("page_count") * pragma("page_size") <= VACUUM_UP_TO_BYTES:
                cursor.execute("VACUUM")
            pragma(f"busy_timeout={CHECKPOINT_WAIT_MS}")
            if pragma("wal_checkpoint(TRUNCATE)"):
                logger.warning("A reader kept erased rows in SQLite's log. Restart to clear it.")
        except DatabaseError as error:
            logger.warning("Could not clear erased rows out of SQLite's files: %r", error)
        finally:
            pragma(f"busy_timeout={usual_wait}")


def clear_on_commit(model: type[Model]) -> None:
    """For a small table, which PostgreSQL can rewrite in a moment."""
    if connection.vendor == "sqlite":
        transaction.on_commit(partial(clear, rewrite=True))
    else:
        transaction.on_commit(partial(_rewrite, model._meta.db_table))


def _rewrite(table: str) -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"VACUUM FULL {connection.ops.quote_name(table)}")
    except DatabaseError as error:
        logger.warning("Could not clear old rows out of %s: %r", table, error)
