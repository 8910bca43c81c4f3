"""Rows to figures: each measure over some keys, in one period or in two."""

import re
from collections.abc import Sequence

import polars as pl

from balcao.core.text.normalising import fold
from consultor.rules.analyses.cells import WIDE
from consultor.rules.queries import periods, timeline
from consultor.rules.queries.checking import ADDING
from consultor.rules.queries.joining import Joined
from consultor.rules.queries.selecting import MATCH, MOMENT, PERIOD, SIDE, Selection
from consultor.rules.queries.spec import Grain, How, Measure, Total

# What belongs to the other sheet's row as a whole. A price belongs to each sale.
_HELD_ONCE = re.compile(r"\b(metas?|orcad[oa]|orcamento|limite|estoque|salario|target|budget)\b")
SIDES = ("measure", "before")


def totals(
    selection: Selection,
    rows: pl.DataFrame,
    keys: Sequence[str] = (),
    lines: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """`measure:N` for each key, and in a comparison `before:N`, `change:N` and `relative:N`.

    `lines` has the keys to give, where some may have no rows.
    """
    query = selection.query
    if lines is None and keys and query.versus:
        lines = rows.select(keys).unique()
    for side, name in enumerate(SIDES[: 2 if query.versus else 1]):
        part = rows.filter(pl.col(SIDE) == side) if query.versus else rows
        figures = [
            _figure(selection, at).alias(f"{name}:{at}") for at in range(len(query.measures))
        ]
        if not keys:
            found = part.select(figures)
            lines = found if lines is None else lines.hstack(found)
        elif lines is None:
            lines = part.lazy().group_by(keys).agg(figures).collect()
        else:
            found = part.lazy().group_by(keys).agg(*figures, has_rows=True).collect()
            zeros = [
                f"{name}:{at}" for at, each in enumerate(query.measures) if is_zero_if_empty(each)
            ]
            lines = lines.join(found, keys, "left")
            zeroed = (pl.when("has_rows").then(n).otherwise(0).cast(WIDE).alias(n) for n in zeros)
            lines = lines.with_columns(zeroed).drop("has_rows")
        if PERIOD in keys and query.versus:
            lines = _only_covered(selection, lines, side)
        for at, measure in enumerate(query.measures):
            if isinstance(measure.per, Grain):
                count = divisor(selection, measure.per, side, is_by_period=PERIOD in keys)
                lines = lines.with_columns(divided(pl.col(f"{name}:{at}"), count))
    assert lines is not None
    for at in range(len(query.measures) if query.versus else 0):
        before = pl.col(f"before:{at}")
        change = pl.col(f"measure:{at}") - before
        relative = divided(change, before.abs())
        lines = lines.with_columns(change.alias(f"change:{at}"), relative.alias(f"relative:{at}"))
    return lines


def is_zero_if_empty(measure: Measure) -> bool:
    return measure.how in ADDING and not isinstance(measure.per, Total)


def is_held_once(selection: Selection, total: Total) -> bool:
    """Whether a sum takes a joined value once, however many rows share it, as a seller's target."""
    table = selection.table
    is_added = isinstance(table, Joined) and total.of in table.added
    name = fold(total.of).replace("_", " ")
    return is_added and total.how is How.SUM and bool(_HELD_ONCE.search(name))


def divided(dividend: pl.Expr, by: pl.Expr) -> pl.Expr:
    return (dividend / pl.when(by != 0).then(by).cast(WIDE)).cast(WIDE)


def divisor(selection: Selection, per: Grain, side: int, *, is_by_period: bool = False) -> pl.Expr:
    """How many periods an average divides by, in all or in each line's own period."""
    assert selection.timeline
    window, grain = selection.timeline.windows[side], selection.query.grain
    calendar = selection.timeline.calendar(per, window).to_frame(MOMENT)
    count = timeline.distinct(per, pl.col(MOMENT)).n_unique().alias("count")
    if not is_by_period or not grain or (grain is Grain.HOUR and per is not Grain.HOUR):
        return pl.lit(calendar.select(count).item())
    number = timeline.numbered(grain, pl.col(MOMENT)) + window.shift
    counts = calendar.group_by(number.alias(PERIOD)).agg(count)
    return pl.col(PERIOD).replace_strict(counts[PERIOD], counts["count"], default=0)


def _only_covered(selection: Selection, lines: pl.DataFrame, side: int) -> pl.DataFrame:
    """A month that the sheet has not reached is unknown. It did not fall to zero."""
    grain = selection.query.grain
    if not grain or not selection.timeline or grain in periods.CYCLES:
        return lines
    covered = selection.timeline.windows[side].numbers(grain)
    is_covered = pl.col(PERIOD).is_between(covered[0], covered[-1])
    return lines.with_columns(pl.when(is_covered).then(pl.col(f"^{SIDES[side]}:.*$")))


def _figure(selection: Selection, at: int) -> pl.Expr:
    measure, top = selection.query.measures[at], pl.col(f"top:{at}")
    figure = _total(selection, measure, top)
    if isinstance(measure.per, Total):
        return divided(figure, _total(selection, measure.per, pl.col(f"bottom:{at}")))
    if measure.per and measure.how is How.DISTINCT:
        # A customer who buys in two months is one of each month's customers.
        pairs = pl.struct(top, timeline.distinct(measure.per, pl.col(MOMENT)))
        return pairs.filter(top.is_not_null()).n_unique().cast(WIDE)
    if measure.how is How.SUM and selection.rows[f"broken:{at}"].any():
        # A sum of nothing but unreadable cells is unknown, and not zero.
        return pl.when((top.count() > 0) | ~pl.col(f"broken:{at}").any()).then(figure)
    return figure


def _total(selection: Selection, total: Total, values: pl.Expr) -> pl.Expr:
    if is_held_once(selection, total):
        values = values.filter(pl.when(values.is_not_null()).then(MATCH).is_first_distinct())
    count = values.count().cast(pl.Int64)
    if total.how is How.MEDIAN:
        # Polars' own median is a float.
        ranked = values.sort(nulls_last=True)
        low, high = (ranked.slice(at, 1).first() for at in ((count - 1) // 2, count // 2))
        return ((low + high) / 2).cast(WIDE)
    figures = {
        How.SUM: values.sum(),
        How.MEAN: divided(values.sum(), count),
        How.MIN: values.min(),
        How.MAX: values.max(),
        How.COUNT: count,
        How.DISTINCT: values.drop_nulls().n_unique(),
    }
    return figures[total.how].cast(WIDE)
