"""The rows that a query reads, with what each gives to each total."""

from collections.abc import Sequence
from datetime import date

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW, Kind
from balcao.core.text import prose
from balcao.core.text.normalising import shorten
from consultor.rules.analyses import cells, expressions, filters, wording
from consultor.rules.analyses.inputs import UNNAMED
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.queries import restating, timeline, units
from consultor.rules.queries.checking import Say
from consultor.rules.queries.joining import Joined
from consultor.rules.queries.spec import Filter, How, Query, Total
from consultor.rules.queries.timeline import Timeline

PERIOD = "period"
MOMENT = "moment"
MATCH = "match"
# 0 in the period asked for, and 1 in the one that it is compared with.
SIDE = "side"
# A column with this share of blanks is filled only where it applies, so its blanks hide nothing.
SPARSE_SHARE = 0.3


class Selection:
    """`rows` has ROW, SIDE, `keys`, and for measure N `top:N`, `bottom:N` and `broken:N`.

    A top or a bottom is null where the row gives nothing to that side of the division.
    """

    def __init__(self, query: Query, table: Table, today: date, say: Say) -> None:
        self.query = query
        self.table = table
        self.say = say
        self.units = [units.of_measure(measure, table) for measure in query.measures]
        self.groups = [f"group:{at}" for at in range(len(query.groups))]
        self.keys = [*self.groups, *([PERIOD] if query.grain else [])]
        self.timeline: Timeline | None = None
        if restating.reads_dates(query):
            self.timeline = Timeline(query, table.dates(query.date), today)
        # ROW and a reason, for the rows that the query wanted and could not use.
        self._left_out = [pl.DataFrame(schema={ROW: pl.Int64, "reason": pl.String})]
        # True for the sheet's rows that pass the filters and lie in a period.
        self.is_chosen = self._choose()
        columns = {ROW: table.cells[ROW], **self._groups(), **self._values()}
        if self.timeline:
            columns[MOMENT] = self.timeline.moments
        if isinstance(table, Joined):
            columns[MATCH] = table.matches
        self.rows = self._sides(pl.DataFrame(columns).filter(self.is_chosen))

    @property
    def left_out(self) -> pl.DataFrame:
        return pl.concat(self._left_out).unique(ROW, keep="first").sort(ROW)

    @property
    def rows_used(self) -> int:
        used = self.rows.select(pl.col(ROW).filter(self.gives_to())).to_series()
        return used.n_unique() if self.query.versus else len(used)

    def gives_to(self, *measures: int) -> pl.Expr:
        """Whether a row is behind one of these measures or, with none, behind any."""
        names = [
            f"{side}:{at}"
            for at in measures or range(len(self.units))
            for side in ("top", "bottom")
            if f"{side}:{at}" in self.rows.columns
        ]
        return pl.any_horizontal(pl.col(names).is_not_null())

    def _choose(self) -> pl.Series:
        passes = filters.select(self.query.filters, self.table)
        if self.timeline:
            days = self.timeline.moments.dt.date()
            windows = [days.is_between(each.first, each.last) for each in self.timeline.windows]
            is_absurd = self.timeline.is_absurd
            self._list(
                passes & is_absurd, f"“{self.query.date}” tem um ano impossível", self.query.date
            )
            self._leave_out(passes & days.is_null() & ~is_absurd, [self.query.date])
            passes = passes & (windows[0] | windows[-1]).fill_null(False)
        self._uncompared(passes.is_null(), self.query.filters)
        return passes.fill_null(False)

    def _groups(self) -> dict[str, pl.Series]:
        return {
            name: self._names(header).fill_null(UNNAMED)
            for name, header in zip(self.groups, self.query.groups, strict=True)
        }

    def _names(self, header: str) -> pl.Series:
        names = self.table.categories(header)
        if self.table.kind(header) is Kind.DATE:
            return self.table.dates(header).dt.to_string("%d/%m/%Y").fill_null(names)
        return names

    def _values(self) -> dict[str, pl.Series]:
        columns = {}
        for at, measure in enumerate(self.query.measures):
            top, is_broken = self._total(measure, is_date=self.units[at] is Unit.TEXT)
            if isinstance(measure.per, Total):
                # A row that one side cannot read would tilt the ratio if the other kept it.
                bottom, also = self._total(measure.per)
                is_broken = is_broken | also
                if (top.is_not_null() & bottom.is_not_null()).any():
                    is_broken |= self._unknown(measure, top) | self._unknown(measure.per, bottom)
                top, columns[f"bottom:{at}"] = _only(top, ~is_broken), _only(bottom, ~is_broken)
            elif top.has_nulls():
                is_unknown = self._unknown(measure, top)
                if is_unknown.sum() < SPARSE_SHARE * len(top):
                    is_broken |= is_unknown
            columns[f"top:{at}"], columns[f"broken:{at}"] = top, is_broken
        return columns

    def _total(self, total: Total, *, is_date: bool = False) -> tuple[pl.Series, pl.Series]:
        """Each row's value, and whether it has none because a cell cannot be read."""
        table = self.table
        passes = filters.select(total.filters, table)
        is_broken = passes.is_null()
        self._uncompared(is_broken & self.is_chosen, total.filters)
        passes = passes.fill_null(False)
        if not total.of:
            return _only(table.cells[ROW], passes), is_broken
        node = expressions.parse(total.of, table.headers)
        headers = expressions.headers_in(node)
        if total.how in {How.COUNT, How.DISTINCT} and isinstance(node, expressions.Header):
            values = _only(self._names(total.of), ~table.blanks(total.of))
        elif is_date:
            values = table.dates(total.of).dt.date().cast(pl.Int64).cast(cells.WIDE)
        else:
            for header in headers:
                self._need_numbers(header, is_a_factor=len(headers) > 1)
            values = cells.calculate(node, table, self.say)
        if values.has_nulls() and (total.how is not How.COUNT or len(headers) > 1):
            lacking = values.is_null() & passes & self.is_chosen
            is_broken = is_broken | self._leave_out(lacking, headers, total.how)
        return _only(values, passes), is_broken

    def _unknown(self, total: Total, values: pl.Series) -> pl.Series:
        """The rows whose blank cell hides an amount, as a cost's does and a discount's does not."""
        if total.how in {How.COUNT, How.DISTINCT} or cells.is_adjustment(total.of):
            return pl.repeat(False, len(values), eager=True)
        return values.is_null() & filters.select(total.filters, self.table).fill_null(False)

    def _need_numbers(self, header: str, *, is_a_factor: bool) -> None:
        table = self.table
        if table.kind(header) is not Kind.TEXT or table.blanks(header).all():
            return
        if table.numbers(header).is_null().all() and not (
            is_a_factor and cells.signs(header, table)
        ):
            raise Needs(f"A coluna “{header}” não tem números. Posso contar os seus valores.")

    def _uncompared(self, where: pl.Series, chosen: Sequence[Filter]) -> None:
        compared = [each.column for each in chosen if each.operator in {">", "<", ">=", "<="}]
        nodes = (expressions.parse(each, self.table.headers) for each in compared)
        headers = (header for node in nodes for header in expressions.headers_in(node))
        self._leave_out(where, list(dict.fromkeys(headers)))

    def _leave_out(
        self, where: pl.Series, headers: Sequence[str], how: How | None = None
    ) -> pl.Series:
        """Lists and counts the rows by cause. Returns those whose cause is not a blank cell."""
        pending = where = where.fill_null(False)
        for header in headers:
            if not pending.any():
                break
            is_blank = pending & cells.is_blank(self.table, header)
            if how in {How.COUNT, How.DISTINCT} and len(headers) == 1:
                is_blank = pending
            self._list(is_blank, f"“{header}” está em branco")
            pending, where = pending & ~is_blank, where & ~is_blank
            is_date = self.table.kind(header) is Kind.DATE or header == self.query.date
            values = self.table.dates(header) if is_date else self.table.numbers(header)
            is_odd = pending & values.is_null()
            self._list(is_odd, f"“{header}” não é {'uma data' if is_date else 'um número'}", header)
            pending = pending & ~is_odd
        self._list(pending, "o cálculo não é definido (divisão por zero)")
        return where

    def _list(self, where: pl.Series, cause: str, header: str = "") -> None:
        if not where.any():
            return
        rows = self.table.cells[ROW].filter(where)
        example = f", “{shorten(self.table.cells[header].filter(where)[0], 40)}”" if header else ""
        count = wording.counted(len(rows), "linha ficou", "linhas ficaram")
        lead = "linha" if len(rows) == 1 else "como a linha"
        row = self.table.file_row(rows[0])
        self.say(f"{count} fora da conta porque {cause} ({lead} {row}{example}).")
        reason = pl.lit(f"{prose.capital(cause)}.")
        self._left_out.append(rows.cast(pl.Int64).to_frame().with_columns(reason=reason))

    def _sides(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A row that lies in both compared periods is here twice."""
        if not self.timeline:
            return rows.with_columns(pl.lit(0).alias(SIDE))
        sides = []
        for side, window in enumerate(self.timeline.windows):
            part = rows.with_columns(pl.lit(side).alias(SIDE))
            if self.query.versus:
                part = part.filter(pl.col(MOMENT).dt.date().is_between(window.first, window.last))
            if self.query.grain:
                number = timeline.numbered(self.query.grain, pl.col(MOMENT)) + window.shift
                part = part.with_columns(number.alias(PERIOD))
            sides.append(part)
        return pl.concat(sides)


def _only(values: pl.Series, where: pl.Series) -> pl.Series:
    return values if where.all() else pl.select(pl.when(where).then(values)).to_series()
