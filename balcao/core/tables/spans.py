"""A table from markup, whose cells may span rows and columns."""

from dataclasses import dataclass, field

from balcao.core.tables import headers, workbooks
from balcao.core.tables.extents import Extent
from balcao.core.tables.grid import Grid, Record
from balcao.core.tables.values import Options


@dataclass
class Sheet:
    """Filled a cell at a time. As in a workbook, a label merged down belongs to each row."""

    extent: Extent
    records: list[Record] = field(default_factory=list)
    _number: int = 0
    _cells: list[str] = field(default_factory=list)
    # For a column, the last row that a cell above covers, and what it shows there.
    _covered: dict[int, tuple[int, str]] = field(default_factory=dict)

    def start_row(self, number: int) -> None:
        self.end_row()
        self._number = number

    def add(self, text: str, *, across: int = 1, down: int = 1, column: int = 0) -> None:
        """`column` counts from 1. Without it, the cell takes the next free place."""
        limit = self.extent.limits.max_columns
        while len(self._cells) < min(column - 1, limit) or (not column and self._is_covered):
            self._skip()
        if text:
            self.extent.reach(self._number, len(self._cells) + 1)
        for part in [text, *[""] * min(across - 1, limit - len(self._cells))]:
            if down > 1:
                label = "" if headers.is_amount(part) else part
                self._covered[len(self._cells)] = (self._number + down - 1, label)
            self._cells.append(part)

    def end_row(self) -> None:
        if any(self._cells):
            while len(self._cells) < self.extent.columns:
                self._skip()
            self.records.append((self._number, self._cells[: self.extent.columns]))
        self._cells = []

    @property
    def _is_covered(self) -> bool:
        return self._covered.get(len(self._cells), (0, ""))[0] >= self._number

    def _skip(self) -> None:
        label = self._covered[len(self._cells)][1] if self._is_covered else ""
        self.extent.repeat(len(label))
        self._cells.append(label)


def grid_of(sheets: dict[str, Sheet], name: str, options: Options) -> Grid:
    sheet = sheets[name]
    width = sheet.extent.columns
    padded = ((n, [*cells, *[""] * (width - len(cells))]) for n, cells in sheet.records)
    return workbooks.grid_of(padded, sheet.extent, name, list(sheets), options)
