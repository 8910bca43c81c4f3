"""The joins that a session's sheets allow: each with another that has one row for its keys."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from consultor.rules.queries.reading.matching.columns import Column, Role
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.spec import Join

# Of a session's sheets, only the newest are tried in pairs.
MOST_SHEETS = 4
# The share of a key's values that must differ. The engine reports those that repeat.
NEARLY_UNIQUE = 0.9


def joins(sheets: Mapping[int, Sheet]) -> Iterator[tuple[int, Join]]:
    for key, other in permutations(list(sheets)[:MOST_SHEETS], 2):
        if sheets[key].table.headers == sheets[other].table.headers:
            continue
        pairs = [
            (mine, theirs)
            for mine in sheets[key].having(Role.LABEL)
            for theirs in sheets[other].having(Role.LABEL)
            if _is_a_link(mine, theirs)
        ]
        if pairs:
            mine, theirs = min(pairs, key=lambda it: (it[0].key != it[1].key, not it[0].is_code))
            renamed = "" if theirs.header == mine.header else theirs.header
            yield key, Join(dataset=other, column=mine.header, other_column=renamed)


def name_of(key: Column, other: Sheet, join: Join) -> str:
    """The other sheet's header that names what the key only numbers."""
    about = (key.concepts | {"name", "description"}) - {"code"}
    names = (it for it in other.having(Role.LABEL) if not it.is_code and it.concepts & about)
    found = (it.header for it in names if it.is_unique and key.is_code)
    return next((each for each in found if each != (join.other_column or join.column)), "")


def _is_a_link(mine: Column, theirs: Column) -> bool:
    is_alike = (mine.concepts & theirs.concepts) - {"code", "name", "number"}
    if not (mine.key == theirs.key or is_alike or (mine.own and not theirs.own)):
        return False
    if theirs.variety < NEARLY_UNIQUE * len(theirs.sample):
        return False
    keys, held = (
        cells.str.to_lowercase().str.strip_chars_start("0")
        for cells in (mine.sample, theirs.table.cells[theirs.header])
    )
    return int(keys.is_in(held.implode()).sum()) > len(keys) / 2
