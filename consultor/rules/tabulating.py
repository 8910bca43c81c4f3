"""All the work that opens a spreadsheet. A child process does it, and returns plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from balcao.core import confined
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Unreadable
from consultor.rules import mappings, previews
from consultor.rules.analyses import layouts, proposals, running
from consultor.rules.analyses.spec import Needs, Request, Result
from consultor.rules.previews import Preview, Proposal

# The share of the work that is done once the table is read.
TABLE_READ = 0.6


@dataclass(frozen=True)
class Rows:
    """A run of the rows behind a figure, and how many there are in all."""

    count: int
    headers: list[str]
    rows: list[previews.Row]


def preview(file: Stored, earlier: Sequence[tuple[Request, Sequence[str]]]) -> Preview:
    """`earlier` has the requests made of other files, each with its file's headers."""
    table = file.read()
    confined.report(TABLE_READ)
    again = mappings.remembered(earlier, [*table.headers, *table.written], file.name)
    known = {each.method for each in again}
    fitting = proposals.fitting(table, datetime.now(UTC).date())
    offered, others = (
        [Proposal.of(mappings.titled(r, file.name)) for r in found if r.method not in known]
        for found in (fitting.offered, fitting.others)
    )
    return previews.of(table, [*again, *offered], others)


def result(file: Stored | None, request: Request, today: date) -> Result:
    table = layouts.table_for(file, request) if file else None
    confined.report(TABLE_READ)
    try:
        return running.run(request, table, today)
    except Needs as needs:
        raise Unreadable(str(needs)) from None


def rows_behind(file: Stored, request: Request, today: date, key: str, part: slice) -> Rows:
    table = layouts.table_for(file, request)
    try:
        numbers = running.rows_behind(request, table, today, key)
    except Needs as needs:
        raise Unreadable(str(needs)) from None
    return Rows(len(numbers), table.headers, previews.rows(table, numbers[part]))
