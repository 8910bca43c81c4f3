"""A result's lines: which there are, in what order, and where they are cut."""

import operator
from decimal import Decimal
from typing import Any

import polars as pl

from balcao.core.tables.dates import MONTHS
from balcao.core.tables.table import folded
from balcao.core.tables.values import Kind
from consultor.rules.analyses import literals, wording
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.queries import periods, restating, totalling
from consultor.rules.queries.selecting import PERIOD, Selection
from consultor.rules.queries.spec import MAX_LINES, Bound, How

SHARE = "share"
# A line's keys and figures, by column.
Line = dict[str, Any]
_TESTS = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
}


class Ranking:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        query = self.query = selection.query
        self.order = restating.order_of(query)
        # The column that the lines are ranked by, or "" when they follow their names.
        self.by = "" if self.order.by == "group" else f"{self.order.by}:{self.order.measure}"
        # The key within which a limit holds, or "".
        self.within = (PERIOD if query.grain else selection.groups[0]) if query.limit_each else ""
        overall = totalling.totals(selection, selection.rows)
        self.overall: Line = overall.row(0, named=True)
        self.every = overall
        if selection.keys:
            self.every = totalling.totals(selection, selection.rows, selection.keys, self._series())
            if query.share:
                self.every = self.every.with_columns(self._share().alias(SHARE))
        # The lines that pass `having`, in order, and those of them that are shown.
        self.kept = self._sorted(self.every.filter(True, *map(self._passes, query.having)))
        self.shown = self._cut() if selection.keys else self.kept
        self.lines: list[Line] = self.shown.rows(named=True)

    @property
    def is_cut(self) -> bool:
        return self.shown.height < self.every.height

    def rows_of(self, lines: pl.DataFrame) -> pl.DataFrame:
        keys = self.selection.keys
        return self.selection.rows.join(lines.select(keys), keys, "semi")

    def name(self, line: Line) -> str:
        names = [line[group] for group in self.selection.groups]
        return " / ".join([*names, self.period(line)] if self.query.grain else names)

    def period(self, line: Line) -> str:
        grain, timeline = self.query.grain, self.selection.timeline
        assert grain
        assert timeline
        labels = (periods.label(grain, line[PERIOD] - each.shift) for each in timeline.windows)
        return " × ".join(dict.fromkeys(labels))

    def _series(self) -> pl.DataFrame | None:
        """Every period from the first to the last, when the lines are one series in time."""
        grain, timeline = self.query.grain, self.selection.timeline
        if not grain or not timeline or grain in periods.CYCLES or self.query.groups:
            return None
        numbers = {number for window in timeline.windows for number in window.numbers(grain)}
        empty = len(numbers) - self.selection.rows[PERIOD].n_unique()
        if not empty:
            return None
        counted = wording.counted(empty, *periods.NOUNS[grain])
        if self.by or (len(numbers) > MAX_LINES and not self.query.project):
            self.selection.say(f"Sem nenhuma linha, e por isso fora da lista: {counted}.")
            return None
        self.selection.say(f"Sem nenhuma linha na série: {counted}.")
        return pl.DataFrame({PERIOD: sorted(numbers)})

    def _share(self) -> pl.Expr:
        values = self.every["measure:0"]
        whole = self.overall["measure:0"]
        if (values > 0).any() and (values < 0).any():
            self.selection.say("Há valores positivos e negativos: a participação não é definida.")
            whole = None
        elif self.query.measures[0].how is How.DISTINCT and values.sum() != whole:
            self.selection.say("Um valor pode estar em vários grupos: as partes passam de 100%.")
        return totalling.divided(pl.col("measure:0"), pl.lit(whole, values.dtype))

    def _passes(self, bound: Bound) -> pl.Expr:
        column, test = pl.col(f"measure:{bound.measure}"), _TESTS[bound.operator]
        unit = self.selection.units[bound.measure]
        if unit is Unit.TEXT:
            if not (days := literals.period(bound.value)):
                raise Needs(f"Para o corte, informe uma data, e não “{bound.value}”.")
            first, last = ((day - periods.EPOCH).days for day in days)
            if bound.operator in {"=", "!="}:
                return column.is_between(first, last) == (bound.operator == "=")
            return test(column, last if bound.operator in {">", "<="} else first)  # type: ignore[no-any-return]
        value = literals.number(bound.value)
        if value is None:
            raise Needs(f"Para o corte, informe um número, e não “{bound.value}”.")
        if unit is Unit.RATE and "%" not in bound.value and abs(value) > 1:
            self.selection.say(f"O corte de {bound.value} foi lido como {bound.value}%.")
            value /= Decimal(100)
        return test(column, wording.rounded(value, 12))  # type: ignore[no-any-return]

    def _sorted(self, lines: pl.DataFrame) -> pl.DataFrame:
        selection = self.selection
        if not selection.keys:
            return lines
        names = [[pl.col(PERIOD)]] if self.query.grain else []
        names += [self._by_name(at) for at in range(len(selection.groups))]
        keys = [(key, self.order.descending and not self.by) for each in names for key in each]
        if self.by:
            keys.insert(
                len(names[0]) if self.within else 0, (pl.col(self.by), self.order.descending)
            )
        by, descending = zip(*keys, strict=True)
        return lines.sort(by, descending=descending, nulls_last=True)

    def _by_name(self, at: int) -> list[pl.Expr]:
        """Numbers, dates and months' names go by their value, and text as in a dictionary."""
        table, header = self.selection.table, self.query.groups[at]
        name = pl.col(self.selection.groups[at])
        if table.kind(header) is Kind.DATE:
            return [name.str.to_date("%d/%m/%Y", strict=False), name]
        if table.kind(header) is Kind.NUMBER:
            pairs = pl.DataFrame({"name": table.categories(header), "value": table.numbers(header)})
            pairs = pairs.drop_nulls().unique("name", keep="first")
            return [name.replace_strict(pairs["name"], pairs["value"], default=None), name]
        month = folded(name).replace_strict(MONTHS, default=None).cast(pl.Int8)
        are_months = self.every.select(month.is_not_null().all()).item()
        return [month if are_months else folded(name), name]

    def _cut(self) -> pl.DataFrame:
        lines, limit = self.kept, self.query.limit
        if limit and limit < lines.height:
            place = pl.int_range(pl.len())
            is_in = (place.over(self.within) if self.within else place) < limit
            self._say_ties(lines.filter(is_in), lines.filter(~is_in))
            lines = lines.filter(is_in)
        if lines.height > MAX_LINES:
            self.selection.say(
                f"A tabela mostra as primeiras {wording.number(MAX_LINES)} de "
                f"{wording.number(lines.height)} linhas. Os totais contam todas."
            )
        return lines.head(MAX_LINES)

    def _say_ties(self, inside: pl.DataFrame, outside: pl.DataFrame) -> None:
        if not self.by:
            return
        on = [self.within, self.by] if self.within else [self.by]
        tied = outside.join(inside.select(on), on, "semi", maintain_order="left")
        if tied.height:
            names = [self.name(line) for line in tied.head(5).iter_rows(named=True)]
            more = [f"mais {wording.number(tied.height - 5)}"] if tied.height > 5 else []
            verb = "ficou" if tied.height == 1 else "ficaram"
            self.selection.say(
                f"Há empate no corte: {restating.listed([*names, *more])} {verb} de fora com o "
                "mesmo valor do último mostrado."
            )
