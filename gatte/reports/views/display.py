"""The parts of the reports page, and how numbers are written on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils.formats import number_format
from django.utils.translation import gettext as _


class Shape(StrEnum):
    LINES = "lines"
    BARS = "bars"
    STACKS = "stacks"


@dataclass(frozen=True)
class Figure:
    label: str
    # None when there is nothing to work it out from.
    value: str | None


@dataclass(frozen=True)
class Column:
    title: str
    cells: Sequence[str | None]
    # What the chart draws. None keeps the column to the table.
    points: Sequence[float | None] | None = None
    # The name of a colour in reports.css.
    colour: str = "main"


@dataclass(frozen=True)
class Card:
    """One report: a chart, the same numbers as a table, and what they mean."""

    name: str
    title: str
    definition: str
    has_data: bool
    shape: Shape
    heading: str
    labels: Sequence[str]
    columns: Sequence[Column]
    figures: Sequence[Figure] = ()
    unit: str = ""
    is_wide: bool = False
    # Open at first, where the chart leaves much out.
    shows_table: bool = False

    @property
    def rows(self) -> list[tuple[str, list[str | None]]]:
        return [
            (label, [column.cells[position] for column in self.columns])
            for position, label in enumerate(self.labels)
        ]

    @property
    def chart(self) -> dict[str, object]:
        series = [vars(column) for column in self.columns if column.points is not None]
        return {"shape": self.shape, "labels": self.labels, "series": series, "unit": self.unit}


def counts(title: str, values: Sequence[int], colour: str | None = "main") -> Column:
    """A column with no colour is not drawn."""
    written = {value: number(value) for value in set(values)}
    cells = [written[value] for value in values]
    return Column(title, cells, values, colour) if colour else Column(title, cells)


def number(value: int) -> str:
    return number_format(value, force_grouping=True)


def decimal(value: float | None) -> str | None:
    # Django cuts decimals off instead of rounding them.
    return None if value is None else number_format(f"{value:.1f}", decimal_pos=1)


def percent(share: float | None) -> str | None:
    return None if share is None else f"{decimal(share * 100)}%"


def duration(span: timedelta | None) -> str | None:
    """Never in days, which would leave open whether one has 24 hours or a working day's."""
    if span is None:
        return None
    seconds = round(span.total_seconds())
    if 0 < seconds < 60:
        return _("%(seconds)s s") % {"seconds": seconds}
    hours, minutes = divmod((seconds + 30) // 60, 60)
    if not hours:
        return _("%(minutes)s min") % {"minutes": minutes}
    pattern = _("%(hours)s h %(minutes)s min") if minutes else _("%(hours)s h")
    return pattern % {"hours": hours, "minutes": minutes}
