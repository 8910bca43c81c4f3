"""The parts of the reports page, and how numbers are written on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from html import escape
from itertools import zip_longest

from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gatte.reports.rules import Pile


class Shape(StrEnum):
    LINES = "lines"
    BARS = "bars"
    STACKS = "stacks"


@dataclass(frozen=True)
class Figure:
    label: str
    # None when there is nothing to work it out from.
    value: str | None
    # Picks the records that it counts, if they can be listed.
    query: str = ""


@dataclass(frozen=True)
class Column:
    title: str
    cells: Sequence[str | None]
    # What the chart draws. None keeps the column to the table.
    points: Sequence[float | None] | None = None
    # The name of a colour in reports.css.
    colour: str = "main"
    # For each cell, as a figure's.
    queries: Sequence[str] = ()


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
    # For each row, what to add to the page's query to see the reports of that alone.
    filters: Sequence[str] = ()

    @property
    def rows(self) -> list[tuple[str, list[str | None]]]:
        return [
            (label, [column.cells[position] for column in self.columns])
            for position, label in enumerate(self.labels)
        ]

    @property
    def chart(self) -> dict[str, object]:
        series = [
            {"title": each.title, "cells": each.cells, "points": each.points, "colour": each.colour}
            for each in self.columns
            if each.points is not None
        ]
        return {"shape": self.shape, "labels": self.labels, "series": series, "unit": self.unit}

    def body(self, page: str, listing: str) -> SafeString:
        """The table's rows, given the addresses that its links extend.

        A template would take longer over a year of days than the database does.
        """
        page, listing, absent = escape(page), escape(listing), escape(_("No data"))

        def linked(texts: Sequence[str | None], address: str, queries: Sequence[str]) -> list[str]:
            safe = {text: escape(text) if text else absent for text in set(texts)}
            return [
                f'<a class="link" href="{address}&amp;{escape(query)}">{safe[text]}</a>'
                if query
                else safe[text]
                for text, query in zip_longest(texts, queries)
            ]

        headings = linked(self.labels, page, self.filters)
        columns = [linked(column.cells, listing, column.queries) for column in self.columns]
        rows = (
            f'<tr><th scope="row">{heading}</th><td>{"</td><td>".join(cells)}</td></tr>'
            for heading, *cells in zip(headings, *columns, strict=True)
        )
        return SafeString("\n".join(rows))


def counts(title: str, values: Sequence[int], colour: str | None = "main") -> Column:
    """A column with no colour is not drawn."""
    written = {value: number(value) for value in set(values)}
    cells = [written[value] for value in values]
    return Column(title, cells, values, colour) if colour else Column(title, cells)


def piles(title: str, found: Sequence[Pile], colour: str | None = "main") -> Column:
    """Counts that open onto their records."""
    column = counts(title, [len(pile) for pile in found], colour)
    return replace(column, queries=[pile.query if pile else "" for pile in found])


def total(label: str, pile: Pile) -> Figure:
    return Figure(label, number(len(pile)), pile.query if pile else "")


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
