"""Running the few statements that are written by hand, because every message needs them.

Django takes several times longer to build a small query than the database takes to answer it.
"""

import json
from datetime import UTC, datetime
from enum import Enum
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import JSONField, Model, UUIDField

Record = TypeVar("Record", bound=Model)


def rows(statement: str, *params: Any) -> list[tuple[Any, ...]]:
    """As the driver gives them, so ask only for numbers and texts."""
    with _run(statement, params) as cursor:
        return list(cursor.fetchall())


def change(statement: str, *params: Any) -> int:
    """How many rows it changed."""
    with _run(statement, params) as cursor:
        return int(cursor.rowcount)


def records(model: type[Record], statement: str, *params: Any) -> list[Record]:
    """For a statement that selects all of the model's columns."""
    with _run(statement, params) as cursor:
        names = [column[0] for column in cursor.description]
        found = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    fields = model._meta.concrete_fields
    return [
        model.from_db(DEFAULT_DB_ALIAS, names, [_read(each, row[each.attname]) for each in fields])
        for row in found
    ]


def first(model: type[Record], statement: str, *params: Any) -> Record | None:
    return next(iter(records(model, statement, *params)), None)


def one(model: type[Record], statement: str, *params: Any) -> Record:
    if (found := first(model, statement, *params)) is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    return found


def locking(statement: str) -> str:
    """On SQLite, a transaction has already locked everything."""
    return statement if connection.vendor == "sqlite" else f"{statement} FOR NO KEY UPDATE"


def _run(statement: str, params: tuple[Any, ...]) -> Any:
    cursor = connections[DEFAULT_DB_ALIAS].cursor()
    cursor.execute(
        statement, [each if type(each) in (int, str) else _adapt(each) for each in params]
    )
    return cursor


def _read(field: Any, value: Any) -> Any:
    """SQLite stores moments and UUIDs as texts, and both databases give JSON as one."""
    if value is None:
        return None
    if isinstance(value, datetime):
        return value if value.tzinfo else value.replace(tzinfo=UTC)
    if isinstance(field, JSONField):
        return json.loads(value)
    return field.to_python(value) if isinstance(field, UUIDField) else value


def _adapt(value: Any) -> Any:
    match value:
        case datetime():
            return connection.ops.adapt_datetimefield_value(value)
        case UUID():
            return value.hex
        case dict():
            return json.dumps(value)
        case Enum():
            return value.value
    return value
