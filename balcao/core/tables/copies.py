"""Where the parsed copies of spreadsheets lie, and when they go. Importing this loads no Polars.

Each original has a folder, with a folder inside for each way in which it was read. Any process
may delete any of it at any time: a reader that finds nothing parses the original again.
"""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from balcao.core.tables.values import MEGABYTE

MAX_BYTES = 2048 * MEGABYTE
# Holds the original's path.
SOURCE = "source"


def folder_of(root: Path, original: Path) -> Path:
    return root / hashlib.sha256(os.fsencode(original.absolute())).hexdigest()[:32]


def forget(root: Path, original: Path) -> None:
    """Call it after deleting the original: a reader that is still at work then keeps nothing."""
    shutil.rmtree(folder_of(root, original), ignore_errors=True)


def trim(root: Path) -> None:
    """Deletes the copies whose original is gone and, past the limit, the longest unused."""
    kept = []
    for source in root.glob(f"*/{SOURCE}"):
        with suppress(OSError):
            if not Path(os.fsdecode(source.read_bytes())).exists():
                shutil.rmtree(source.parent)
                continue
            for copy in filter(Path.is_dir, source.parent.iterdir()):
                size = sum(part.stat().st_size for part in copy.iterdir())
                kept.append((copy.stat().st_mtime, size, copy))
    room = MAX_BYTES
    for _, size, copy in sorted(kept, reverse=True):
        if (room := room - size) < 0:
            shutil.rmtree(copy, ignore_errors=True)
