"""A file's rows as text, with typed views of each column."""

from collections.abc import Collection, Mapping
from functools import cached_property

import polars as pl

from balcao.core.tables.columns import Columns, Reading
from balcao.core.tables.grid import BLANK, NATIVE, Grid
from balcao.core.tables.values import CONVENTIONS, ROW, Column, Excluded, Kind, Unreadable
from balcao.core.text.normalising import fold, shorten


class Table:
    """`cells` holds trimmed text, "" where empty. Views align with it, null where unreadable.

    A column is interpreted when first used, and what that assumes then joins `notes`.
    """

    def __init__(
        self, grid: Grid, conventions: Mapping[str, str], columns: Columns | None = None
    ) -> None:
        self.headers = grid.headers
        self.cells = self._marked = grid.frame
        if grid.has_natives:
            self.cells = grid.frame.with_columns(pl.col(pl.String).str.strip_prefix(NATIVE))
        self.excluded = sorted(grid.excluded, key=lambda excluded: excluded.row)
        self.notes = list(dict.fromkeys(grid.notes))
        self._noted = set(self.notes)
        self._headers = dict.fromkeys(grid.headers)
        self.sheets = grid.sheets
        self.sheet = grid.sheet
        self.has_natives = grid.has_natives
        self.made = grid.made
        self.written = grid.written if grid.written != grid.headers else []
        self.stride = grid.stride
        self._columns = columns or Columns(grid, by_header(conventions, grid.headers))
        self._categories: dict[str, pl.Series] = {}

    @cached_property
    def columns(self) -> list[Column]:
        """Reads every column; `column` and `kind` cost less."""
        return [self.column(header) for header in self.headers]

    def file_row(self, number: int) -> int:
        """The row to show for a ROW, which is unique: in a long form, several share one."""
        return number // self.stride

    def header(self, name: str) -> str:
        if header := _match(name, self._headers):
            return header
        raise Unreadable(f"Não há coluna “{name}”. As colunas são: {', '.join(self.headers)}.")

    def kind(self, header: str) -> Kind:
        return self._columns.kind(self.header(header))

    def column(self, header: str) -> Column:
        kind = self.kind(header)
        if kind is Kind.TEXT:
            return Column(self.header(header), kind)
        return self._read(header, kind).column

    def numbers(self, header: str) -> pl.Series:
        return self._read(header, Kind.NUMBER).values

    def dates(self, header: str) -> pl.Series:
        return self._read(header, Kind.DATE).values

    def categories(self, header: str) -> pl.Series:
        header = self.header(header)
        if header not in self._categories:
            self._categories[header] = unified(self.cells[header]).alias(header)
        return self._categories[header]

    def blanks(self, header: str) -> pl.Series:
        """True where a cell is empty, or says so with a dash, NULL or n/d."""
        return self.cells[self.header(header)].str.contains(BLANK)

    def stored_numbers(self, header: str) -> list[int]:
        """The positions of the cells that a workbook holds as numbers, and not as text."""
        return self._marked[self.header(header)].str.starts_with(NATIVE).arg_true().to_list()

    def unreadable(self, header: str, kind: Kind) -> list[Excluded]:
        """The rows whose cell holds something that is not a number, or not a date."""
        header = self.header(header)
        missing = self.cells.filter(self._read(header, kind).values.is_null())
        missing = missing.filter(~missing[header].str.contains(BLANK))
        what = "um número" if kind is Kind.NUMBER else "uma data"
        return [
            Excluded(row, f"“{shorten(text, 40)}” não é {what} (coluna “{header}”).")
            for row, text in zip(missing[ROW], missing[header], strict=True)
        ]

    def _read(self, header: str, kind: Kind) -> Reading:
        reading = self._columns.read(self.header(header), kind)
        self.notes += [note for note in reading.notes if note not in self._noted]
        self._noted.update(reading.notes)
        return reading


def by_header(conventions: Mapping[str, str], headers: Collection[str]) -> dict[str, str]:
    """The user's choices under the file's own headers. One for an absent column has no effect."""
    for convention in conventions.values():
        if convention not in CONVENTIONS:
            raise Unreadable(f"O formato “{convention}” não existe. Use pt-BR ou en-US.")
    return {_match(name, headers): convention for name, convention in conventions.items()}


def _match(name: str, headers: Collection[str]) -> str:
    if name in headers:
        return name
    for key in (fold, _squeezed):
        wanted = key(name)
        found = [header for header in headers if key(header) == wanted]
        if len(found) == 1:
            return found[0]
    return ""


def _squeezed(name: str) -> str:
    return fold(name).replace(" ", "").replace("_", "")


def folded(text: pl.Expr) -> pl.Expr:
    """Without case, accents or spaces. Spaces between digits stay: "1 23" is not "12 3"."""
    bare = text.str.normalize("NFKD").str.to_lowercase().str.replace_all(r"[\p{Mn}\p{Cf}]", "")
    return bare.str.replace_all(r"(\d)\s+(\d)", "${1}\x00${2}").str.replace_all(r"\s", "")


def unified(cells: pl.Series) -> pl.Series:
    """Each cell in its category's most frequent spelling, the earliest on a tie."""
    text = pl.col("text")
    spellings = cells.to_frame("text").group_by("text", maintain_order=True).len()
    tidy = text.str.normalize("NFC").str.replace_all(r"\s+", " ")
    spellings = spellings.sort("len", descending=True, maintain_order=True).with_columns(
        tidy=tidy, key=folded(text)
    )
    chosen = pl.when(pl.col("key") != "").then(pl.col("tidy").first().over("key"))
    spellings = spellings.with_columns(chosen=chosen)
    if spellings["text"].equals(spellings["chosen"]):
        return cells
    return cells.replace_strict(spellings["text"], spellings["chosen"], return_dtype=pl.String)
