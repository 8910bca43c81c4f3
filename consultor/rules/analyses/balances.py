"""What a statement says that each account held, against what its movements add up to.

Every frame here has ROW, `day`, `account`, `net` (0 on a row that only states a balance),
`stated` (null where the row states none) and `kind`.
"""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import IntEnum

import polars as pl

from balcao.core.tables.values import ROW

CENT = Decimal("0.01")
_DAY, _ACCOUNT, _NET, _STATED = map(pl.col, ("day", "account", "net", "stated"))
_KIND, _IMPLIED = pl.col("kind"), pl.col("implied")


class Kind(IntEnum):
    MOVE = 0
    OPENING = 1
    # The balance at that point of the file, at the end of its day, or at the end of them all.
    RUNNING = 2
    DAILY = 3
    LAST = 4


IS_MOVE, _IS_OPENING = _KIND.eq(Kind.MOVE.value), _KIND.eq(Kind.OPENING.value)


@dataclass(frozen=True)
class Gap:
    """A row whose balance does not follow from the one stated before it."""

    row: int
    day: date
    stated: Decimal
    computed: Decimal


@dataclass(frozen=True)
class Account:
    name: str
    # Before its first movement. None when the file does not tell.
    opening: Decimal | None
    rows: list[int]
    # It has a row of its own, and was not worked back from a later balance.
    is_stated: bool


@dataclass(frozen=True)
class Books:
    """`moves` has the accounts as they were told apart: all "" when they were not."""

    moves: pl.DataFrame
    accounts: list[Account]
    checks: int
    gaps: int
    first_gap: Gap | None


def read(frame: pl.DataFrame) -> Books:
    """Of the ways to order the rows and to tell accounts apart, the one that adds up best."""
    days = frame.filter(IS_MOVE)["day"].drop_nulls()
    orders = [frame, frame.reverse()]
    if len(days) and days[0] > days[-1]:
        orders.reverse()
    if frame["stated"].null_count() == frame.height:
        orders = orders[:1]
    walks = [_walk(order.with_columns(account=by)) for by in _groupings(frame) for order in orders]
    walk = max(walks, key=lambda each: _checks(each) - 2 * _gaps(each).height)
    gaps, checks = _gaps(walk), _checks(walk)
    # A column that seldom follows from the movements is some other balance.
    is_running = checks < 2 or gaps.height * 2 <= checks
    known = walk.filter(_IMPLIED.is_not_null() & (_IS_OPENING | pl.lit(is_running)))
    firsts = {row["account"]: row for row in known.unique("account", keep="first").to_dicts()}
    accounts = [
        Account(name, first["implied"], first["rows"], first["kind"] == Kind.OPENING)
        if (first := firsts.get(name))
        else Account(name, None, [], is_stated=False)
        for name in walk["account"].unique(maintain_order=True)
    ]
    found = gaps.select(ROW, "day", "stated", computed=_STATED - pl.col("step")).head(1).rows()
    first_gap = Gap(*found[0]) if found else None
    return Books(walk.filter(IS_MOVE), accounts, checks, gaps.height, first_gap)


def _groupings(frame: pl.DataFrame) -> list[pl.Expr]:
    """On a tie the first wins. "Conta" may as well hold categories, under a single balance."""
    found = [pl.lit("")]
    opened = set(frame.filter(_IS_OPENING)["account"])
    if frame["account"].n_unique() > 1:
        is_banked = len(opened) > 1 or not opened.isdisjoint(frame.filter(IS_MOVE)["account"])
        found.insert(0 if is_banked else 1, _ACCOUNT)
    elif frame["kind"][0] == Kind.OPENING:
        # Statements one under another, each going back in time to its own opening.
        latest = pl.when(IS_MOVE).then(_DAY).cum_max().forward_fill()
        restarts = (_IS_OPENING & (_DAY.backward_fill() < latest)).fill_null(False)
        if frame.select(restarts.any()).item():
            found.insert(0, pl.format("extrato {}", restarts.cum_sum() + 1))
    return found


def _walk(frame: pl.DataFrame) -> pl.DataFrame:
    """In time's order, with the opening balance that each stated balance implies."""
    first, last = _DAY.min().over("account"), _DAY.max().over("account")
    # Of several openings with no date, as in monthly statements run together, one is the first.
    is_undated = _IS_OPENING & _DAY.is_null()
    is_first = is_undated & (is_undated.cum_sum().over("account") == 1)
    day = pl.when(is_first).then(first).when(_KIND.eq(Kind.LAST.value)).then(_DAY.fill_null(last))
    frame = frame.with_columns(day=day.otherwise(_DAY)).drop_nulls("day")
    opens = _IS_OPENING & (first == _DAY)
    # Several on the first day are of accounts that no column tells apart.
    openings = (
        frame.filter(opens)
        .group_by("account", maintain_order=True)
        .agg(pl.col(ROW, "day", "net", "kind").first(), _STATED.sum(), rows=ROW)
    )
    rest = frame.filter(~opens).with_columns(rows=pl.concat_list(ROW))
    ordered = pl.concat([openings.select(rest.columns), rest], how="vertical_relaxed").sort(
        _DAY, _KIND.ge(Kind.DAILY.value), maintain_order=True
    )
    walk = ordered.with_columns(implied=_STATED - _NET.cum_sum().over("account"))
    return walk.with_columns(step=_IMPLIED - _IMPLIED.forward_fill().shift().over("account"))


def _checks(walk: pl.DataFrame) -> int:
    return walk.height - walk["step"].null_count()


def _gaps(walk: pl.DataFrame) -> pl.DataFrame:
    return walk.filter(pl.col("step").abs() >= CENT)
