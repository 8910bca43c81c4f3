"""Reading a spreadsheet through its parsed copy, which is made when it is missing or damaged."""

import hashlib
import json
import logging
import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, fields
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import polars as pl

from balcao.core.tables import copies, reading
from balcao.core.tables.columns import BLOCK_CELLS, Columns, Reading
from balcao.core.tables.grid import Grid
from balcao.core.tables.stored import Stored
from balcao.core.tables.table import Table, by_header
from balcao.core.tables.values import Column, Excluded, Kind

logger = logging.getLogger(__name__)

CHECKSUM_BYTES = 4
# Plain values, and a frame.
Part = tuple[Any, pl.DataFrame]


def read(file: Stored, root: Path) -> Table:
    def parse() -> Part:
        grid = reading.grid_of(file.path, file.name, file.limits, file.options)
        values = {each.name: getattr(grid, each.name) for each in fields(grid)}
        values["excluded"] = [(each.row, each.reason) for each in grid.excluded]
        return values, values.pop("frame")

    copy = _Copy(file, root)
    values, frame = copy.part("cells", parse)
    excluded = [Excluded(*each) for each in values["excluded"]]
    grid = Grid(**{**values, "frame": frame, "excluded": excluded})
    conventions = file.options.conventions
    # A short column is interpreted in less time than its file would take to open.
    if frame.height < BLOCK_CELLS:
        return Table(grid, conventions)
    return Table(grid, conventions, _KeptColumns(grid, by_header(conventions, grid.headers), copy))


class _Copy:
    """Each part is one file: a checksum, a line of JSON, then Parquet. It appears whole or not."""

    def __init__(self, file: Stored, root: Path) -> None:
        self._root, self._original = root, file.path.absolute()
        self._folder = copies.folder_of(root, file.path) / _key(file)

    def part(self, name: str, make: Callable[[], Part]) -> Part:
        path = self._folder / name
        with suppress(OSError):
            content = path.read_bytes()
            checksum, body = content[:CHECKSUM_BYTES], memoryview(content)[CHECKSUM_BYTES:]
            if body and checksum == _checksum(body):
                os.utime(self._folder)
                end = content.index(b"\n", CHECKSUM_BYTES)
                return json.loads(content[CHECKSUM_BYTES:end]), pl.read_parquet(content[end + 1 :])
        made = make()
        try:
            self._write(path, *made)
        except OSError as error:
            logger.warning("A parsed copy was not kept: %s", error.strerror)
        if not self._original.exists():
            copies.forget(self._root, self._original)
        elif name == "cells":
            copies.trim(self._root)
        return made

    def _write(self, path: Path, values: object, frame: pl.DataFrame) -> None:
        parquet = BytesIO()
        frame.write_parquet(parquet, compression="lz4", statistics=False)
        body = b"".join((json.dumps(values).encode(), b"\n", parquet.getbuffer()))
        self._root.mkdir(mode=0o700, exist_ok=True)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._place(self._folder.parent / copies.SOURCE, os.fsencode(self._original))
        self._place(path, _checksum(body), body)

    def _place(self, path: Path, *pieces: bytes) -> None:
        with NamedTemporaryFile(dir=self._folder, delete=False) as draft:
            draft.writelines(pieces)
        Path(draft.name).replace(path)


class _KeptColumns(Columns):
    """A long column's kind and values join the copy when they are first worked out."""

    def __init__(self, grid: Grid, chosen: Mapping[str, str], copy: _Copy) -> None:
        super().__init__(grid, chosen)
        self._copy = copy
        self._places = {header: at for at, header in enumerate(grid.headers)}
        self._parts: dict[str, Part] = {}

    def kind(self, header: str) -> Kind:
        judge = super().kind
        name, _ = self._part(header, "kind", lambda: (judge(header), pl.DataFrame()))
        return Kind(name)

    def read(self, header: str, kind: Kind) -> Reading:
        interpret = super().read

        def make() -> Part:
            found = interpret(header, kind)
            return (asdict(found.column), found.notes), found.values.to_frame()

        (column, notes), frame = self._part(header, kind, make)
        return Reading(Column(**{**column, "kind": kind}), frame.to_series(), notes)

    def _part(self, header: str, what: str, make: Callable[[], Part]) -> Part:
        name = f"{self._places[header]}.{what}"
        if name not in self._parts:
            self._parts[name] = self._copy.part(name, make)
        return self._parts[name]


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(CHECKSUM_BYTES)


def _key(file: Stored) -> str:
    """The size and the time tell a file that was changed in place, and so no longer its digest."""
    stamp = None
    with suppress(OSError):
        status = file.path.stat()
        stamp = status.st_size, status.st_mtime_ns
    known = (_reader_version(), file.digest, stamp, asdict(file.limits), asdict(file.options))
    return hashlib.sha256(json.dumps(known, sort_keys=True).encode()).hexdigest()[:32]


@cache
def _reader_version() -> str:
    """Any change to the reader's code makes a new version, with no number to remember to raise."""
    core = Path(__file__).parents[1]
    sources = sorted([*core.glob("tables/**/*.py"), *core.glob("text/*.py")])
    code = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(code + pl.__version__.encode()).hexdigest()
