"""Excel 2003's XML spreadsheet, which some systems export as ".xls"."""

from balcao.core.tables import markup, spans, workbooks
from balcao.core.tables.extents import Extent
from balcao.core.tables.grid import NATIVE, Grid
from balcao.core.tables.markup import Element
from balcao.core.tables.values import Limits, Options

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"


def load(text: str, options: Options, limits: Limits) -> Grid:
    with workbooks.damage_explained():
        sheets = {}
        for at, element in enumerate(markup.parse(text).iter(f"{_SS}Worksheet"), 1):
            name = element.get(f"{_SS}Name") or f"Planilha {at}"
            sheets[name] = _sheet(element, Extent(name, limits))
        names = list(sheets)
        name = workbooks.chosen(options.sheet, names, names, lambda each: sheets[each].extent)
        return spans.grid_of(sheets, name, options)


def _sheet(element: Element, extent: Extent) -> spans.Sheet:
    sheet, number = spans.Sheet(extent), 0
    for row in element.iter(f"{_SS}Row"):
        number = max(_count(row, "Index"), number + 1)
        sheet.start_row(number)
        for cell in row.iterchildren(f"{_SS}Cell"):
            across, down = _count(cell, "MergeAcross") + 1, _count(cell, "MergeDown") + 1
            sheet.add(_text(cell), across=across, down=down, column=_count(cell, "Index"))
    sheet.end_row()
    return sheet


def _count(element: Element, attribute: str) -> int:
    return int(element.get(_SS + attribute, 0))


def _text(cell: Element) -> str:
    if (data := cell.find(f"{_SS}Data")) is None:
        return ""
    text, kind = "".join(data.itertext()).strip(), data.get(f"{_SS}Type")
    if kind == "DateTime":
        return text[:19].replace("T", " ")
    # Exporters also call "1.234,56" a Number.
    return NATIVE + text if kind == "Number" and markup.is_stored_number(text) else text
