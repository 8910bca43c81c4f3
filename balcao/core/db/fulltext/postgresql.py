"""A GIN index on each table's words, as a `tsvector` expression. It needs no extension.

GIN gives its matches all at once and in no order. So each row is also indexed under its blocks of
ids, and asking for a word in the latest blocks skips the rest of that word's list.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence

from django.db import connection, transaction

from balcao.core.db import sql
from balcao.core.db.fulltext.values import COMMON, LATEST, Index, Term, Terms

# The ids in a block, and how many such blocks one query covers. A last query covers the rest.
BLOCKS = ((LATEST // 3, 4), (32_000, 3))
BATCH = 1000
# A tsvector holds 1 MB, and a longer text must not fail to be stored.
CHARACTERS = 100_000
# New rows wait in a list, which every search reads and some insert has to empty.
PENDING_KB = 128
# In a regular expression, for Python and PostgreSQL alike.
_MARKS = r"[\u0300-\u036f]"
_OWN = """
    SELECT indexrelid::regclass::text, indisvalid FROM pg_index JOIN pg_class ON oid = indexrelid
    WHERE indrelid = %s::regclass AND starts_with(relname, %s)"""


def install(indexes: Sequence[Index]) -> None:
    for index in indexes:
        with transaction.atomic():
            name = _name(index)
            if name not in _drop_others(index):
                sql.change(f"CREATE INDEX {name} {_definition(index)}")
                sql.change(f"ANALYZE {index.table}")


def purge(index: Index) -> None:
    """GIN keeps a word for ever, even after VACUUM. Writers go on while it is built again."""
    _drop_others(index, how="CONCURRENTLY")
    sql.change(f"REINDEX INDEX CONCURRENTLY {_name(index)}")


def are_common(index: Index, words: Sequence[str], newest: int) -> list[bool]:
    latest, _first = next(_windows(newest))
    count = f"(SELECT count(*) FROM ({_select(index, latest)} LIMIT {COMMON}) found)"
    queries = [_query([Term(word)]) for word in words]
    (counts,) = _rows(f"SELECT {', '.join([count] * len(words))}", *queries)
    return [each >= COMMON for each in counts]


def ids(index: Index, terms: Terms, newest: int) -> Iterator[int]:
    for blocks, first in _windows(newest):
        # The sums keep the planner from walking the primary key, and parsing every row it meets.
        statement = f"{_select(index, blocks)} AND id + 0 <= %s ORDER BY id + 0 DESC LIMIT {BATCH}"
        while True:
            found = [pk for (pk,) in _rows(statement, _query(terms), newest)]
            yield from found
            if len(found) < BATCH:
                break
            newest = found[-1] - 1
        newest = first - 1


def subquery(index: Index, terms: Terms) -> tuple[str, list[str]]:
    return _select(index), [_query(terms)]


def _windows(newest: int) -> Iterator[tuple[str, int]]:
    """Ever longer stretches, going back: a query for each one's blocks, and its first id."""
    for size, count in BLOCKS:
        blocks = range(newest // size - count + 1, newest // size + 1)
        if blocks[0] <= 0:
            break
        yield " | ".join(f"{size}#{block}" for block in blocks), blocks[0] * size
        newest = blocks[0] * size - 1
    yield "", 0


def _rows(statement: str, *params: str | int) -> list[tuple[int, ...]]:
    """The planner guesses that a word is in many rows, and would spend longer starting workers."""
    plainly = "SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL jit = off"
    with connection.cursor() as cursor:
        cursor.execute(f"{plainly}; {statement}", params)
        while cursor.description is None:
            cursor.nextset()
        return list(cursor.fetchall())


def _select(index: Index, blocks: str = "") -> str:
    query = "to_tsquery('simple', %s)"
    if blocks:
        query = f"({query} && '{blocks}'::tsquery)"
    return f"SELECT id FROM {index.table} WHERE {index.condition()} AND {_vector(index)} @@ {query}"


def _query(terms: Terms) -> str:
    def one(term: Term) -> str:
        plain = re.sub(_MARKS, "", unicodedata.normalize("NFKD", term.word))
        word = re.sub(r"\W", " ", plain)
        return f"'{word} ':*" if term.is_start else f"('{word} ' | '{word}s')"

    return " & ".join(map(one, terms))


def _vector(index: Index) -> str:
    """Punctuation goes first, or the parser would keep an e-mail or a path as one word."""
    values = """jsonb_path_query_array({}, '$.* ? (@.type() != "boolean")')::text"""
    parts = ((values if index.is_json(c) else "{}").format(f'"{c}"') for c in index.columns)
    text = " || ' ' || ".join(f"coalesce({part}, '')" for part in parts)
    plain = f"regexp_replace(normalize({text}, NFKD), '{_MARKS}', '', 'g')"
    words = f"regexp_replace(left({plain}, {CHARACTERS}), '[^[:alnum:] ]+', ' ', 'g')"
    blocks = ", ".join(f"'{size}#' || (id / {size})::text" for size, _count in BLOCKS)
    return f"(to_tsvector('simple', {words}) || array_to_tsvector(ARRAY[{blocks}]))"


def _definition(index: Index) -> str:
    return (
        f"ON {index.table} USING gin ({_vector(index)}) "
        f"WITH (gin_pending_list_limit = {PENDING_KB}) WHERE {index.condition()}"
    )


def _name(index: Index) -> str:
    """It changes with the definition."""
    return f"{index.name}_{hashlib.sha256(_definition(index).encode()).hexdigest()[:8]}"


def _drop_others(index: Index, how: str = "") -> list[str]:
    """Older definitions, and what a rebuild that was cut short left. Returns those that stay."""
    found = sql.rows(_OWN, index.table, index.name)
    kept = [name for name, is_valid in found if is_valid and name == _name(index)]
    for name, _is_valid in found:
        if name not in kept:
            sql.change(f"DROP INDEX {how} IF EXISTS {name}")
    return kept
