"""Running the few statements that are written by hand, because every message needs them.

Django takes several times longer to build a small query than the database takes to answer it.
"""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from enum import Enum
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import DateTimeField, JSONField, Model, UUIDField

Record = TypeVar("Record", bound=Model)


def rows(statement: str, *params: Any) -> list[tuple[Any, ...]]:
    """As the driver gives them, so ask only for numbers and texts."""
    found: list[tuple[Any, ...]] = _run(statement, params).fetchall()
    return found


def change(statement: str, *params: Any) -> int:
    """How many rows it changed."""
    return int(_run(statement, params).rowcount)


def records(model: type[Record], condition: str, *params: Any) -> list[Record]:
    """`condition` is what follows the table's name."""
    selecting, names, readers = _reading(model)
    found = []
    for row in rows(f"{selecting} {condition}", *params):
        values = list(row)
        for place, read in readers:
            if values[place] is not None:
                values[place] = read(values[place])
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, values))
    return found


def first(model: type[Record], condition: str, *params: Any) -> Record | None:
    return next(iter(records(model, condition, *params)), None)


def one(model: type[Record], condition: str, *params: Any) -> Record:
    if (found := first(model, condition, *params)) is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    return found


def get(model: type[Record], pk: object, *, lock: bool = False) -> Record:
    return one(model, locking("WHERE id = %s") if lock else "WHERE id = %s", pk)


def refresh(record: Model) -> None:
    fresh = get(type(record), record.pk)
    for field in record._meta.concrete_fields:
        setattr(record, field.attname, getattr(fresh, field.attname))


def insert(record: Record) -> Record:
    """Like `save` for a new record, of a model with no `save` of its own and no signals."""
    database = connections[DEFAULT_DB_ALIAS]
    statement, fields = _inserting(type(record))
    cursor = _cursor(database)
    values = [each.get_db_prep_save(getattr(record, each.attname), database) for each in fields]
    if record.pk is not None:
        cursor.execute(statement, values)
    elif database.vendor == "sqlite":
        cursor.execute(statement, values)
        record.pk = cursor.lastrowid
    else:
        cursor.execute(f"{statement} RETURNING id", values)
        (record.pk,) = cursor.fetchone()
    record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
    return record


def locking(statement: str) -> str:
    """On SQLite, a transaction has already locked everything."""
    return statement if connection.vendor == "sqlite" else f"{statement} FOR NO KEY UPDATE"


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Callable[[Any], Any]]]]:
    """SQLite stores moments and UUIDs as texts, and both databases give JSON as one."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    readers: dict[type, Callable[[Any], Any]] = {JSONField: json.loads}
    if connection.vendor == "sqlite":
        readers |= {DateTimeField: lambda moment: moment.replace(tzinfo=UTC), UUIDField: UUID}
    columns = ", ".join(f'{table}."{each.column}"' for each in fields)
    return (
        f"SELECT {columns} FROM {table}",
        [each.attname for each in fields],
        [
            (place, read)
            for place, each in enumerate(fields)
            for kind, read in readers.items()
            if isinstance(each, kind)
        ],
    )


@cache
def _inserting(model: type[Model]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [each for each in meta.concrete_fields if each is not meta.auto_field]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    return f"INSERT INTO {meta.db_table} ({columns}) VALUES ({marks(len(fields))})", fields


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def _run(statement: str, params: tuple[Any, ...]) -> Any:
    database = connections[DEFAULT_DB_ALIAS]
    cursor = _cursor(database)
    cursor.execute(
        statement, [each if type(each) in (int, str) else _adapt(each, database) for each in params]
    )
    return cursor


def _cursor(database: Any) -> Any:
    return database.reused_cursor() if database.vendor == "sqlite" else database.cursor()


def _adapt(value: Any, database: Any) -> Any:
    match value:
        case datetime():
            return database.ops.adapt_datetimefield_value(value)
        case UUID():
            return value.hex
        case dict():
            return json.dumps(value)
        case Enum():
            return value.value
    return value
