"""A document's tables, one a sheet."""

import io
import re
from datetime import date
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Color, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from consultor.rules.exports.blocks import (
    Document,
    Heading,
    Line,
    Span,
    Table,
    legal,
    plain,
    standing,
)

_NUMBER = re.compile(
    r"(?P<sign>[-−+]?)(?:(?P<money>R\$)\s?(?P<late_sign>[-−]?))?"
    r"(?P<whole>0|[1-9]\d{0,2}(?:\.\d{3}){1,4}|[1-9]\d{0,8})(?:,(?P<decimals>\d{1,6}))?"
    r"(?:\s(?P<scale>mil|mi|bi|[mb]ilh(?:ão|ões)))?(?P<percent>\s?%)?"
    r"(?P<unit>\s(?:dias?|h|horas?|min|meses|p\.p\.)|(?:/|\spor\s|\sao\s)(?:dia|semana|mês|ano))?"
)
_SCALES: dict[str | None, int] = {
    None: 1,
    "mil": 10**3,
    **dict.fromkeys(("mi", "milhão", "milhões"), 10**6),
    **dict.fromkeys(("bi", "bilhão", "bilhões"), 10**9),
}
_DATE = re.compile(r"(\d\d?)/(\d\d?)/((?:19|2\d)\d\d)")
# Makes a format Brazilian wherever the program that opens the file lets a cell choose.
BRAZIL, REAIS = "[$-416]", '[$-416]"R$" '
FONT = "Calibri"
HEADER_ROW = 4
# Excel's limit on a sheet's name, less room for the number that tells repeats apart.
NAME_LENGTH = 28


def write(document: Document) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    heading: Line = (Span(legal(document.title)),)
    for block in document.blocks:
        if isinstance(block, Heading):
            heading = block.line
        elif isinstance(block, Table):
            name = re.sub(r"[][\\/*?:']", " ", standing(heading))[:NAME_LENGTH].strip()
            _sheet(book.create_sheet(name or "Tabela"), heading, block, document)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _sheet(sheet: Worksheet, heading: Line, table: Table, document: Document) -> None:
    palette = document.palette
    _write(sheet["A1"], heading, bold=True, size=14, colour=palette.accent)
    as_text(sheet["A2"], " · ".join(filter(None, [document.firm, document.footer])))
    amounts = {
        column
        for column, lines in enumerate(zip(*table.rows[1:], strict=True), 1)
        if 2 * sum(bool(_NUMBER.fullmatch(plain(line))) for line in lines) >= len(lines)
    }
    for number, row in enumerate(table.rows, HEADER_ROW):
        for column, line in enumerate(row, 1):
            cell = sheet[f"{get_column_letter(column)}{number}"]
            side = "right" if column in amounts else "left"
            cell.alignment = Alignment(side, "top", wrap_text=True, indent=1)
            if number == HEADER_ROW:
                _write(cell, line, bold=True, colour=palette.on_brand)
                cell.fill = PatternFill("solid", fgColor=palette.brand[1:])
            else:
                _as_value(cell, line)
    for column, share in enumerate(table.shares(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = min(max(share * 160, 12), 70)
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0


def _write(
    cell: Cell, line: Line, *, bold: bool = False, size: int = 11, colour: str = "#000000"
) -> None:
    looks = [(bold or span.bold, span.italic, span.struck) for span in line if span.text.strip()]
    b, i, strike = looks[0] if len(set(looks)) == 1 else (bold, False, False)
    cell.font = Font(name=FONT, sz=size, b=b, i=i, strike=strike, color=colour[1:])
    if len(set(looks)) < 2:
        as_text(cell, plain(line))
        return
    parts: list[TextBlock] = []
    for span in line:
        # openpyxl does not mark a run of spaces alone as one to keep.
        if parts and not span.text.strip():
            parts[-1].text += span.text
            continue
        font = InlineFont(rFont=FONT, sz=size, color=Color(colour[1:]))
        font.b, font.i, font.strike = bold or span.bold, span.italic, span.struck
        parts.append(TextBlock(font, span.text))
    cell.value = CellRichText(*parts)


def _as_value(cell: Cell, line: Line) -> None:
    """Amounts and dates become values that a spreadsheet can add up and sort."""
    _write(cell, line)
    text = plain(line)
    if len({span.struck for span in line if span.text.strip()}) > 1:
        return
    if found := _NUMBER.fullmatch(text):
        cell.value, cell.number_format = _number(found)
    elif (found := _DATE.fullmatch(text)) and (day := _day(*map(int, found.groups()))):
        cell.value, cell.number_format = day, f"{BRAZIL}dd/mm/yyyy"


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
