"""A question, the shapes of its answer, and when a result's table gives that answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

import pandas as pd

Row = Mapping[str, str | None]


@dataclass(frozen=True)
class Line:
    labels: tuple[str, ...]
    figures: tuple[float, ...]

    def is_in(self, cells: Sequence[str | None]) -> bool:
        filled = [cell for cell in cells if cell]
        texts = {cell.casefold() for cell in filled}
        return all(label.casefold() in texts for label in self.labels) and all(
            any(_rounds_to(figure, cell) for cell in filled) for figure in self.figures
        )


@dataclass(frozen=True)
class Answer:
    lines: tuple[Line, ...]
    shape: Literal["set", "sequence", "first", "pair", "among"]

    def is_in(self, table: Sequence[Row]) -> bool:
        rows = [list(row.values()) for row in table]
        if self.shape == "first":
            return bool(rows) and self.lines[0].is_in(rows[0])
        if self.shape == "pair":
            return len(rows) <= 2 and self.lines[0].is_in([cell for row in rows for cell in row])
        if self.shape == "among":
            return any(self.lines[0].is_in(row) for row in rows)
        if len(rows) != len(self.lines):
            return False
        if self.shape == "sequence":
            return all(line.is_in(row) for line, row in zip(self.lines, rows, strict=True))
        return all(any(line.is_in(row) for row in rows) for line in self.lines)


@dataclass(frozen=True)
class Question:
    sheet: str
    text: str
    # Gives an Answer; a number, for one line; or a Series or DataFrame, for all its lines.
    compute: Callable[[pd.DataFrame], Any]
    # What was asked before it, when it is a follow-up.
    after: tuple[str, ...] = ()

    def answer(self, frame: pd.DataFrame) -> Answer:
        found = self.compute(frame)
        if isinstance(found, Answer):
            return found
        if isinstance(found, pd.Series | pd.DataFrame):
            in_time = isinstance(found.index, pd.PeriodIndex)
            return Answer(_lines(found), "sequence" if in_time else "set")
        return Answer((_figures(found),), "set")


def top(values: pd.Series, count: int | None = None, *, ascending: bool = False) -> Answer:
    """Exactly these lines, in this order."""
    ranked = values.sort_values(ascending=ascending)
    if ranked.iloc[: count and count + 1].round(4).duplicated().any():
        raise ValueError("The ranking has a tie.")
    return Answer(_lines(ranked.iloc[:count]), "sequence")


def most(values: pd.Series) -> Answer:
    return Answer(top(values, 1).lines, "first")


def least(values: pd.Series) -> Answer:
    return Answer(top(values, 1, ascending=True).lines, "first")


def rose(before: pd.Series, after: pd.Series) -> Answer:
    """The group with the greatest difference, and its figure in each period."""
    change = after.sub(before, fill_value=0)
    if change.max() <= 0:
        raise ValueError("No group moved that way.")
    key = change.idxmax()
    both = tuple(float(side[key]) for side in (before, after) if key in side)
    return Answer((Line(most(change).lines[0].labels, both),), "first")


def fell(before: pd.Series, after: pd.Series) -> Answer:
    return rose(after, before)


def pair(*figures: float) -> Answer:
    """Figures of a comparison, side by side or on two lines."""
    return Answer((_figures(*figures),), "pair")


def share(part: float, whole: float) -> Answer:
    """A fraction, alone or among the other groups' shares."""
    return Answer((_figures(part / whole),), "among")


def above(values: pd.Series, floor: float) -> pd.Series:
    if (values > floor).all():
        raise ValueError("The threshold leaves no group out.")
    return values[values > floor]


def names(values: pd.Series) -> Answer:
    """Exactly these labels, with any figures."""
    return Answer(_lines(pd.DataFrame(index=values.unique())), "set")


def _figures(*figures: float) -> Line:
    if not all(pd.notna(figure) and figure for figure in figures):
        raise ValueError("The answer is empty.")
    return Line((), tuple(map(float, figures)))


def _lines(values: pd.Series | pd.DataFrame) -> tuple[Line, ...]:
    """A period has many spellings, so it is known by its place and its figures."""
    frame = pd.DataFrame(values)
    if not len(frame) or frame.isna().any(axis=None):
        raise ValueError("The answer is empty.")
    lines = []
    for key, *figures in frame.itertuples():
        parts = key if isinstance(key, tuple) else (key,)
        labels = tuple(str(part) for part in parts if not isinstance(part, pd.Period))
        lines.append(Line(labels, tuple(map(float, figures))))
    return tuple(lines)


def _rounds_to(figure: float, cell: str) -> bool:
    """To the places shown, which count as at least one, or three for a fraction."""
    try:
        shown = Decimal(cell)
    except InvalidOperation:
        return False
    places = max(len(cell.partition(".")[2]), 3 if abs(figure) < 1 else 1)
    return abs(float(shown) - figure) <= 0.5 * 10**-places + 1e-6
