"""A file is written before its row commits, so a mark stands for it until then.

A full disk, a rollback or a kill can otherwise leave a file that erasure cannot find.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction

from balcao.core.turns.models import Attachment

# No transaction stays open this long.
ABANDONED_AFTER_SECONDS = 120


@contextmanager
def writing(attachment: Attachment) -> Iterator[None]:
    mark = _folder() / attachment.public_id.hex
    mark.parent.mkdir(exist_ok=True)
    mark.touch()
    try:
        yield
    except OSError:
        # At once, since it gives a full disk its room back.
        default_storage.delete(attachment.stored_name)
        raise
    transaction.on_commit(lambda: mark.unlink(missing_ok=True), robust=True)


def sweep() -> None:
    for mark in _folder().glob("?" * 32):
        with suppress(FileNotFoundError, ValueError):
            if mark.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
                attachment = Attachment(public_id=UUID(mark.name))
                if not Attachment.objects.filter(public_id=attachment.public_id).exists():
                    default_storage.delete(attachment.stored_name)
                mark.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "unfinished"
