"""Indexes that an app needs on core's tables, which its own migrations cannot reach."""

from dataclasses import dataclass
from typing import Any

from django.db import connections
from django.db.models import Index, Model

from balcao.core import registry


@dataclass(frozen=True)
class Wanted:
    """It is known by its name, so one that changes needs a new name."""

    model: type[Model]
    index: Index


def create(using: str, **kwargs: Any) -> None:
    """Runs after every `migrate`, which on SQLite drops them when it rebuilds a table."""
    connection = connections[using]
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        for wanted in registry.of(Wanted):
            if (table := wanted.model._meta.db_table) not in tables:
                continue
            if wanted.index.name not in connection.introspection.get_constraints(cursor, table):
                editor = connection.schema_editor()
                cursor.execute(str(wanted.index.create_sql(wanted.model, editor)))
