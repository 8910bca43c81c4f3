"""Running a query, and opening its rows. Each raises Needs, in pt-BR, for what cannot be run.

Polars is loaded by the first call, not by importing this module.
"""

from datetime import date
from typing import TYPE_CHECKING

from consultor.rules.analyses import layouts
from consultor.rules.analyses.spec import Needs, Result
from consultor.rules.queries import restating
from consultor.rules.queries.spec import Query

if TYPE_CHECKING:
    from balcao.core.tables.table import Table
    from consultor.rules.queries.presenting import Presentation

METHOD = "query"
# The assumptions count every row that was left out. This many are listed one by one.
MAX_LISTED = 1_000


def checked(query: Query, table: "Table", other: "Table | None" = None) -> Query:
    """The query in the sheet's own spellings, with its `date` filled."""
    from consultor.rules.analyses import cells
    from consultor.rules.queries import checking

    with cells.within_range():
        return checking.checked(query, _whole(query, table, other), lambda _: None)


def run(
    query: Query,
    table: "Table",
    today: date,
    other: "Table | None" = None,
    *,
    is_repeat: bool = False,
) -> Result:
    """`is_repeat` is for a query that ran on an earlier file.

    A filter's value that this file lacks is then said, and not refused: there may be no late
    order left.
    """
    from consultor.rules.queries import answering, caveats

    presentation = _present(query, table, today, other, is_repeat)
    selection, report = presentation.selection, presentation.report
    notices = caveats.notices(selection)
    for caveat in (*map(" ".join, notices), *caveats.of(selection)):
        report.assume(caveat)
    left_out = [(each.row, each.reason) for each in table.excluded[:MAX_LISTED]]
    left_out += selection.left_out.head(MAX_LISTED).rows()
    return Result(
        method=METHOD,
        title=restating.heading(selection.query),
        figures=report.figures,
        table=report.table,
        rows_used=selection.rows_used,
        rows_excluded=layouts.left_out(table, left_out)[:MAX_LISTED],
        formula=restating.restate(selection.query),
        assumptions=report.assumptions,
        not_defined=report.not_defined,
        findings=answering.findings(presentation),
        notices=[notice for notice, _ in notices],
        figure_labels=report.figure_labels,
        column_labels=report.column_labels,
        row_keys=report.row_keys,
        chart=report.chart,
        incomplete=[name for name, _ in caveats.incomplete(selection)],
    )


def rows_behind(
    query: Query, table: "Table", today: date, key: str, other: "Table | None" = None
) -> list[int]:
    """The ROWs of `table` behind a key.

    A key is a figure's name, an entry of `row_keys`, a point's key, or "ROW_KEY:COLUMN".
    """
    return _present(query, table, today, other, is_repeat=True).rows_behind(key)


def _whole(query: Query, table: "Table", other: "Table | None") -> "Table":
    from consultor.rules.queries import joining

    if not query.join:
        return table
    if other is None:
        raise Needs("A pergunta cruza duas planilhas, e a segunda não está disponível.")
    return joining.joined(table, other, query.join)


def _present(
    query: Query, table: "Table", today: date, other: "Table | None", is_repeat: bool
) -> "Presentation":
    from consultor.rules.analyses import cells
    from consultor.rules.analyses.report import Report
    from consultor.rules.queries import checking
    from consultor.rules.queries.presenting import Presentation
    from consultor.rules.queries.ranking import Ranking
    from consultor.rules.queries.selecting import Selection

    report = Report("")
    table = _whole(query, table, other)
    with cells.within_range():
        query = checking.checked(query, table, report.assume, is_repeat=is_repeat)
        selection = Selection(query, table, today, report.assume)
        whole = None
        if query.share and not selection.keys:
            whole = Selection(_unfiltered(query), table, today, lambda _: None)
        return Presentation(Ranking(selection), report, whole)


def _unfiltered(query: Query) -> Query:
    """The whole that a share is of. A filter that only takes rows out still holds in it."""
    measure = query.measures[0]
    if measure.filters:
        return query.model_copy(update={"measures": (measure.model_copy(update={"filters": ()}),)})
    kept = tuple(each for each in query.filters if each.operator == "!=")
    return query.model_copy(update={"filters": kept if kept != query.filters else ()})
