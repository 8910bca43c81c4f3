"""Finding rows by their words, in any order and without accents, by the database's own index."""

import logging
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL

from balcao.core import registry
from balcao.core.db import sql
from balcao.core.db.fulltext import postgresql, sqlite
from balcao.core.db.fulltext.values import LATEST, Index, Term
from balcao.core.text.normalising import typed_words

logger = logging.getLogger(__name__)

# A shorter word starts too many others.
SHORTEST_START = 3
# Beyond these, words match only whole: so many already leave few rows.
MOST_STARTS = 12


def ids(index: Index, text: str) -> Iterator[int]:
    """Of the rows that hold every word, highest first. Only what is taken is looked up."""
    if (words := typed_words(text)) and (newest := _newest(index)):
        yield from _database().ids(index, _terms(index, words, newest), newest)


def holding(index: Index, text: str) -> Q:
    """All such rows, which takes longer the more there are."""
    if not (words := typed_words(text)):
        return Q(pk__in=())
    statement, values = _database().subquery(index, _terms(index, words, _newest(index)))
    return Q(pk__in=RawSQL(statement, values))


def install(**kwargs: Any) -> None:
    """Runs after every `migrate`, and indexes the rows that are already there."""
    _database().install([index for index in registry.of(Index) if _is_migrated(index)])


def purge() -> None:
    """Take the words of deleted and edited rows out of the indexes' own storage."""
    if connection.vendor == "sqlite":
        _purge()
    else:
        transaction.on_commit(_purge)


def _purge() -> None:
    for index in registry.of(Index):
        try:
            _database().purge(index)
        except DatabaseError as error:
            logger.warning("Erased words stay in %s until the next erasure: %r", index.name, error)


def _terms(index: Index, words: Sequence[str], newest: int) -> list[Term]:
    """A word also finds those that it starts, unless it is common in a long table.

    Both databases read a prefix's every match before they answer, but can skip through a word's.
    """
    tried = [word for word in words if len(word) >= SHORTEST_START][:MOST_STARTS]
    common = [False] * len(tried)
    if tried and newest > LATEST:
        common = _database().are_common(index, tried, newest)
    starts = {word for word, is_common in zip(tried, common, strict=True) if not is_common}
    return [Term(word, word in starts) for word in words]


def _newest(index: Index) -> int:
    return int(sql.rows(f"SELECT max(id) FROM {index.table}")[0][0] or 0)


def _is_migrated(index: Index) -> bool:
    if index.table not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {index.table} LIMIT 0")
        return set(index.columns) <= {column[0] for column in cursor.description}


def _database() -> ModuleType:
    return sqlite if connection.vendor == "sqlite" else postgresql
