"""An installation with a long history, and a signed-in visitor to its console."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg

from tests.running import PATIENCE, Product

HISTORY = Path(__file__).parent / "data" / "history.sql"


class Visitor:
    def __init__(self, product: Product) -> None:
        self.product = product
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', self.page("/admin/login/"))
        form = {"username": "admin", "password": product.password, "csrfmiddlewaretoken": token[0]}
        self._browser.open(f"{product.url}/admin/login/?next=/admin/", urlencode(form).encode())

    def page(self, path: str) -> str:
        url = f"{self.product.url}{path}"
        with self._browser.open(url, timeout=PATIENCE) as response:
            if response.url != url:
                raise RuntimeError(f"{path} led to {response.url}")
            return str(response.read().decode())

    def seconds_to_open(self, path: str) -> float:
        began = time.monotonic()
        self.page(path)
        return time.monotonic() - began


class Installation(Visitor):
    def __init__(self, product: Product, database: psycopg.Connection[Any]) -> None:
        super().__init__(product)
        self.database = database

    def row(self, query: str, *values: object) -> tuple[Any, ...]:
        (found,) = self.database.execute(query, values).fetchall()
        return tuple(found)


@contextmanager
def installation(server: str, conversations: int) -> Iterator[Installation]:
    """`up` on a new database. Its sweeps wait, so that every query is a request's."""
    name = f"history_{conversations}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    url = f"{server.rpartition('/')[0]}/{name}"
    with (
        Product(DATABASE_URL=url, BALCAO_SWEEP_SECONDS=3600) as product,
        psycopg.connect(url, autocommit=True) as database,
    ):
        _fill(database, conversations)
        yield Installation(product, database)


@contextmanager
def indexed_afterwards(database: psycopg.Connection[Any]) -> Iterator[None]:
    """The searches' indexes are far quicker to build afterwards than to keep up."""
    inverted = "SELECT indexname, indexdef FROM pg_indexes WHERE indexdef LIKE '%USING gin%'"
    indexes = database.execute(inverted).fetchall()
    with database.transaction():
        for name, _ in indexes:
            database.execute(f"DROP INDEX {name}")
        yield
        database.execute("SET CONSTRAINTS ALL IMMEDIATE")
        for _, definition in indexes:
            database.execute(definition)
    database.execute("VACUUM ANALYZE")


def _fill(database: psycopg.Connection[Any], conversations: int) -> None:
    with indexed_afterwards(database):
        database.execute(HISTORY.read_text().format(conversations=conversations))
    database.execute("CREATE EXTENSION pg_stat_statements")
