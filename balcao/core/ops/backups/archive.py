"""The backup file: a ZIP whose manifest lists every other member, with its checksum."""

import hashlib
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel

# Grows when a release writes something that earlier ones would misread.
FORMAT = 2
MANIFEST = "manifest.json"
SECRET_KEY = "secret_key"
ENCRYPTION_KEY = "encryption_key"
FILES = "files/"
CHUNK_BYTES = 1024 * 1024
NEWER = "This backup was made by a newer release of Balcão. Upgrade first."

_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


class BackupError(Exception):
    """Why a backup cannot be made or restored, in words for the operator."""


class Damaged(BackupError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This file is damaged, or is not a backup of Balcão: {cause}.")


class Table(BaseModel):
    name: str
    columns: list[str]
    rows: int = 0

    @property
    def member(self) -> str:
        return f"tables/{self.name}.jsonl"


class Versioned(BaseModel):
    """All that every format's manifest is sure to have."""

    format: int


class Manifest(Versioned):
    created_at: datetime
    database: str
    migrations: list[tuple[str, str]]
    tables: list[Table]
    # SHA-256, by member.
    checksums: dict[str, str]

    @property
    def files(self) -> list[str]:
        return [name for name in self.checksums if name.startswith(FILES)]

    @property
    def has_encryption_key(self) -> bool:
        return ENCRYPTION_KEY in self.checksums

    @property
    def summary(self) -> str:
        rows = sum(table.rows for table in self.tables)
        return f"{rows} rows in {len(self.tables)} tables, and {len(self.files)} files"


class Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.checksums: dict[str, str] = {}

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        digest = hashlib.sha256()
        with self._archive.open(name, "w", force_zip64=True) as member:
            for chunk in chunks:
                digest.update(chunk)
                member.write(chunk)
        self.checksums[name] = digest.hexdigest()

    def finish(self, manifest: Manifest) -> None:
        self._archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


class Reader:
    """It exists only once every member has been checked against the manifest."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        written = archive.read(MANIFEST)
        if Versioned.model_validate_json(written).format > FORMAT:
            raise BackupError(NEWER)
        self.manifest = Manifest.model_validate_json(written)
        self._verify()

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._archive.open(name) as member:
            while chunk := member.read(CHUNK_BYTES):
                yield chunk

    def lines(self, table: Table) -> Iterator[bytes]:
        with self._archive.open(table.member) as member:
            yield from member

    def _verify(self) -> None:
        rows = {table.member: table.rows for table in self.manifest.tables}
        names = sorted(self._archive.namelist())
        if escaping := [name for name in names if not stays_inside(name)]:
            raise Damaged(f"{escaping[0]!r} points outside its folder")
        keys = [SECRET_KEY, ENCRYPTION_KEY] if self.manifest.has_encryption_key else [SECRET_KEY]
        if names != sorted([MANIFEST, *keys, *rows, *self.manifest.files]):
            raise Damaged("its members are not those in its manifest")
        for name in (*keys, *rows, *self.manifest.files):
            digest, lines = hashlib.sha256(), 0
            for chunk in self.chunks(name):
                digest.update(chunk)
                lines += chunk.count(b"\n")
            if digest.hexdigest() != self.manifest.checksums[name]:
                raise Damaged(f"the checksum of {name} is wrong")
            if lines != rows.get(name, lines):
                raise Damaged(f"{name} has {lines} rows, not {rows[name]}")


def stays_inside(name: str) -> bool:
    """Whether a member's name is a plain relative path, on any system."""
    return all(
        part not in {"", ".", ".."} and "\\" not in part and not PureWindowsPath(part).drive
        for part in name.split("/")
    )


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return {MANIFEST, SECRET_KEY} <= set(archive.namelist())
    except _UNREADABLE:
        return False


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """`path` appears whole or not at all, readable by its owner only."""
    descriptor, name = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            # The lightest compression keeps the snapshot, and the load on the machine, short.
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                yield Writer(archive)
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    with path.open("rb") as file:
        try:
            reader = Reader(zipfile.ZipFile(file))
        except (*_UNREADABLE, OSError) as error:
            raise Damaged("it cannot be read to its end") from error
        yield reader
