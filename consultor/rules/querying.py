"""A question's work on spreadsheets. A child process does it, and returns plain values."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Kind, Unreadable
from balcao.core.text.normalising import fold, shorten, words
from consultor.rules import previews
from consultor.rules.analyses.spec import Needs, Result
from consultor.rules.queries import carrying, running
from consultor.rules.queries.reading.understood import Understood
from consultor.rules.queries.spec import Query
from consultor.rules.tabulating import Rows

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

# What Claude is told of a sheet: a column's values when it has few, and else those asked about.
MOST_COLUMNS, FEW_VALUES, VALUE_LENGTH, MOST_SCANNED, SHORTEST_WORD = 60, 20, 60, 20_000, 4


@dataclass(frozen=True)
class Files:
    """A query's dataset, and the one that it joins."""

    main: Stored
    joined: Stored | None

    def read(self) -> "tuple[Table, Table | None]":
        return self.main.read(), self.joined.read() if self.joined else None


@dataclass(frozen=True)
class Answer:
    # In the sheet's own spellings.
    query: Query
    result: Result


def ask(
    text: str,
    files: Mapping[int, Stored],
    today: date,
    last: tuple[int, Query] | None,
    chosen: int | None,
) -> tuple[Understood, Answer | None]:
    """Read a question, and answer it if it was understood.

    A question on a `chosen` dataset takes another only to join it.
    """
    from consultor.rules.queries import reading

    sheets = {pk: file.read() for pk, file in files.items()}
    read = reading.read(text, sheets, today, last)
    join = read.query and read.query.join
    if chosen is not None and not (read.query and chosen in (read.dataset, join and join.dataset)):
        read = reading.read(text, {chosen: sheets[chosen]}, today, last and (chosen, last[1]))
    if read.query is None or read.dataset is None:
        return read, None
    other = sheets.get(read.query.join.dataset) if read.query.join else None
    dataset = read.dataset
    if read.query.period and chosen is None:
        dataset = _with_the_period(sheets, dataset, read.query)
    return replace(read, dataset=dataset), _answer(sheets[dataset], other, read.query, today)


def answer(files: Files, query: Query, today: date) -> Answer:
    return _answer(*files.read(), query, today)


def _answer(table: "Table", other: "Table | None", query: Query, today: date) -> Answer:
    with _refusing():
        query = running.checked(query, table, other)
        result = running.run(query, table, today, other)
    span = _span(table, _dated_by(query, table))
    result.months = len(span.months) if span else 0
    return Answer(query, result)


def _with_the_period(sheets: Mapping[int, "Table"], meant: int, query: Query) -> int:
    """Of the sheets with the columns of the one meant, itself or the newest that has the period."""
    column, headers = _dated_by(query, sheets[meant]), set(map(fold, sheets[meant].headers))
    for pk in (meant, *sorted(sheets, reverse=True)):
        span = _span(sheets[pk], column) if set(map(fold, sheets[pk].headers)) == headers else None
        if span and span.within(query.period):
            return pk
    return meant


def answer_again(files: Files, former: Stored, query: Query, today: date) -> Answer:
    """`query` was answered on `former`. What became of its period is the last finding."""
    (table, other), before = files.read(), former.read()
    column = _dated_by(query, before)
    with _refusing():
        span = _span(table, column)
        query, remark = carrying.carry(query, _span(before, column), span)
        # No late order left is an answer. No row whose "Mês" is March is not.
        is_dated = carrying.filters_by_time(query)
        result = running.run(query, table, today, other, is_repeat=not is_dated)
    if result.figures.get("measure:0") is None or (is_dated and not result.rows_used):
        raise Unreadable("Nenhuma linha dela atende à consulta.")
    result.findings += filter(None, [remark])
    result.months = len(span.months) if span else 0
    return Answer(query, result)


def rows_behind(files: Files, query: Query, today: date, key: str, part: slice) -> Rows:
    table, other = files.read()
    with _refusing():
        numbers = running.rows_behind(query, table, today, key, other)
    return Rows(len(numbers), table.headers, previews.rows(table, numbers[part]))


def outline(files: Mapping[int, Stored], question: str) -> list[dict[str, object]]:
    """What Claude needs of each sheet to fill a query, and no row."""
    asked = {word for word in words(question) if len(word) >= SHORTEST_WORD}
    return [
        {
            "id": pk,
            "name": file.name,
            "columns": [_column(table, header, asked) for header in table.headers[:MOST_COLUMNS]],
        }
        for pk, file in files.items()
        for table in [file.read()]
    ]


def _column(table: "Table", header: str, asked: set[str]) -> dict[str, object]:
    kind = table.kind(header)
    told: dict[str, object] = {"header": header, "kind": kind.value}
    if kind is Kind.DATE and (span := _span(table, header)):
        return {**told, "first": span.first.isoformat(), "last": span.last.isoformat()}
    if kind is not Kind.TEXT:
        return told
    distinct = table.categories(header).unique(maintain_order=True).head(MOST_SCANNED).to_list()
    if len(distinct) <= FEW_VALUES:
        return {**told, "values": [shorten(each, VALUE_LENGTH) for each in distinct]}
    named = [shorten(each, VALUE_LENGTH) for each in distinct if not asked.isdisjoint(words(each))]
    return {**told, "some_values": named[:FEW_VALUES]}


def _dated_by(query: Query, table: "Table") -> str:
    dates = (header for header in table.headers if table.kind(header) is Kind.DATE)
    return query.date if query.date in table.headers else next(dates, "")


def _span(table: "Table", column: str) -> carrying.Span | None:
    if not column:
        return None
    days = table.dates(column).drop_nulls().dt.date().alias("day")
    return carrying.Span.of(dict(days.value_counts().iter_rows()))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Needs as needs:
        raise Unreadable(str(needs)) from None
