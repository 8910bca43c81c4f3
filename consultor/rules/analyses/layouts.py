"""A wide sheet is analysed in its long form, unless a request names its columns as written."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from balcao.core.tables.stored import Stored
from consultor.rules.analyses import expressions
from consultor.rules.analyses.spec import LeftOut, Needs, Request

if TYPE_CHECKING:
    from balcao.core.tables.table import Table


def table_for(file: Stored, request: Request) -> "Table":
    table = file.read()
    if not table.written or _named(request, table.written) is None:
        return table
    named = _named(request, table.headers)
    # One that counts products must not count each once a month.
    ignores_months = bool(request.columns and table.made) and not (named or set()) & {*table.made}
    if named is None or ignores_months:
        return replace(file, options=replace(file.options, long_form=False)).read()
    return table


def left_out(table: "Table | None", rows: Iterable[tuple[int, str]]) -> list[LeftOut]:
    """By the file's own rows, in order. The months of one row that share a reason are one entry."""
    shown = dict.fromkeys((table.file_row(row) if table else row, why) for row, why in rows)
    return [LeftOut(row=row, reason=why) for row, why in sorted(shown, key=lambda each: each[0])]


def _named(request: Request, headers: Sequence[str]) -> set[str] | None:
    """The headers that a request names, or None if it names any other."""
    # Filters load Polars.
    from consultor.rules.analyses import filters

    try:
        nodes = [
            expressions.parse(text, headers) for text in request.columns.values() if text.strip()
        ]
        filtered = {filters.parse(text, headers).column for text in request.filters}
    except Needs:
        return None
    return filtered.union(*map(expressions.headers_in, nodes))
