"""The way in: a file to a Table."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from balcao.core.tables import formats, totals, wide
from balcao.core.tables.columns import Columns
from balcao.core.tables.grid import NATIVE, Grid
from balcao.core.tables.headers import is_value, named
from balcao.core.tables.table import Table, by_header
from balcao.core.tables.values import (
    MEGABYTE,
    ROW,
    Excluded,
    Limits,
    Options,
    Unreadable,
    too_large,
)
from balcao.core.text.normalising import fold, shorten

DEFAULT_LIMITS = Limits()
DEFAULT_OPTIONS = Options()
FOOTER_ROWS = 10

_UNIT = re.compile(
    r"-|[(\[]\D*[)\]]|(em )?(r\$|us\$|[$€%]|brl|usd|eur|reais)( mil)?|un(id|idades?|its?)?\.?|pcs?"
    r"|kg|km|[gthlm]|m[23]|min|horas|dias|days|[dmay]+[-/][dmay]+([-/][dmay]+)?"
)
_FOOTER = re.compile(
    r"\*|(fonte|source|notas?|notes?|obs\.?|observac\w+|filtros?|usuario) ?:"
    r"|(relatorio )?(gerado|emitido|impresso|exportado|atualizado|generated|exported) "
    r"|pagina \d|page \d"
)


def read(
    path: Path,
    *,
    name: str = "",
    limits: Limits = DEFAULT_LIMITS,
    options: Options = DEFAULT_OPTIONS,
) -> Table:
    """The content tells the format. `name` is what the user calls the file, for messages."""
    return Table(grid_of(path, name, limits, options), options.conventions)


def grid_of(path: Path, name: str, limits: Limits, options: Options) -> Grid:
    grid = formats.load(_bytes(path, name or path.name, limits), options, limits)
    if not grid.is_records:
        grid = _data_only(_tidied(grid), options)
        if options.long_form:
            columns = Columns(grid, by_header(options.conventions, grid.headers))
            grid = wide.lengthened(grid, columns, limits)
    limits.check(rows=grid.frame.height)
    if grid.frame.is_empty():
        if grid.excluded:
            first = min(grid.excluded, key=lambda excluded: excluded.row)
            raise Unreadable(f"Nenhuma linha pôde ser lida. Linha {first.row}: {first.reason}")
        raise Unreadable("O arquivo tem só o cabeçalho, sem linhas de dados.")
    return grid


def _bytes(path: Path, name: str, limits: Limits) -> bytes:
    try:
        if path.stat().st_size > limits.max_bytes:
            if limits.max_bytes < MEGABYTE:
                raise too_large(limits.max_bytes, "bytes")
            raise too_large(limits.max_bytes // MEGABYTE, "MB")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"Não foi possível abrir o arquivo “{name}”.") from error


def _data_only(grid: Grid, options: Options) -> Grid:
    grid = _without(grid, _units(grid.frame) + _repeated_headers(grid) + _footers(grid.frame))
    columns = Columns(grid, by_header(options.conventions, grid.headers))
    total_rows, notes = totals.find(grid.frame, columns)
    return _without(replace(grid, notes=grid.notes + notes), total_rows)


def _tidied(grid: Grid) -> Grid:
    """Trimmed and named, without empty rows, or columns with neither a name nor a value."""
    text = pl.col(pl.String).str.strip_chars()
    frame = grid.frame.lazy().with_columns(text).collect()
    # Exporters write ="007" so that Excel keeps the zeros.
    guards = frame.select(pl.col(pl.String).str.starts_with('="').any())
    if guarded := [name for name, has in guards.row(0, named=True).items() if has]:
        frame = frame.with_columns(pl.col(guarded).str.replace('^="(.*)"$', "$1"))
    if (frame["0"] == "").any():
        frame = frame.filter(pl.any_horizontal(pl.col(pl.String) != ""))
    kept = [at for at, cell in enumerate(grid.headers) if cell or (frame[str(at)] != "").any()]
    names = named(grid.headers)
    frame = frame.select(*(pl.col(str(at)).alias(names[at]) for at in kept), ROW)
    renamed = [
        f"“{names[at]}”"
        for at in kept
        if names[at] != " ".join(grid.headers[at].removeprefix(NATIVE).split())
    ]
    notes = list(grid.notes)
    if grid.written == names:
        grid = replace(grid, written=[names[at] for at in kept])
    if renamed and any(grid.headers):
        notes.append(f"Colunas sem nome ou de nome repetido viraram {', '.join(renamed)}.")
    return replace(grid, headers=[names[at] for at in kept], frame=frame, notes=notes)


def _units(frame: pl.DataFrame) -> list[Excluded]:
    """A line such as "| R$ | kg" under the header, over columns of figures."""
    if frame.height < 2:
        return []
    (*cells, row), below = frame.head(2).rows()
    filled = [(cell, under) for cell, under in zip(cells, below, strict=False) if cell]
    if filled and all(_UNIT.fullmatch(fold(cell)) and is_value(under) for cell, under in filled):
        return [Excluded(row, f"Linha de unidades: {', '.join(cell for cell, _ in filled)}.")]
    return []


def _repeated_headers(grid: Grid) -> list[Excluded]:
    """Paged reports, and files joined end to end, repeat the header."""
    rows = grid.frame
    for header in grid.headers[:3]:
        rows = rows.filter(rows[header] == header)
    return [Excluded(row, "Repete o cabeçalho.") for row in rows[ROW]] if grid.headers else []


def _footers(frame: pl.DataFrame) -> list[Excluded]:
    footers = []
    for *cells, row in reversed(frame.tail(FOOTER_ROWS).rows()):
        filled = [cell for cell in cells if cell]
        if len(cells) == 1 or len(filled) > 1:
            break
        if _FOOTER.match(fold(filled[0])):
            footers.append(Excluded(row, f"Nota de rodapé: “{shorten(filled[0], 60)}”."))
    return footers


def _without(grid: Grid, rows: list[Excluded]) -> Grid:
    if not rows:
        return grid
    frame = grid.frame.filter(~pl.col(ROW).is_in([excluded.row for excluded in rows]))
    return replace(grid, frame=frame, excluded=grid.excluded + rows)
