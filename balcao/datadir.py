"""The folder that holds the embedded database, uploaded files and generated secrets."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def prepare(path: Path) -> Path:
    """Create the folder, readable by its owner only."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.stat().st_mode & 0o077:
            path.chmod(0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"BALCAO_DATA_DIR: cannot use {path} as a private folder: {error.strerror}"
        ) from error
    return path.resolve()


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use. Processes that start together get the same."""
    file = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not file.exists() or not file.read_text().strip():
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
