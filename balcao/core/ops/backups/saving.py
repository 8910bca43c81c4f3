"""Making a backup, while the product goes on working."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.models import FileField, Model
from django.utils import timezone

from balcao.core.db import keys
from balcao.core.ops.backups import archive, rows, schema
from balcao.core.ops.backups.archive import BackupError, Manifest, Table, Writer


def save(path: Path, *, with_key: bool = True) -> tuple[Manifest, list[str]]:
    """Returns the manifest, and the files that a row names but the disk no longer has."""
    if path.resolve().is_relative_to(settings.DATA_DIR):
        raise BackupError("Write the backup outside the data folder.")
    if path.is_file() and path.stat().st_size and not archive.is_backup(path):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.")
    with archive.writing(path) as writer:
        with _snapshot():
            migrations, taken_at = schema.applied(), timezone.now()
            if not migrations:
                raise BackupError("The database is empty. Check BALCAO_DATA_DIR and DATABASE_URL.")
            if schema.unknown(migrations):
                raise BackupError("A newer release migrated this database. Back it up with that.")
            models = schema.models_at(migrations).values()
            tables = [_save_table(writer, model) for model in models]
            named = set(_named_files(models))
        # A file is written before its row is committed, so the snapshot's are all there by now.
        _save_files(writer, named, taken_at)
        writer.add(archive.SECRET_KEY, [settings.SECRET_KEY.encode()])
        # Read after the rows, so that it opens them even if it was rotated meanwhile.
        if with_key and (held := keys.in_file()):
            writer.add(archive.ENCRYPTION_KEY, [keys.as_text(held).encode()])
        manifest = Manifest(
            format=archive.FORMAT,
            created_at=taken_at,
            database=connection.vendor,
            migrations=migrations,
            tables=tables,
            checksums=writer.checksums,
        )
        writer.finish(manifest)
    return manifest, sorted(name for name in named if archive.FILES + name not in writer.checksums)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the database as the first one did, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # `atomic` would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def _save_table(writer: Writer, model: type[Model]) -> Table:
    table = Table(name=model._meta.db_table, columns=list(rows.fields(model)))

    def counted() -> Iterator[bytes]:
        for line in rows.dump(model):
            table.rows += 1
            yield line

    writer.add(table.member, counted())
    return table


def _named_files(models: Iterable[type[Model]]) -> Iterator[str]:
    for model in models:
        for field in rows.fields(model).values():
            if isinstance(field, FileField):
                names = model._base_manager.values_list(field.attname, flat=True)
                yield from filter(None, names.iterator())


def _save_files(writer: Writer, named: Collection[str], taken_at: datetime) -> None:
    root = Path(settings.MEDIA_ROOT)
    for path in sorted(filter(Path.is_file, root.rglob("*"))):
        name = path.relative_to(root).as_posix()
        if not archive.stays_inside(name):
            raise BackupError(f"Rename {path}: a backup cannot hold that name.")
        # An erasure can take a file away at any moment.
        with suppress(FileNotFoundError), path.open("rb") as file:
            # A later file belongs to a row that the snapshot lacks, and may be half written.
            if name in named or path.stat().st_mtime <= taken_at.timestamp():
                writer.add(archive.FILES + name, iter(partial(file.read, archive.CHUNK_BYTES), b""))
