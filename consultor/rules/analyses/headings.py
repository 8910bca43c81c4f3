"""A header's words, and the few spellings of a column that only labels its rows."""

import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from balcao.core.tables.values import Limits
from balcao.core.text import normalising

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

T = TypeVar("T")

MOST_LABELS = 60
_SAMPLE = 300
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FILLERS = frozenset({"de", "da", "do", "das", "dos", "em", "of", "the"})


# Every role of every method asks for the words of every header.
@lru_cache(maxsize=Limits().max_columns)
def words(header: str) -> tuple[str, ...]:
    return tuple(w for w in normalising.words(_CAMEL.sub(" ", header)) if w not in _FILLERS)


def phrase(header: str) -> str:
    return " ".join(words(header))


def once(find: Callable[["Table"], T]) -> Callable[["Table"], T]:
    """Remembers what was found in a table for as long as the table lives: every trial asks."""
    found: WeakKeyDictionary[Table, T] = WeakKeyDictionary()

    @wraps(find)
    def remembered(table: "Table") -> T:
        if table not in found:
            found[table] = find(table)
        return found[table]

    return remembered


def labels(table: "Table", header: str, is_known: Callable[[str], object]) -> dict[str, int]:
    """The rows of each spelling. Empty when there are too many, or the first ones are unknown."""
    filled = table.cells[header].filter(table.cells[header] != "")
    first = filled.head(_SAMPLE).unique()
    if len(first) > MOST_LABELS or not any(map(is_known, first)):
        return {}
    counts = filled.alias("text").value_counts().sort("count", "text", descending=[True, False])
    return dict(counts.iter_rows()) if counts.height <= MOST_LABELS else {}
