"""An FTS5 table for each index. It holds no copy of the text, and triggers keep it up."""

from collections.abc import Iterator, Sequence

from django.db import connection, transaction

from balcao.core.db import sql
from balcao.core.db.fulltext.values import COMMON, LATEST, PREFIX, Index, Term, Terms

BATCH = 200
# The tokenizer knows Unicode 6.1, and would take a newer emoji for part of the word beside it.
_EMOJI = "".join(map(chr, range(0x1F300, 0x1FB00)))
_OWN = f"SELECT name, sql FROM sqlite_master WHERE name GLOB '{PREFIX}*'"


def install(indexes: Sequence[Index]) -> None:
    """A restore, or a migration that rebuilds a table, drops its triggers: it is indexed anew."""
    for index in indexes:
        wanted = _definitions(index)
        with transaction.atomic():
            if wanted.items() <= dict(sql.rows(_OWN)).items():
                continue
            for name in wanted:
                sql.change(f"DROP {'TABLE' if name == index.name else 'TRIGGER'} IF EXISTS {name}")
            for definition in wanted.values():
                sql.change(definition)
            sql.change(
                f"INSERT INTO {index.name} (rowid, words) SELECT id, {_text(index, 'source')} "
                f"FROM {index.table} source WHERE {index.condition()} ORDER BY id"
            )


def purge(index: Index) -> None:
    """A deletion only adds a mark, which repeats the words. Merging the index drops both."""
    with transaction.atomic():
        sql.change(f"INSERT INTO {index.name} ({index.name}) VALUES ('optimize')")


def are_common(index: Index, words: Sequence[str], newest: int) -> list[bool]:
    count = (
        f"(SELECT count(*) FROM ({_select(index)} AND rowid > {newest - LATEST} LIMIT {COMMON}))"
    )
    queries = [_query([Term(word)]) for word in words]
    (counts,) = sql.rows(f"SELECT {', '.join([count] * len(words))}", *queries)
    return [each >= COMMON for each in counts]


def ids(index: Index, terms: Terms, newest: int) -> Iterator[int]:
    """FTS5 reads its lists backwards, and stops at the limit."""
    statement = f"{_select(index)} AND rowid <= %s ORDER BY rowid DESC LIMIT {BATCH}"
    while True:
        found = [pk for (pk,) in sql.rows(statement, _query(terms), newest)]
        yield from found
        if len(found) < BATCH:
            return
        newest = found[-1] - 1


def subquery(index: Index, terms: Terms) -> tuple[str, list[str]]:
    return _select(index), [_query(terms)]


def _select(index: Index) -> str:
    return f"SELECT rowid FROM {index.name} WHERE {index.name} MATCH %s"


def _query(terms: Terms) -> str:
    return " AND ".join(
        f'"{term.word}"*' if term.is_start else f'("{term.word}" OR "{term.word}s")'
        for term in terms
    )


def _definitions(index: Index) -> dict[str, str]:
    """By name, and exactly as SQLite stores them."""
    name, table = index.name, index.table
    add = (
        f"INSERT INTO {name} (rowid, words) "
        f"SELECT new.id, {_text(index, 'new')} WHERE {index.condition('new.')};"
    )
    remove = (
        f"INSERT INTO {name} ({name}, rowid, words) "
        f"SELECT 'delete', old.id, {_text(index, 'old')} WHERE {index.condition('old.')};"
    )
    watched = [connection.ops.quote_name(c) for c in (*index.columns, *(index.unless or ())[:1])]
    changed = " OR ".join(f"old.{column} IS NOT new.{column}" for column in watched)
    triggers = {
        "insert": f"INSERT ON {table} WHEN {index.condition('new.')} BEGIN {add}",
        "delete": f"DELETE ON {table} BEGIN {remove}",
        "update": f"UPDATE OF {', '.join(watched)} ON {table} WHEN {changed} BEGIN {remove} {add}",
    }
    options = f"""content='', tokenize="unicode61 remove_diacritics 2 separators '{_EMOJI}'" """
    return {
        name: f"CREATE VIRTUAL TABLE {name} USING fts5(words, {options})",
        **{
            f"{name}_{event}": f"CREATE TRIGGER {name}_{event} AFTER {rest} END"
            for event, rest in triggers.items()
        },
    }


def _text(index: Index, row: str) -> str:
    values = (
        "(SELECT group_concat(value, ' ') FROM json_each({}) WHERE type NOT IN ('true', 'false'))"
    )
    parts = ((values if index.is_json(c) else "{}").format(f'{row}."{c}"') for c in index.columns)
    return " || ' ' || ".join(f"coalesce({part}, '')" for part in parts)
