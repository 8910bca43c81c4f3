"""Rows as CSV and XLSX that a Brazilian Excel opens properly, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

# A datetime is naive, in the reader's zone: a spreadsheet has no zones.
Value = str | int | float | Decimal | date | datetime | None
Row = Sequence[Value]

# Without it, Excel reads UTF-8 as Windows-1252.
BYTE_ORDER_MARK = "\ufeff"
CELL_LENGTH = 32_767
COLUMN_WIDTH = 20

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
# Excel would turn a phone into 5,54E+12, and drop a CPF's leading zero.
_MISREAD = re.compile(r"0[0-9]+|[0-9]{12,}")


def csv_lines(header: Sequence[str], rows: Iterable[Row]) -> Iterator[bytes]:
    yield (BYTE_ORDER_MARK + _line(header)).encode()
    for row in rows:
        yield _line(row).encode()


def write_xlsx(target: IO[bytes], header: Sequence[str], rows: Iterable[Row]) -> None:
    """Holds one row in memory at a time."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Balcão")
    sheet.freeze_panes = "A2"
    titles = [_cell(sheet, title) for title in header]
    for number, title in enumerate(titles, 1):
        title.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(number)].width = COLUMN_WIDTH
    sheet.append(titles)
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])
    book.save(target)


def _line(row: Row) -> str:
    line = io.StringIO()

    csv.writer(line, delimiter=";", quoting=csv.QUOTE_ALL).writerow(map(_as_text, row))
    return line.getvalue()


def _as_text(value: Value) -> str:
    match value:
        case None:
            return ""
        case str():
            text = _ILLEGAL.sub("", value)
            return f"'{text}" if _FORMULA.match(text) or _MISREAD.fullmatch(text) else text
        case datetime():
            return f"{value:%d/%m/%Y %H:%M:%S}"
        case date():
            return f"{value:%d/%m/%Y}"
    return str(value).replace(".", ",")


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, _ILLEGAL.sub("", value)[:CELL_LENGTH])
        cell.data_type = "s"  # openpyxl takes a leading "=" for a formula.
        return cell
    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, date):
        cell.number_format = "dd/mm/yyyy hh:mm" if isinstance(value, datetime) else "dd/mm/yyyy"
    return cell
