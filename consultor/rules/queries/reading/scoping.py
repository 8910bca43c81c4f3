"""The rows and groups in a request for a method, as in "curva ABC por cliente só de 2025"."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from consultor.rules.queries.reading import assembly
from consultor.rules.queries.reading.matching.marks import Is
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.steps import bounds, conditions, senses, timing
from consultor.rules.queries.reading.steps.state import Doubt, use
from consultor.rules.queries.reading.vocabulary import words
from consultor.rules.queries.spec import Filter, Grain, Period

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

# As in "mensal" and "diário".
_ADJECTIVE = ("al", "ais", "rio", "ria", "mente")


@dataclass(frozen=True)
class Scope:
    filters: tuple[Filter, ...] = ()
    # `date` is the header that `period` reads.
    period: Period | None = None
    date: str = ""
    # The headers named, in order: of labels ("por cliente"), and of numbers ("por quantidade").
    groups: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    # The request's words that are none of those, as typed. They must be said or asked about.
    unused: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # What to ask back, when a word fits two columns or values. Nothing else is then filled.
    question: str = ""
    # Of `groups`, those said with "por". "Dos pedidos" may only name the rows.
    split_by: tuple[str, ...] = ()
    grain: Grain | None = None
    # The period that `period` is compared with.
    versus: Period | None = None


def scope(text: str, table: "Table", today: date, known: str = "") -> Scope:
    """`known` has the words that the caller accounts for, such as the method's names."""
    skipped = {word.stem for word in words.split(known)}
    reading = assembly.begin(words.composed(text), Sheet(table), today)
    for mark in list(reading.marks):
        is_named = reading.follows(mark, Is.BY) and bool(mark.fits)
        if (
            all(word.stem in skipped for word in mark.words)
            and mark.kind is not Is.BY
            and not is_named
        ):
            reading.marks.remove(mark)
    try:
        senses.settle(reading)
        bounds.read(reading)
        conditions.read(reading)
        timing.read(reading)
    except Doubt as doubt:
        return Scope(question=str(doubt))
    named = [mark for mark in reading.free(Is.LABEL, Is.MEASURE) if mark.column]
    grains = [
        mark
        for mark in reading.free(Is.GRAIN)
        if reading.follows(mark, Is.BY) or mark.plain.endswith(_ADJECTIVE)
    ][:1]
    use(*named, *grains, *reading.free(Is.BY, Is.ROWS, Is.MONEY))
    if reading.versus:
        reading.take(Is.COMPARE, Is.BETWEEN)
    left = [reading.typed(mark) for mark in assembly.unused(reading)]
    # A method has no totals to hold against a threshold.
    left += [reading.typed(mark) for mark in reading.all(Is.NUMBER) if reading.thresholds]
    return Scope(
        assembly.filters(reading),
        reading.period,
        reading.date.header if reading.date else "",
        tuple(it.column.header for it in named if it.column and it.kind is Is.LABEL),
        tuple(it.column.header for it in named if it.column and it.kind is Is.MEASURE),
        tuple(dict.fromkeys(left)),
        tuple(reading.remarks),
        split_by=tuple(
            it.column.header
            for it in named
            if it.column and it.kind is Is.LABEL and reading.follows(it, Is.BY)
        ),
        grain=grains[0].grain if grains else None,
        versus=reading.versus,
    )
