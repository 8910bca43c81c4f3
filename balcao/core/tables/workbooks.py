"""XLSX, XLS and ODS, loaded by python-calamine once they are known to fit."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import chain, islice
from zipfile import ZipFile

from python_calamine import (
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from balcao.core.tables import biff, headers, stacks, zipped
from balcao.core.tables.extents import Extent, protected
from balcao.core.tables.grid import Grid, Record, frame_of, text_of
from balcao.core.tables.values import Limits, Options, Unreadable
from balcao.core.text.normalising import fold

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_FRONT_MATTER = re.compile(
    r"capa|instru|leia|read ?me|sobre$|about|notas$|notes$|cover|resumo|summary|indice|legenda|info"
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def load(data: bytes, options: Options, limits: Limits) -> Grid:
    with damage_explained():
        book, measure = _open(data, limits)
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        name = chosen(options.sheet, names, visible or names, measure)
        extent = measure(name)
        return grid_of(_records(book, name, extent), extent, name, names, options)


def chosen(
    wanted: str, names: list[str], likely: list[str], measure: Callable[[str], Extent]
) -> str:
    return named(wanted, names) if wanted else _likeliest(likely, measure)


def grid_of(
    records: Iterator[Record], extent: Extent, name: str, names: list[str], options: Options
) -> Grid:
    """One sheet, whose records all have the extent's width."""
    if not extent.cells:
        raise Unreadable(f"A aba “{name}” está vazia.")
    sample = list(islice(records, headers.SAMPLE_ROWS))
    heading = stacks.heading(sample, options)
    body = (record for record in chain(sample, records) if record[0] >= heading.first_row)
    frame = frame_of(body, extent.columns)
    notes = heading.notes
    if len(names) > 1 and not options.sheet:
        notes.insert(0, f"Foi lida só a aba “{name}”. As abas são: {', '.join(names)}.")
    if uncalculated := sum(error == zipped.UNCALCULATED for error in extent.errors.values()):
        notes.append(
            f"Há fórmulas sem valor calculado ({uncalculated}). Abra a planilha e salve-a de novo."
        )
    grid = Grid(heading.cells, frame, notes=notes, sheets=names, sheet=name, has_natives=True)
    return replace(grid, title=heading.title, written=heading.written)


@contextmanager
def damage_explained() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise protected() from None
    except BaseException as error:
        # Damage surfaces as almost any error of four parsers, or as a Rust panic, which is no
        # Exception and has no importable class.
        is_damage = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if isinstance(error, Unreadable | MemoryError) or not is_damage:
            raise
        raise Unreadable(
            "A planilha está danificada ou incompleta, ou o ZIP está. Salve de novo e reenvie."
        ) from error


def _open(data: bytes, limits: Limits) -> tuple[CalamineWorkbook, Callable[[str], Extent]]:
    if data.startswith(OLE):
        extents = biff.measure_xls(BytesIO(data), limits)
    else:
        archive = ZipFile(BytesIO(data))
        zipped.check(archive, limits)
        if "content.xml" not in archive.namelist():
            measure = cache(zipped.Xlsx(archive, limits).measure)
            return CalamineWorkbook.from_filelike(BytesIO(data)), measure
        extents = zipped.measure_ods(archive, limits)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    return book, dict(zip(book.sheet_names, extents, strict=False)).__getitem__


def named(wanted: str, names: list[str]) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if fold(name) == fold(wanted):
            return name
    raise Unreadable(f"Não há aba “{wanted}”. As abas são: {', '.join(names)}.")


def _likeliest(names: list[str], measure: Callable[[str], Extent]) -> str:
    """The first sheet shaped like a table and not named like a cover, or else the largest."""
    for name in names:
        if not _FRONT_MATTER.match(fold(name)):
            extent = measure(name)
            if extent.rows > 2 and extent.columns > 1:
                return name
    return max(names, key=lambda name: (measure(name).columns > 1, measure(name).cells))


def _records(book: CalamineWorkbook, name: str, extent: Extent) -> Iterator[Record]:
    sheet = book.get_sheet_by_name(name)
    # Rows come from the sheet's first, but columns from the first that is used.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    spans: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top:
            spans.setdefault(top + 1, []).append((left, bottom + 1))
    errors: dict[int, list[tuple[int, str]]] = {}
    for (row, column), error in extent.errors.items():
        errors.setdefault(row, []).append((column - 1, error))
    merged: dict[int, tuple[str, int]] = {}
    rows = iter(sheet.iter_rows())
    for number in range(1, extent.rows + 1):
        cells = (margin + [text_of(value) for value in next(rows, ())])[: extent.columns]
        cells += [""] * (extent.columns - len(cells))
        for column, error in errors.get(number, ()):
            cells[column] = cells[column] or error
        if not any(cells):
            continue
        for column, (label, last) in merged.items():
            if number <= last and not cells[column]:
                cells[column] = label
                extent.repeat(len(label))
        for column, last in spans.get(number, ()):
            # A label merged down several rows belongs to each; an amount would be counted twice.
            if column < len(cells) and not headers.is_amount(cells[column]):
                merged[column] = (cells[column], last)
        yield number, cells
