"""All the work that opens a spreadsheet. A child process does it, and returns plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

from balcao.core import confined
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Unreadable
from consultor.rules import mappings, narrowing, previews
from consultor.rules.analyses import layouts, proposals, running
from consultor.rules.analyses.spec import Needs, Request, Result
from consultor.rules.previews import Preview, Proposal

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

# The share of the work that is done once the table is read.
TABLE_READ = 0.6


@dataclass(frozen=True)
class Rows:
    """A run of the rows behind a figure, and how many there are in all."""

    count: int
    headers: list[str]
    rows: list[previews.Row]


@dataclass(frozen=True)
class Computed:
    # With the columns, parameters and filters that its words asked for, which `scope` restates.
    request: Request
    scope: str
    result: Result


def preview(file: Stored, earlier: Sequence[tuple[Request, Sequence[str]]]) -> Preview:
    """`earlier` has the requests made of other files, each with its file's headers."""
    table = file.read()
    confined.report(TABLE_READ)
    again = mappings.remembered(earlier, [*table.headers, *table.written], file.name)
    again = [each for each in again if _has_rows(each, table)]
    known = {each.method for each in again}
    fitting = proposals.fitting(table, datetime.now(UTC).date())
    offered, others = (
        [Proposal.of(mappings.titled(r, file.name)) for r in found if r.method not in known]
        for found in (fitting.offered, fitting.others)
    )
    return previews.of(table, [*again, *offered], others)


def result(file: Stored | None, request: Request, today: date, scope: str = "") -> Computed:
    table = layouts.table_for(file, request) if file else None
    confined.report(TABLE_READ)
    try:
        if table is None or not scope:
            return Computed(request, "", running.run(request, table, today))
        narrowed = narrowing.narrow(request, scope, table, today)
        found = running.run(narrowed.request, table, today)
    except Needs as needs:
        raise Unreadable(str(needs)) from None
    found.notices[:0] = found.assumptions[:0] = narrowed.remarks
    return Computed(narrowed.request, narrowed.restated, found)


def _has_rows(proposal: Proposal, table: "Table") -> bool:
    """Last year's filter is not repeated on a file of this year."""
    from consultor.rules.analyses import filters

    try:
        return filters.select(
            [filters.parse(t, table.headers) for t in proposal.filters], table
        ).any()
    except Needs:
        return False


def rows_behind(file: Stored, request: Request, today: date, key: str, part: slice) -> Rows:
    table = layouts.table_for(file, request)
    try:
        numbers = running.rows_behind(request, table, today, key)
    except Needs as needs:
        raise Unreadable(str(needs)) from None
    return Rows(len(numbers), table.headers, previews.rows(table, numbers[part]))
