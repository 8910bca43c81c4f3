"""A table as lines of JSON that either database reads back exactly.

Django's own serializers cut times to milliseconds and cannot tell JSON's null from SQL's.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import connections
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils.duration import duration_string

from balcao.core.db.encryption import EncryptedTextField

BATCH = 500
# Copied as the database's own text, so that no secret is decrypted on the way.
_AS_STORED = (JSONField, EncryptedTextField)


def fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """The stored fields, by column."""
    own = (field for field in model._meta.local_fields if field.concrete and not field.generated)
    return {str(field.column): field for field in own}


def dump(model: type[Model]) -> Iterator[bytes]:
    selected = [
        Cast(field.attname, TextField()) if isinstance(field, _AS_STORED) else field.attname
        for field in fields(model).values()
    ]
    for row in model._base_manager.order_by("pk").values_list(*selected).iterator(BATCH):
        yield encode(row)


def load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    """Plain SQL, as `bulk_create` would stamp the `auto_now` fields afresh."""
    database = connections["default"]
    quote, stored = database.ops.quote_name, fields(model)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )

    def prepared(column: str, value: Any) -> Any:
        field = stored[column]
        if value is None or isinstance(field, _AS_STORED):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    rows = (
        [prepared(*cell) for cell in zip(columns, json.loads(line), strict=True)] for line in lines
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def encode(row: Iterable[Any]) -> bytes:
    return json.dumps(list(row), default=_as_text, separators=(",", ":")).encode() + b"\n"


def _as_text(value: object) -> str:
    """The text that the field's `to_python` reads."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")
