"""The tables of an HTML page, which is what many an ERP's ".xls" is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from balcao.core.tables import headers, markup, spans, workbooks
from balcao.core.tables.extents import Extent
from balcao.core.tables.grid import NATIVE, Grid
from balcao.core.tables.spans import Sheet
from balcao.core.tables.values import ACCEPTED, Limits, Options, Unreadable

MAX_TABLES = 20_000
# A cell with more text than this is an article that a table lays out.
LAYOUT_CHARACTERS = 300

_UNSEEN = frozenset({"script", "style", "title", "select", "template"})
_BREAKS = frozenset({"br", "p", "div", "li"})
_DAY = re.compile(r"\d[-/:]\w")


@dataclass
class _Table:
    sheet: Sheet
    attributes: Mapping[str, str] | None = None
    text: list[str] = field(default_factory=list)
    is_in_row: bool = False

    def end_cell(self) -> None:
        if (attributes := self.attributes) is None:
            return
        text = " ".join("".join(self.text).replace(NATIVE, "").split())
        # Excel and LibreOffice keep the unrounded number, and a date's serial, beside the text.
        stored = attributes.get("x:num") or attributes.get("sdval") or ""
        if markup.is_stored_number(stored) and not (_DAY.search(text) or re.match(r"0\d", text)):
            text = NATIVE + stored
        across, down = (_span(attributes.get(name, "")) for name in ("colspan", "rowspan"))
        self.sheet.add(text, across=across, down=down)
        self.attributes, self.text = None, []


class _Collector:
    """lxml's parser target. It builds no tree, so tags that are never closed cost nothing."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._sheets: list[Sheet] = []
        self._open: list[_Table] = []
        self._rows = 0
        self._unseen = 0
        self.characters = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._unseen += tag in _UNSEEN
        if tag == "table":
            self._open.append(_Table(Sheet(Extent("Tabela", self._limits))))
            self._sheets.append(self._open[-1].sheet)
            if len(self._sheets) > MAX_TABLES:
                raise Unreadable("A página HTML tem tabelas demais. Salve-a como XLSX ou CSV.")
        elif self._open and tag in {"tr", "td", "th"}:
            table = self._open[-1]
            table.end_cell()
            if tag == "tr" or not table.is_in_row:
                self._rows, table.is_in_row = self._rows + 1, True
                table.sheet.start_row(self._rows)
            table.attributes = None if tag == "tr" else dict(attributes)
        elif tag in _BREAKS:
            self.data(" ")

    def end(self, tag: str) -> None:
        self._unseen -= tag in _UNSEEN
        if self._open and tag == "table":
            self._end_table()
        elif self._open and tag in {"tr", "thead"}:
            self._open[-1].is_in_row = False

    def data(self, text: str) -> None:
        self.characters += 0 if self._unseen else len(text.strip())
        if self._open and not self._unseen and self._open[-1].attributes is not None:
            self._open[-1].text.append(text)

    def close(self) -> list[Sheet]:
        while self._open:
            self._end_table()
        return [sheet for sheet in self._sheets if sheet.records]

    def _end_table(self) -> None:
        table = self._open.pop()
        table.end_cell()
        table.sheet.end_row()
        # A table of one row inside a cell only aligns that cell's text.
        if self._open and len(table.sheet.records) == 1 and len(table.sheet.records[0][1]) < 3:
            self.data(" ".join(table.sheet.records.pop()[1]).replace(NATIVE, ""))


def load(data: bytes, options: Options, limits: Limits) -> Grid:
    """`data` is UTF-8, whatever the page says of itself."""
    target = _Collector(limits)
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    tables = _gathered(etree.fromstring(data, parser))
    found = [sheet for sheet in tables if _is_data(sheet, target.characters)]
    if not found:
        raise Unreadable(f"O arquivo é uma página HTML sem tabela de dados. {ACCEPTED}")
    sheets = {f"Tabela {at}": sheet for at, sheet in enumerate(found, 1)}
    largest = max(sheets, key=lambda n: len(sheets[n].records) * sheets[n].extent.columns)
    name = workbooks.chosen(options.sheet, list(sheets), [largest], lambda n: sheets[n].extent)
    grid = spans.grid_of(sheets, name, options)
    if not re.search(rb"(?i)</table", data):
        grid = replace(grid, notes=[*grid.notes, "A tabela não se fecha: pode estar incompleta."])
    return grid


def _span(text: str) -> int:
    return max(int(found[0]), 1) if (found := re.search("[0-9]{1,7}", text)) else 1


def _gathered(sheets: list[Sheet]) -> list[Sheet]:
    """A report's pages are tables that repeat the header, or go on without one."""
    gathered: list[Sheet] = []
    by_width: dict[int, Sheet] = {}
    for sheet in sheets:
        width, (start, first) = sheet.extent.columns, sheet.records[0]
        earlier = by_width.get(width)
        if earlier and earlier.records[-1][0] < start and _goes_on(earlier, list(first)):
            earlier.extent.reach(sheet.extent.rows, width)
            earlier.records += sheet.records
        else:
            gathered.append(sheet)
            by_width[width] = sheet
    return gathered


def _goes_on(earlier: Sheet, first: list[str]) -> bool:
    top = [cells for _, cells in earlier.records[:3]]
    return first in top or len(top) == 1 or not headers.is_wording(first)


def _is_data(sheet: Sheet, page_characters: int) -> bool:
    """A table that has figures, or is much of the page. Any other is a menu, or a layout."""
    rows = [cells for _, cells in sheet.records[: headers.SAMPLE_ROWS]]
    if sum(sum(map(bool, row)) >= min(sheet.extent.columns, 2) for row in rows) < 2:
        return False
    if any(headers.is_value(cell) for row in rows for cell in row):
        return True
    lengths = [len(cell) for row in rows for cell in row]
    is_much = len(rows) == headers.SAMPLE_ROWS or sum(lengths) > page_characters / 4
    return is_much and (len(rows) > 4 or max(lengths) < LAYOUT_CHARACTERS)
