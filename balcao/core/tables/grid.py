"""What each format hands over: rows of text under a header, not yet interpreted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import islice

import polars as pl

from balcao.core.tables.values import ROW, Excluded

# Marks a number that was stored as a number, so that no text convention applies to it.
NATIVE = "\x01"
# A cell that is empty, or says that it is.
BLANK = r"(?i)^(?:[-–—]*|null|none|nan|nat|n/?a|n/?d|\\N)$"
BATCH_CELLS = 200_000

Record = tuple[int, Sequence[str]]


@dataclass
class Grid:
    """`frame` has ROW and one String column a header, named by position. Empty is ""."""

    headers: list[str]
    frame: pl.DataFrame
    excluded: list[Excluded] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    delimiter: str = ""
    has_natives: bool = False
    # Columns that the format itself declares to be text, though they may hold only digits.
    labels: list[str] = field(default_factory=list)
    # A format of records has no titles, footers or totals to look for.
    is_records: bool = False
    # What stands above the header.
    title: str = ""
    # With `long_form`, the headers that the file has without it.
    written: list[str] = field(default_factory=list)
    # In a long form, the columns made from the wide ones, and how many ROWs a file's row has.
    made: list[str] = field(default_factory=list)
    stride: int = 1


def schema_of(width: int) -> dict[str, type[pl.String]]:
    return {str(position): pl.String for position in range(width)}


def frame_of(records: Iterable[Record], width: int) -> pl.DataFrame:
    """Built in batches, as Python's strings take several times the memory of Polars'."""
    schema = pl.Schema(schema_of(width))
    schema[ROW] = pl.Int64()
    parts = [pl.DataFrame(schema=schema)]
    remaining = iter(records)
    while batch := list(islice(remaining, BATCH_CELLS // (width + 1) + 1)):
        columns = zip(*((*cells, number) for number, cells in batch), strict=True)
        parts.append(pl.DataFrame(dict(zip(schema, columns, strict=True)), schema=schema))
    return pl.concat(parts)


def of_records(
    headers: Sequence[str],
    records: Iterable[Record],
    labels: Sequence[str],
    excluded: list[Excluded],
    notes: list[str],
    optional: Sequence[str] = (),
) -> Grid:
    """The grid of a format whose fields are known. An optional column is dropped if empty."""
    frame = frame_of(records, len(headers))
    frame.columns = [*headers, ROW]
    frame = frame.drop(header for header in optional if (frame[header] == "").all())
    kept = frame.columns[:-1]
    return Grid(kept, frame, excluded, notes, has_natives=True, labels=[*labels], is_records=True)


def shown(amount: Decimal) -> str:
    return f"{amount:,.2f}".translate(str.maketrans(",.", ".,"))


def text_of(value: object) -> str:
    """A typed cell as text that can be read in only one way."""
    match value:
        case str():
            return value.replace(NATIVE, "")
        case None:
            return ""
        case bool():
            return "VERDADEIRO" if value else "FALSO"
        case float():
            # Excel shows 15 digits; the rest is the noise of binary fractions.
            return NATIVE + (str(int(value)) if value.is_integer() else f"{value:.15g}")
        case int():
            return f"{NATIVE}{value}"
        case Decimal():
            return f"{NATIVE}{value:f}"
        case datetime():
            return value.replace(tzinfo=None).isoformat(" ", "seconds")
        case date():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            sign = "-" if value < timedelta() else ""
            return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
