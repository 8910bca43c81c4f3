"""What was understood of a spreadsheet, small enough to store and to show."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import BaseModel

from balcao.core.tables.values import ROW
from balcao.core.text.normalising import shorten, storable
from consultor.rules.analyses import layouts
from consultor.rules.analyses.spec import LeftOut, Request

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

FIRST_ROWS = 8
CELL_LENGTH = 200
_STORED_DAY = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?: 00:00:00|( \d\d:\d\d:\d\d))?")


class Column(BaseModel):
    header: str
    kind: str
    convention: str
    is_ambiguous: bool


class Row(BaseModel):
    row: int
    cells: list[str]


class Proposal(BaseModel):
    method: str
    columns: dict[str, str]
    params: dict[str, str] = {}
    filters: list[str] = []
    # The order of `columns`, which PostgreSQL does not keep.
    roles: list[str] = []
    # It repeats an analysis of an earlier file.
    is_remembered: bool = False

    @classmethod
    def of(cls, request: Request, *, is_remembered: bool = False) -> "Proposal":
        return cls(
            method=request.method,
            columns=dict(request.columns),
            params=dict(request.params),
            filters=list(request.filters),
            roles=list(request.columns),
            is_remembered=is_remembered,
        )

    @property
    def as_request(self) -> Request:
        columns = {role: self.columns[role] for role in self.roles}
        return Request(self.method, columns, self.params, tuple(self.filters))


class Preview(BaseModel):
    row_count: int = 0
    columns: list[Column] = []
    first_rows: list[Row] = []
    rows_excluded: list[LeftOut] = []
    notes: list[str] = []
    sheets: list[str] = []
    sheet: str = ""
    # Of a sheet that is read in its long form. A request may name these instead.
    written_headers: list[str] = []
    proposals: list[Proposal] = []
    # The columns of methods that would find little here, and run only when asked for.
    others: list[Proposal] = []

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    def mapping(self, method: str) -> Proposal | None:
        return next((p for p in (*self.proposals, *self.others) if p.method == method), None)

    @property
    def every_header(self) -> list[str]:
        return list(dict.fromkeys([*self.headers, *self.written_headers]))


def of(table: "Table", proposals: Sequence[Proposal], others: Sequence[Proposal]) -> Preview:
    return Preview(
        row_count=table.cells.height,
        columns=[
            Column(
                header=each.header,
                kind=each.kind.value,
                convention=each.convention,
                is_ambiguous=each.is_ambiguous,
            )
            for each in table.columns
        ],
        first_rows=rows(table, table.cells[ROW].head(FIRST_ROWS).to_list()),
        rows_excluded=layouts.left_out(table, ((each.row, each.reason) for each in table.excluded)),
        notes=list(table.notes),
        sheets=list(table.sheets),
        sheet=table.sheet,
        written_headers=table.written,
        proposals=list(proposals),
        others=list(others),
    )


def rows(table: "Table", numbers: Sequence[int]) -> list[Row]:
    """The rows that have these ROWs, each under its number in the file."""
    positions = table.cells[ROW].is_in(numbers).arg_true().to_list()
    stored = {h: set(table.stored_numbers(h)).intersection(positions) for h in table.headers}

    def shown(text: str, *, is_number: bool) -> str:
        """A workbook's numbers and dates, as a Brazilian spreadsheet shows them."""
        if is_number:
            return text.replace(".", ",")
        if table.has_natives and (day := _STORED_DAY.fullmatch(text)):
            return day.expand(r"\3/\2/\1\4")
        return shorten(storable(text), CELL_LENGTH)

    found = table.cells[positions].iter_rows(named=True)
    return [
        Row(
            row=table.file_row(row[ROW]),
            cells=[shown(row[h] or "", is_number=place in stored[h]) for h in table.headers],
        )
        for place, row in zip(positions, found, strict=True)
    ]
