"""Content that staff edit, kept in each process for as long as its tables do not change.

Triggers mark every write, by any process and any means, so the very next message sees an edit.
"""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections, transaction
from django.db.models import Count, Model

from balcao.core import registry
from balcao.core.db import sql, statements
from balcao.core.db.models import Edit

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_steady: ContextVar[object] = ContextVar("edits", default=None)

_FUNCTION = """
    CREATE OR REPLACE FUNCTION balcao_mark_edit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO core_edit (table_name, token) VALUES (TG_TABLE_NAME, random() * 2147483647);
        RETURN NULL;
    END $$"""
_ON_POSTGRESQL = """
    CREATE TRIGGER mark_edit AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON "{table}"
    FOR EACH STATEMENT EXECUTE FUNCTION balcao_mark_edit()"""
_ON_SQLITE = """
    CREATE TRIGGER IF NOT EXISTS "{table}_mark_{event}" AFTER {event} ON "{table}" BEGIN
        INSERT INTO core_edit (table_name, token) VALUES ('{table}', random() & 2147483647);
    END"""


@dataclass(frozen=True)
class Watched:
    """Models that `kept` may name."""

    models: Sequence[type[Model]]


def kept(
    *models: type[Model],
) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """For a function that reads only these models. Threads share its result: never change it."""
    tables = [model._meta.db_table for model in models]
    reading = statements.VERSION.format(sql.marks(len(tables)))

    def decorate(load: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        # The sum of all marks, that of these tables' marks, and the result.
        held: dict[Hashable, tuple[object, object, Value]] = {}

        @wraps(load)
        def read(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
            # Read before the rows, so a copy is never older than its version says.
            edits, key = _steady.get() or sql.rows(statements.EDITS), (*arguments, *named.items())
            if (found := held.get(key)) and found[0] == edits:
                return found[2]
            if unwatched := set(tables) - _watched():
                raise LookupError(f"No app watches {unwatched}.")
            version = sql.rows(reading, *tables)
            value = found[2] if found and found[1] == version else load(*arguments, **named)
            held[key] = edits, version, value
            return value

        return read

    return decorate


@contextmanager
def steady() -> Iterator[None]:
    """Check the marks once for a block that writes nothing, and reads much that is kept."""
    token = _steady.set(sql.rows(statements.EDITS))
    try:
        yield
    finally:
        _steady.reset(token)


def create_triggers(using: str, **kwargs: Any) -> None:
    """Runs after every `migrate`, which drops a table's triggers when it rebuilds the table."""
    connection = connections[using]
    present = set(connection.introspection.table_names())
    if Edit._meta.db_table not in present:
        return
    with transaction.atomic(using), connection.cursor() as cursor:
        for table in sorted(_watched() & present):
            if connection.vendor == "sqlite":
                for event in ("insert", "update", "delete"):
                    cursor.execute(_ON_SQLITE.format(table=table, event=event))
            else:
                # Creating one locks the table against writers.
                marked = "SELECT 1 FROM pg_trigger WHERE tgrelid = %s::regclass AND tgname = %s"
                if not sql.rows(marked, table, "mark_edit"):
                    cursor.execute(_FUNCTION)
                    cursor.execute(_ON_POSTGRESQL.format(table=table))
        # A migration may have written while there was no trigger.
        Edit.objects.bulk_create(
            Edit(table_name=t, token=random.getrandbits(31)) for t in _watched()
        )


def sweep() -> None:
    """Fold each table's marks into one with the same sum."""
    crowded = Edit.objects.values("table_name").annotate(count=Count("*")).filter(count__gt=1)
    for table in crowded.values_list("table_name", flat=True):
        with transaction.atomic():
            marks = Edit.objects.filter(table_name=table).select_for_update().order_by("pk")
            first, *others = marks[:20_000]
            first.token += sum(mark.token for mark in others)
            first.save(update_fields=["token"])
            Edit.objects.filter(pk__in=[mark.pk for mark in others]).delete()


def _watched() -> set[str]:
    return {model._meta.db_table for each in registry.of(Watched) for model in each.models}
