"""A first start on SQLite makes its tables from the models, and every later one migrates."""

import pytest

from tests.running import Product

pytestmark = pytest.mark.slow

DESCRIBE = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
look = connection.introspection
with connection.cursor() as cursor:
    for table in look.table_names():
        for column in look.get_table_description(cursor, table):
            print(table, *column[:3], column.null_ok, column.default)
        for rule in look.get_constraints(cursor, table).values():
            print(table, *map(rule.get, ("columns", "unique", "foreign_key", "check", "index")))
print(*MigrationRecorder(connection).applied_migrations(), sep="\\n")
"""


def schema_after(*command):
    with Product(running=False, DATABASE_URL="") as product:
        product.manage(*command)
        return sorted(product.manage("shell", "-v", "0", "-c", DESCRIBE).stdout.splitlines())


def test_both_ways_give_the_same_schema():
    created = schema_after("user", "ana")
    assert len(created) > 500
    assert created == schema_after("migrate")
