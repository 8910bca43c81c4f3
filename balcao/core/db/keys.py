"""The keys that encrypt stored secrets. The first one encrypts, and any of them decrypts."""

import os
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf import settings
from filelock import FileLock


def known() -> tuple[str, ...]:
    """The setting's, then the file's. Read each time, so that no process lags behind a rotation."""
    return (*settings.ENCRYPTION_KEYS, *in_file())


def for_writing() -> tuple[str, ...]:
    """The first key is made on first use. Processes that start together get the same."""
    if not known():
        _change(lambda held: held or [_new()])
    return known()


def in_file() -> list[str]:
    try:
        return _file().read_text(errors="replace").split()
    except OSError:
        return []


def add_new() -> None:
    """The older ones stay, for a write that is under way and for backups made without a key."""
    _change(lambda held: [_new(), *held])


def adopt(others: Iterable[str]) -> None:
    """They come last, so that an old backup does not bring a retired key back into use."""
    _change(lambda held: list(dict.fromkeys([*held, *others])))


def as_text(keys: Iterable[str]) -> str:
    return "".join(f"{key}\n" for key in keys)


def _new() -> str:
    return secrets.token_hex(32)


def _file() -> Path:
    return Path(settings.ENCRYPTION_KEY_FILE)


def _change(edit: Callable[[list[str]], list[str]]) -> None:
    """The file is whole, and on the disk, before anything is encrypted with what it holds."""
    file = _file()
    with FileLock(file.with_suffix(".lock")):
        # Unlike `in_file`, this fails on a file that it may not read, rather than replace it.
        held = file.read_text(errors="replace").split() if file.exists() else []
        draft = file.with_suffix(".part")
        draft.touch(mode=0o600)
        with draft.open("w") as written:
            written.write(as_text(edit(held)))
            written.flush()
            os.fsync(written.fileno())
        draft.replace(file)
        if os.name == "posix":
            folder = os.open(file.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
