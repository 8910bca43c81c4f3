"""Which sheet a question is about, or which two."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import permutations
from typing import TYPE_CHECKING

from pydantic import ValidationError

from balcao.core.tables.values import Unreadable
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import running
from consultor.rules.queries.reading import assembly, lexicon
from consultor.rules.queries.reading.columns import Column, Role
from consultor.rules.queries.reading.marks import Is
from consultor.rules.queries.reading.sheet import Sheet
from consultor.rules.queries.reading.state import Doubt, Reading
from consultor.rules.queries.reading.understood import Understood
from consultor.rules.queries.spec import Join, Query

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

# Of a session's sheets, the newest ones are tried in pairs.
MOST_JOINED = 4


@dataclass(frozen=True)
class _Answer:
    understood: Understood
    # How much of the question the sheet spells itself.
    fit: float
    is_follow_up: bool


def understand(
    text: str, tables: Mapping[int, "Table"], today: date, last: tuple[int, Query] | None
) -> Understood:
    """Raises the Doubt of the sheet that came closest."""
    sheets = {key: Sheet(tables[key]) for key in sorted(tables, reverse=True)}
    answers: list[_Answer] = []
    doubts: list[Doubt] = []

    def attempt(key: int, join: Join | None) -> None:
        before = last[1] if last and last[0] == key and last[1].join in (None, join) else None
        try:
            answers.append(_read(text, key, sheets, join, today, before))
        except Doubt as doubt:
            doubts.append(doubt)

    if last and last[0] in sheets and last[1].join and last[1].join.dataset in sheets:
        attempt(last[0], last[1].join)
        answers[:] = [each for each in answers if each.is_follow_up]
    for key in sheets:
        attempt(key, None)
    best = max(answers, key=_merit, default=None)
    is_leaning = last is not None and _leans(text) and not (best and best.is_follow_up)
    for key, join in _joins(sheets):
        query = best.understood.query if best else None
        is_coded = best and query and best.understood.dataset == key and join.column in query.groups
        if best is None or is_leaning or (is_coded and query and not query.join) or best.fit < 1:
            attempt(key, join)
    if is_leaning and not any(each.is_follow_up for each in answers) and doubts:
        answers.clear()
    if not answers:
        raise max(doubts, key=lambda doubt: doubt.known)
    return max(answers, key=_merit).understood


def _leans(text: str) -> bool:
    return text.lower().startswith(("e ", "só ", "so ", "sem "))


def _merit(answer: _Answer) -> tuple[bool, float]:
    return answer.is_follow_up, round(answer.fit, 2)


def _read(
    text: str,
    key: int,
    sheets: Mapping[int, Sheet],
    join: Join | None,
    today: date,
    last: Query | None,
) -> _Answer:
    # Deferred, as it loads Polars.
    from consultor.rules.queries import joining

    own, other = sheets[key], sheets[join.dataset] if join else None
    reading = None
    try:
        sheet = Sheet(joining.joined(own.table, other.table, join)) if join and other else own
        reading = assembly.begin(text, sheet, today)
        query = assembly.query(reading, last).model_copy(update={"join": join})
        fit = _fit(reading) - _takes_an_aside(reading, query) / 10
        if join and other:
            query, fit = _named(query, join, sheet, other, fit)
        running.checked(query, own.table, other.table if other else None)
    except (Doubt, Needs, Unreadable, ValidationError) as error:
        said = (
            "A pergunta pede coisas demais de uma vez."
            if isinstance(error, ValidationError)
            else str(error)
        )
        doubt = error if isinstance(error, Doubt) else Doubt(said)
        doubt.known = _fit(reading) - bool(join) / 100 if reading else -1
        raise doubt from None
    return _Answer(
        Understood(key, query, remarks=tuple(reading.remarks)), fit, reading.base is not None
    )


def _fit(reading: Reading) -> float:
    scores = [
        0.0
        if mark.kind is Is.UNKNOWN
        else 1.0
        if mark.hits or any(not fit.is_stand_in for fit in mark.fits)
        else 0.8
        if any(map(reading.sheet.is_of, mark.concepts - {"row", "idle"}))
        else 0.5
        for mark in reading.marks
        if (mark.concepts or mark.fits or mark.hits or mark.kind is Is.UNKNOWN)
        and mark.kind not in {Is.NUMBER, Is.IDLE, Is.GRAIN, Is.SUM, Is.MEAN}
    ]
    return sum(scores) / len(scores) if scores else 1.0


def _takes_an_aside(reading: Reading, query: Query) -> bool:
    """Whether it took a target or a freight for the amount, as the sheet has no other."""
    said = {concept for mark in reading.marks for concept in mark.concepts}
    return any(
        it.header == query.measures[0].of and lexicon.has_trait(it.concepts - said, "aside")
        for it in reading.sheet.amounts
    )


def _named(query: Query, join: Join, sheet: Sheet, other: Sheet, fit: float) -> tuple[Query, float]:
    """A line for each code also shows its name. A join that adds nothing loses to no join."""
    key = sheet.column(join.column)
    names = [
        it.header
        for it in other.having(Role.LABEL)
        if key
        and it.header != (join.other_column or join.column)
        and not it.is_code
        and it.is_unique
        and it.concepts & (key.concepts | {"name", "description"}) - {"code"}
        and sheet.column(it.header)
    ]
    if join.column in query.groups and names and key and key.is_code:
        return query.model_copy(
            update={"groups": tuple(dict.fromkeys((names[0], *query.groups)))}
        ), fit + 0.01
    is_by_name = bool(names) and names[0] in query.groups
    return query, fit + (
        0.01
        if is_by_name and query.measures[0].of not in other.table.headers and query.measures[0].of
        else -0.01
    )


def _joins(sheets: Mapping[int, Sheet]) -> Iterator[tuple[int, Join]]:
    """Each sheet with another that has one row for each of its keys."""
    for key, other in permutations(list(sheets)[:MOST_JOINED], 2):
        if sheets[key].table.headers == sheets[other].table.headers:
            continue
        pairs = [
            (mine, theirs)
            for mine in sheets[key].having(Role.LABEL)
            for theirs in sheets[other].having(Role.LABEL)
            if _is_a_link(mine, theirs)
        ]
        if pairs:
            mine, theirs = min(
                pairs, key=lambda pair: (pair[0].key != pair[1].key, not pair[0].is_code)
            )
            renamed = "" if theirs.header == mine.header else theirs.header
            yield key, Join(dataset=other, column=mine.header, other_column=renamed)


def _is_a_link(mine: Column, theirs: Column) -> bool:
    is_bare = not theirs.own and bool(mine.own)
    shared = (mine.concepts & theirs.concepts) - {"code", "name", "number"}
    if not (mine.key == theirs.key or shared or is_bare) or theirs.variety < 0.9 * len(
        theirs.sample
    ):
        return False
    held = theirs.table.cells[theirs.header].str.to_lowercase().str.strip_chars_start("0")
    found = mine.sample.str.to_lowercase().str.strip_chars_start("0").is_in(held.implode())
    return int(found.sum()) > len(found) / 2
