"""A document's tables, one a sheet."""

import io
import re
from datetime import date
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from consultor.rules.exports.blocks import Document, Heading, Table, legal, plain

_NUMBER = re.compile(
    r"(-?)(R\$\s)?(0|[1-9]\d{0,2}(?:\.\d{3}){1,4}|[1-9]\d{0,8})(?:,(\d{1,6}))?(%?)"
)
_DATE = re.compile(r"(\d\d)/(\d\d)/(\d{4})")
HEADER_ROW = 4
# Excel's limit on a sheet's name, less room for the number that tells repeats apart.
NAME_LENGTH = 28


def write(document: Document) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    heading = document.title
    for block in document.blocks:
        if isinstance(block, Heading):
            heading = plain(block.line)
        elif isinstance(block, Table):
            name = re.sub(r"[][\\/*?:']", " ", legal(heading))[:NAME_LENGTH].strip() or "Tabela"
            _sheet(book.create_sheet(name), heading, block, document)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _sheet(sheet: Worksheet, heading: str, table: Table, document: Document) -> None:
    _as_text(sheet["A1"], heading).font = Font(bold=True, size=14, color="1E3A5F")
    _as_text(sheet["A2"], " · ".join(filter(None, [document.firm, document.footer])))
    for number, row in enumerate(table.rows, HEADER_ROW):
        for column, line in enumerate(row, 1):
            cell = sheet[f"{get_column_letter(column)}{number}"]
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if number == HEADER_ROW:
                _as_text(cell, plain(line)).font = Font(bold=True, color="FFFFFF")
                cell.fill = PatternFill("solid", fgColor="1E3A5F")
            else:
                _as_value(cell, plain(line))
    for column, share in enumerate(table.shares(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = min(max(share * 160, 12), 70)
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"


def _as_value(cell: Cell, text: str) -> None:
    """Amounts and dates become values that a spreadsheet can add up and sort."""
    if found := _NUMBER.fullmatch(text):
        sign, currency, whole, decimals, percent = found.groups()
        value = Decimal(f"{sign}{whole.replace('.', '')}.{decimals or 0}")
        cell.value = value / 100 if percent else value
        digits = ("#,##0" if "." in whole else "0") + (
            "." + "0" * len(decimals) if decimals else ""
        )
        cell.number_format = f'"R$" {digits}' if currency else digits + percent
    elif (found := _DATE.fullmatch(text)) and (day := _day(*map(int, found.groups()))):
        cell.value, cell.number_format = day, "dd/mm/yyyy"
    else:
        _as_text(cell, text)


def _day(day: int, month: int, year: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _as_text(cell: Cell, text: str) -> Cell:
    cell.value = legal(text)
    cell.data_type = "s"  # openpyxl takes a leading "=" for a formula.
    return cell
