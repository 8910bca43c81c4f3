"""The extents of XLS sheets, which are BIFF records in an OLE container."""

import struct
from collections.abc import Iterator
from typing import IO

import olefile

from balcao.core.tables.extents import Extent, check_together, protected
from balcao.core.tables.values import Limits, Unreadable
from balcao.core.tables.zipped import ERROR

EOF, FILEPASS, BOUNDSHEET, DIMENSIONS = 0x0A, 0x2F, 0x85, 0x200
FORMULA, MULRK, BOOLERR = 0x06, 0xBD, 0x205
CELLS = {FORMULA, MULRK, BOOLERR, 0xD6, 0xFD, 0x203, 0x204, 0x27E}
MAX_ROWS, MAX_COLUMNS = 65_536, 256


def measure_xls(source: IO[bytes], limits: Limits) -> list[Extent]:
    container = olefile.OleFileIO(source)
    if container.exists("EncryptedPackage"):
        raise protected()
    name = next((name for name in ("Workbook", "Book") if container.exists(name)), None)
    if name is None:
        raise Unreadable("O arquivo é um documento do Office, mas não uma planilha.")
    if container.get_size(name) > limits.max_bytes:
        raise ValueError("the stream is longer than its file")
    stream = container.openstream(name).read()
    extents: list[Extent] = []
    for kind, body in _records(stream, 0):
        if kind == FILEPASS:
            raise protected()
        if kind == BOUNDSHEET:
            extent = Extent(f"nº {len(extents) + 1}", limits)
            _measure(stream, int.from_bytes(body[:4], "little"), extent)
            extents.append(extent)
            check_together(extents, limits)
    return extents


def _measure(stream: bytes, offset: int, extent: Extent) -> None:
    for kind, body in _records(stream, offset):
        if kind in CELLS:
            row, column = struct.unpack_from("<HH", body)
            if kind == MULRK:
                column = max(column, int.from_bytes(body[-2:], "little"))
            extent.reach(row + 1, column + 1)
            is_failed_formula = kind == FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff"
            if is_failed_formula or (kind == BOOLERR and body[7]):
                extent.errors[row + 1, column + 1] = ERROR
        elif kind == DIMENSIONS:
            # python-calamine reserves memory for whatever this record claims.
            layout = "<IIHH" if len(body) == 14 else "<HHHH"
            top, bottom, left, right = struct.unpack_from(layout, body)
            is_backwards = bottom and right and (top > bottom or left > right)
            if is_backwards or bottom > MAX_ROWS or right > MAX_COLUMNS + 1:
                raise ValueError("impossible dimensions")


def _records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    while True:
        kind, length = struct.unpack_from("<HH", stream, offset)
        if kind == EOF:
            return
        yield kind, stream[offset + 4 : offset + 4 + length]
        offset += 4 + length
