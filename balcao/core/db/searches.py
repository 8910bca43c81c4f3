"""Finding a piece of text inside a column, as lists do, and PostgreSQL's indexes for it."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db import DatabaseError, connections, transaction
from django.db.models import Field, Lookup, Model, Q, QuerySet

from balcao.core import registry
from balcao.core.text.normalising import ACCENTS, spellings

logger = logging.getLogger(__name__)

# A word with this many matches is as common as any.
COMMON = 200


_PLAIN = {accented: letter for letter in ACCENTS for accented in spellings(letter)}
# PostgreSQL's `unaccent` is an extension, and no index may call it.
_FOLDED = "UPPER(TRANSLATE({{}}::text, '{}', '{}'))".format(
    "".join(char for char in _PLAIN if not char.isascii()),
    "".join(letter for char, letter in _PLAIN.items() if not char.isascii()),
)
# SQLite refuses a pattern of more than 50,000 bytes.
LONGEST_TERM = 1000
# An older release made these, and every message would still pay for them.
RETIRED = ("core_message_text_trigrams", "core_message_transcript_trigrams")


@dataclass(frozen=True)
class Index:
    """Asks for indexes that serve `containing`. For tables that grow with every conversation."""

    model: type[Model]
    columns: Sequence[str]


@Field.register_lookup
class Mentions(Lookup[str]):
    """`icontains` that ignores accents too: "joao" finds "JOÃO"."""

    lookup_name = "mentions"
    prepare_rhs = False

    @property
    def term(self) -> str:
        typed = unicodedata.normalize("NFC", self.rhs)[:LONGEST_TERM]
        return "".join(_PLAIN.get(char, char) for char in typed)

    @property
    def outline(self) -> str:
        """A LIKE pattern, many times faster, that rules most rows out by their plain letters."""
        plain = (
            c if c.isascii() and c not in _PLAIN and c not in "%\\" else "_" for c in self.term
        )
        return f"%{''.join(plain)}%"

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        pattern = f"%{connection.ops.prep_for_like_query(self.term)}%"
        sql = f"({column}::text ILIKE %s AND {_FOLDED.format(column)} LIKE UPPER(%s))"
        return sql, [*params, self.outline, *params, pattern]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        choices = (spellings(char.lower()) if char.isalpha() else char for char in self.term)
        # In GLOB only "[", "*" and "?" are special, and brackets quote them.
        pattern = "".join(f"[{each}]" if each[1:] or each in "[*?" else each for each in choices)
        sql = f"({column} LIKE %s AND {column} GLOB %s)"
        return sql, [*params, self.outline, *params, f"*{pattern}*"]


def any_of(tests: Iterable[Q]) -> Q:
    """With no tests, it adds no condition."""
    return reduce(or_, tests, Q())


def containing(term: str, *fields: str) -> Q:
    """A field that starts with "=" must match whole, as in the admin's `search_fields`."""
    lookups = (f"{name[1:]}__iexact" if name[0] == "=" else f"{name}__mentions" for name in fields)
    return any_of(Q((lookup, term)) for lookup in lookups)


def united(model: type[Model], matches: Q) -> Q:
    """The same rows as `matches`, from one query for each of its alternatives.

    An OR that spans tables makes the database read every row, whatever the indexes.
    """
    return Q(pk__in=_ids(model, matches))


def every_word(model: type[Model], words: Sequence[str], fields: Sequence[str]) -> Q:
    """Only the rarest word is looked up. The others are checked in the rows that it finds."""
    matches = [containing(word, *fields) for word in words]
    if len(matches) == 1:
        return matches[0]
    rarest, *others = sorted(matches, key=lambda each: len(_ids(model, each)[:COMMON]))
    return Q(united(model, rarest), *others)


def create_indexes(using: str, **kwargs: Any) -> None:
    """Runs after every `migrate`, so that an extension that is installed later is still used."""
    connection = connections[using]
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        try:
            with transaction.atomic(using):
                cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
        except DatabaseError:
            logger.warning("Searches read whole tables until the pg_trgm extension is created")
            return
        # Hosted servers often keep extensions in a schema that is not on the search path.
        cursor.execute(
            "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_trgm'"
        )
        (schema,) = cursor.fetchone()
        wanted = registry.of(Index)
        for name in RETIRED:
            cursor.execute(f'DROP INDEX IF EXISTS "{name}"')
        for table, column in [(i.model._meta.db_table, c) for i in wanted for c in i.columns]:
            name = f"{table}_{column}_trigrams"
            # IF NOT EXISTS would lock the table against writers before it looks.
            cursor.execute("SELECT to_regclass(%s), to_regclass(%s)", [table, name])
            has_table, has_index = cursor.fetchone()
            if has_table and not has_index:
                folded = _FOLDED.format(connection.ops.quote_name(column))
                cursor.execute(
                    f'CREATE INDEX "{name}" ON "{table}" USING gin ({folded} {schema}.gin_trgm_ops)'
                )


def _ids(model: type[Model], matches: Q) -> QuerySet[Any, Any]:
    rows = model._default_manager.order_by()
    first, *others = (rows.filter(each).values("pk") for each in _alternatives(matches))
    return first.union(*others, all=True) if others else first


def _alternatives(matches: Q) -> Iterator[Q]:
    if matches.negated or (matches.connector != Q.OR and len(matches.children) > 1):
        yield matches
        return
    for child in matches.children:
        yield from _alternatives(child) if isinstance(child, Q) else [Q(child)]
