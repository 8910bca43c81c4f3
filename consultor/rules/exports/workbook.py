"""A document's tables, one a sheet."""

import io
import re
from datetime import date
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from consultor.rules.exports.blocks import Document, Heading, Line, Table, legal, plain

_NUMBER = re.compile(
    r"(?P<sign>[-−+]?)(?:(?P<money>R\$)\s?(?P<late_sign>[-−]?))?"
    r"(?P<whole>0|[1-9]\d{0,2}(?:\.\d{3}){1,4}|[1-9]\d{0,8})(?:,(?P<decimals>\d{1,6}))?"
    r"(?:\s(?P<scale>mil|milhão|milhões))?(?P<percent>\s?%)?"
    r"(?P<unit>\s(?:dias?|h|horas?|min|meses)|(?:/|\spor\s|\sao\s)(?:dia|semana|mês|ano))?"
)
_SCALES = {None: 1, "mil": 10**3, "milhão": 10**6, "milhões": 10**6}
_DATE = re.compile(r"(\d\d?)/(\d\d?)/((?:19|2\d)\d\d)")
# Makes a format Brazilian wherever the program that opens the file lets a cell choose.
BRAZIL, REAIS = "[$-416]", '[$-416]"R$" '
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
    palette = document.palette
    as_text(sheet["A1"], heading).font = Font(bold=True, size=14, color=palette.accent[1:])
    as_text(sheet["A2"], " · ".join(filter(None, [document.firm, document.footer])))
    for number, row in enumerate(table.rows, HEADER_ROW):
        for column, line in enumerate(row, 1):
            cell = sheet[f"{get_column_letter(column)}{number}"]
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if number == HEADER_ROW:
                as_text(cell, plain(line)).font = Font(bold=True, color=palette.on_brand[1:])
                cell.fill = PatternFill("solid", fgColor=palette.brand[1:])
            else:
                _as_value(cell, line)
    for column, share in enumerate(table.shares(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = min(max(share * 160, 12), 70)
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"


def _as_value(cell: Cell, line: Line) -> None:
    """Amounts and dates become values that a spreadsheet can add up and sort."""
    text, struck = plain(line), {span.struck for span in line if span.text.strip()}
    if len(struck) > 1:
        parts = (TextBlock(InlineFont(strike=span.struck), span.text) for span in line)
        cell.value = CellRichText(*parts)
        return
    cell.font = Font(name="Calibri", size=11, strike=True in struck)
    if found := _NUMBER.fullmatch(text):
        cell.value, cell.number_format = _number(found)
    elif (found := _DATE.fullmatch(text)) and (day := _day(*map(int, found.groups()))):
        cell.value, cell.number_format = day, f"{BRAZIL}dd/mm/yyyy"
    else:
        as_text(cell, text)


def _number(found: re.Match[str]) -> tuple[Decimal, str]:
    whole, decimals = found["whole"], found["decimals"] or ""
    value = Decimal(f"{whole.replace('.', '')}.{decimals or 0}") * _SCALES[found["scale"]]
    value *= -1 if {found["sign"], found["late_sign"]} & {"-", "−"} else 1
    digits = "#,##0" if "." in whole or found["money"] or found["scale"] else "0"
    digits += f".{'0' * len(decimals)}" if decimals and not found["scale"] else ""
    shown = (REAIS if found["money"] else BRAZIL) + digits + ("%" if found["percent"] else "")
    shown += f'"{found["unit"]}"' if found["unit"] else ""
    return value / 100 if found["percent"] else value, shown


def _day(day: int, month: int, year: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def as_text(cell: Cell, text: str) -> Cell:
    cell.value = legal(text)
    cell.data_type = "s"  # openpyxl takes a leading "=" for a formula.
    return cell
