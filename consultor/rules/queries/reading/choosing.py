"""Which sheet a question is about, or which two. It is read on each, and the best fit wins."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from pydantic import ValidationError

from balcao.core.tables.values import Unreadable
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import running
from consultor.rules.queries.reading import assembly
from consultor.rules.queries.reading.matching import links
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.steps import following
from consultor.rules.queries.reading.steps.state import Doubt, Reading
from consultor.rules.queries.reading.understood import Understood
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import How, Join, Measure, Query

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

TOO_MUCH = "A pergunta pede coisas demais de uma vez. Pode dividi-la?"
# What a join takes from a fit or, when it names the lines, adds to it.
JOINING = 0.01
# What it takes when the sheet has no amount, and something else was measured.
MAKESHIFT = 0.1


@dataclass(frozen=True)
class _Attempt:
    outcome: Understood | Doubt
    # From 0 to 1: how much of the question the sheet spells itself.
    fit: float
    is_follow_up: bool


def understand(
    text: str, tables: Mapping[int, "Table"], today: date, last: tuple[int, Query] | None
) -> Understood | Doubt:
    """The newest sheet wins a tie."""
    sheets = {key: Sheet(tables[key]) for key in sorted(tables, reverse=True)}
    asked, before = last or (None, None)
    joined = before.join if before and before.join and before.join.dataset in sheets else None

    def attempt(key: int, join: Join | None) -> _Attempt:
        base = before if before and key == asked and before.join in (None, join) else None
        return _attempt(text, key, sheets, join, today, base)

    best = max((attempt(key, None) for key in sheets), key=_merit)
    kept = [(asked, joined)] if asked is not None and asked in sheets and joined else []
    for key, join in dict.fromkeys([*kept, *links.joins(sheets)]):
        found = best.outcome
        query = found.query if isinstance(found, Understood) and found.dataset == key else None
        # A sheet that answers alone is joined only for the names of its codes.
        if query is None or join.column in query.groups or join == joined:
            best = max(best, attempt(key, join), key=_merit)
    return best.outcome


def _merit(attempt: _Attempt) -> tuple[bool, bool, float]:
    return attempt.is_follow_up, isinstance(attempt.outcome, Understood), round(attempt.fit, 2)


def _attempt(
    text: str,
    key: int,
    sheets: Mapping[int, Sheet],
    join: Join | None,
    today: date,
    base: Query | None,
) -> _Attempt:
    # Deferred, as it loads Polars.
    from consultor.rules.queries import joining

    own, other = sheets[key], sheets[join.dataset] if join else None
    try:
        sheet = Sheet(joining.joined(own.table, other.table, join)) if join and other else own
    except Needs as needs:
        return _Attempt(Doubt(str(needs)), 0, is_follow_up=False)
    reading = assembly.begin(text, sheet, today)
    try:
        query = assembly.query(reading, base).model_copy(update={"join": join})
        query, gain = _with_names(query, sheet, other)
        running.checked(query, own.table, other.table if other else None)
    except (Doubt, Needs, Unreadable, ValidationError) as error:
        said = TOO_MUCH if isinstance(error, ValidationError) else str(error)
        doubt = error if isinstance(error, Doubt) else Doubt(said)
        return _Attempt(
            doubt, _fit(reading) - JOINING * bool(join), bool(base) and following.leans(text)
        )
    fit = _fit(reading) + gain - MAKESHIFT * _is_makeshift(reading, query.measures[0])
    return _Attempt(Understood(key, query, remarks=tuple(reading.remarks)), fit, bool(reading.base))


def _fit(reading: Reading) -> float:
    terms = [
        mark
        for mark in reading.marks
        if (mark.concepts or mark.fits or mark.hits or mark.kind is Is.UNKNOWN)
        and mark.kind not in {Is.NUMBER, Is.IDLE, Is.GRAIN, Is.SUM, Is.MEAN}
    ]
    return sum(_known(mark, reading.sheet) for mark in terms) / len(terms) if terms else 1


def _known(mark: Mark, sheet: Sheet) -> float:
    fits = [fit for fit in mark.fits if not fit.is_stand_in]
    if mark.kind is Is.UNKNOWN:
        return 0
    if mark.hits or any(fit.is_whole and fit.column is mark.column for fit in fits):
        return 1
    if fits:
        return 0.9
    return 0.8 if any(map(sheet.is_of, mark.concepts - {"row", "idle", "firm"})) else 0.5


def _is_makeshift(reading: Reading, measure: Measure) -> bool:
    """It counted the rows unasked, or took a freight or a commission for the amount."""
    if measure.how is How.COUNT:
        things = reading.all(Is.COUNT, Is.ROWS, Is.VALUE)
        return all(mark.is_money and not mark.is_counted for mark in things)
    taken = (it for it in reading.sheet.amounts if it.header == measure.of)
    return any(lexicon.has_trait(it.concepts - reading.concepts, "aside") for it in taken)


def _with_names(query: Query, sheet: Sheet, other: Sheet | None) -> tuple[Query, float]:
    """A line for each code also shows its name, which is worth a join."""
    key = sheet.column(query.join.column) if query.join else None
    if key is None or other is None or query.join is None:
        return query, 0
    name = links.name_of(key, other, query.join)
    if key.header in query.groups and sheet.column(name):
        groups = tuple(dict.fromkeys((name, *query.groups)))
        return query.model_copy(update={"groups": groups}), JOINING
    is_ours = query.measures[0].of not in {"", *other.table.headers}
    return query, JOINING if name in query.groups and is_ours else -JOINING
