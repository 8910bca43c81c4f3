"""The reader's plain values. Importing them does not load Polars."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

ROW = "__row__"
PT_BR = "pt-BR"
EN_US = "en-US"
CONVENTIONS = (PT_BR, EN_US)
MEGABYTE = 1024 * 1024
ACCEPTED = "Envie CSV, XLSX, XLS, ODS, um extrato OFX ou XML de NF-e."


class Unreadable(Exception):
    """A file or column that cannot be read. The message names the cause, for the user."""


class Kind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"


@dataclass(frozen=True)
class Column:
    header: str
    kind: Kind
    convention: str = ""
    is_ambiguous: bool = False


@dataclass(frozen=True)
class Excluded:
    row: int
    reason: str


@dataclass(frozen=True)
class Limits:
    max_bytes: int = 50 * MEGABYTE
    max_rows: int = 1_000_000
    max_columns: int = 1_000
    max_cells: int = 20_000_000
    # A workbook's cell costs several times the memory of a CSV's while it loads.
    max_workbook_cells: int = 5_000_000

    @property
    def max_unpacked_bytes(self) -> int:
        return 6 * self.max_bytes

    def check(self, *, rows: int = 0, columns: int = 0) -> None:
        if rows > self.max_rows:
            raise too_large(self.max_rows, "linhas")
        if columns > self.max_columns:
            raise too_large(self.max_columns, "colunas")


@dataclass(frozen=True)
class Options:
    sheet: str = ""
    conventions: Mapping[str, str] = field(default_factory=dict)
    # False keeps every row as data, for a caller that tells a header by its words.
    has_header: bool = True
    # True joins a header's rows, and turns months that are columns into rows.
    long_form: bool = False


def too_large(limit: int, unit: str) -> Unreadable:
    amount = f"{limit:,}".replace(",", ".")
    return Unreadable(f"O arquivo passa do limite de {amount} {unit}. Divida-o em partes menores.")
