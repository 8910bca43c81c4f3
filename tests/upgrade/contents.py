"""What an installation holds, read with none of the product's code."""

import base64
import contextlib
import hashlib
import json
import sqlite3
from dataclasses import dataclass

import psycopg
from cryptography.fernet import Fernet

# The record of migrations, which a restore writes anew, and SQLite's own tables.
_BOOKKEEPING = ("django_migrations", "sqlite_")
_COLUMN_OF = {
    "phone_number_id": "number",
    "instance": "number",
    "api_key": "access_token",
    "webhook_secret": "app_secret",
}
_SECRETS = {"access_token", "app_secret", "verify_token", "api_key", "webhook_secret"}
_MAY_BE_EMPTY = ("base_url", "verify_token", "ticket_template", "demo_template", "reopen_template")


@dataclass(frozen=True)
class Contents:
    # Each table's rows, as dictionaries by column.
    tables: dict
    files: dict

    @classmethod
    def of(cls, product):
        kept = [product.data / "secret_key", *(product.data / "files").rglob("*")]
        files = {str(f.relative_to(product.data)): f.read_bytes() for f in kept if f.is_file()}
        if url := product.environment["DATABASE_URL"]:
            connection = psycopg.connect(url)
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        else:
            connection = sqlite3.connect(product.data / "balcao.sqlite3")
            listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
        with contextlib.closing(connection):
            names = [name for (name,) in connection.execute(listing)]
            tables = {n: _rows(connection, n) for n in names if not n.startswith(_BOOKKEEPING)}
        if (key := product.data / "encryption_key").exists():
            _decrypt(tables, key.read_text().split()[0])
        tables["gatte_channel"] = list(map(_in_format_1, tables["gatte_channel"]))
        return cls(tables, files)

    def lost_in(self, later):
        """A line for each table, column, row or file that `later` lacks or has changed."""
        lost = [
            f"file {name}" for name, held in self.files.items() if later.files.get(name) != held
        ]
        for table, rows in self.tables.items():
            lost += _lost_rows(table, rows, later.tables.get(table, []))
        return lost


def _rows(connection, table):
    cursor = connection.execute(f'SELECT * FROM "{table}"')
    columns = [column[0] for column in cursor.description]
    rows = [dict(zip(columns, row, strict=True)) for row in cursor]
    for row in rows:
        if table == "gatte_channel" and isinstance(row.get("settings"), str):
            row["settings"] = json.loads(row["settings"])
    return rows


def _decrypt(tables, key):
    """It fails on a secret that was left in the clear."""
    fernet = Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))
    for endpoint in tables["core_webhookendpoint"]:
        endpoint["secret"] = fernet.decrypt(endpoint["secret"]).decode()
    for settings in (channel["settings"] for channel in tables["gatte_channel"]):
        for name in settings.keys() & _SECRETS:
            settings[name] = fernet.decrypt(settings[name]["encrypted"]).decode()


def _in_format_1(channel):
    """With a column for each of its settings."""
    if (stored := channel.get("settings")) is None:
        return channel
    columns = {_COLUMN_OF.get(name, name): value for name, value in stored.items()}
    return {**dict.fromkeys(_MAY_BE_EMPTY, ""), **channel, **columns}


def _lost_rows(table, before, after):
    if not after:
        return [f"all of {table}"]
    if columns := before[0].keys() - after[0].keys():
        return [f"{table}.{column}" for column in sorted(columns)]
    # Django makes the primary key a table's first column, unless SQLite has rebuilt the table.
    key = "id" if "id" in before[0] else next(iter(before[0]))
    now = {row[key]: row for row in after}
    return [f"{table} {row[key]}" for row in before if row[key] not in now] + [
        f"{table} {row[key]}: {column} was {value!r}, and is {now[row[key]][column]!r}"
        for row in before
        if row[key] in now
        for column, value in row.items()
        if now[row[key]][column] != value
    ]
