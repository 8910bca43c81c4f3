"""Putting a backup in the place of an installation, on the same kind of database or the other."""

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection
from django.db.models import Model

from balcao.core.db import keys
from balcao.core.ops.backups import archive, rows, schema
from balcao.core.ops.backups.archive import BackupError, Damaged, Manifest, Reader
from balcao.core.turns.models import Thread


def restore(path: Path, *, replace: bool) -> Manifest:
    """The caller holds the data folder's lock, and migrates afterwards."""
    root = Path(settings.MEDIA_ROOT)
    with archive.reading(path) as reader:
        models = _models_for(reader.manifest)
        if _other_connections():
            raise BackupError("Balcão is running on this database. Stop its servers first.")
        if strangers := schema.strangers():
            raise BackupError(
                f"This database holds another program's tables, such as {strangers[0]}. "
                "Check DATABASE_URL."
            )
        if not replace and _holds_work(root):
            raise BackupError("This installation is not empty. Add --replace to erase it.")
        if path.resolve().is_relative_to(root.resolve()):
            raise BackupError(f"Move the backup out of {root}, which a restore empties.")
        if reader.manifest.has_encryption_key:
            keys.adopt(b"".join(reader.chunks(archive.ENCRYPTION_KEY)).decode().split())
        root.mkdir(mode=0o700, exist_ok=True)
        # Inside the folder, which may be a disk of its own, so that moving them in cannot fail.
        with TemporaryDirectory(prefix=".restoring-", dir=root) as folder:
            for name in reader.manifest.files:
                _write(Path(folder, name.removeprefix(archive.FILES)), reader.chunks(name))
            _load(reader, models)
            _move_in(Path(folder), root)
        shutil.rmtree(settings.PARSED_COPIES, ignore_errors=True)
        _write(settings.DATA_DIR / archive.SECRET_KEY, reader.chunks(archive.SECRET_KEY))
    ContentType.objects.clear_cache()
    return reader.manifest


def _models_for(manifest: Manifest) -> dict[str, type[Model]]:
    if schema.unknown(manifest.migrations):
        raise BackupError(archive.NEWER)
    models = schema.models_at(manifest.migrations)
    expected = {name: sorted(rows.fields(model)) for name, model in models.items()}
    if not models or expected != {table.name: sorted(table.columns) for table in manifest.tables}:
        raise Damaged("its tables are not those that its migrations make")
    return models


def _other_connections() -> bool:
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None


def _holds_work(root: Path) -> bool:
    """With no user and no conversation, a database has only its starter content."""
    tables = connection.introspection.table_names()
    models = (model for model in (User, Thread) if model._meta.db_table in tables)
    return any(model.objects.exists() for model in models) or any(
        path.is_file() for path in root.rglob("*")
    )


def _load(reader: Reader, models: Mapping[str, type[Model]]) -> None:
    with schema.rebuilt(reader.manifest.migrations, models.values()):
        for table in reader.manifest.tables:
            try:
                rows.load(models[table.name], table.columns, reader.lines(table))
            except (DatabaseError, ValidationError, ValueError) as error:
                raise BackupError(
                    f"The database refused a row of {table.name}, so nothing changed: {error}"
                ) from error


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def _move_in(staged: Path, root: Path) -> None:
    for old in set(root.iterdir()) - {staged}:
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old)
        else:
            old.unlink()
    for new in list(staged.iterdir()):
        new.rename(root / new.name)
