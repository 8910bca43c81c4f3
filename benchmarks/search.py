"""How long a search takes in a history of 100,000 messages, and in one of 1,000,000.

    python -m benchmarks.search [--server postgres://USER@HOST/postgres]

Each request goes to `search/` on two installations in turn. It fails if a word, common or rare,
or several, take twice as long in the longer history.
"""

import argparse
import json
import random
import sqlite3
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import accumulate
from typing import Any

import psycopg

from benchmarks.scale_history import indexed_afterwards
from tests.running import Product

SIZES = (100_000, 1_000_000)
LIMIT = 2
REPEATS = 21
PAGE = 25
MESSAGES_A_CONTACT = 20
SENTENCES = 20_000
WORDS = 5000
# By rank in a vocabulary whose frequencies follow Zipf's law.
NAMED = {3: "boleto", 12: "não", 20: "impressora", 40: "cupom", 900: "balança"}
# The oldest messages say these, in both histories.
RARE = ("xilofone desafinado", "boleto do xilofone", "impressora e xilofone")
QUERIES = {
    "A common word": "boleto",
    "A less common word": "balanca",
    "A rare word": "xilofone",
    "Two common words": "impressora nao",
    "Three that seldom meet": "cupom nao impressora",
    "A common word and a rare one": "boleto xilofone",
}
# These read all of something, or show more results, and are reported with no verdict.
OTHERS = {
    "The three that seldom meet, with a full page": "cupom nao impressora",
    "The start of a common word": "impress",
    "Part of a phone": "0000-0017",
    "A word that nobody said": "ornitorrinco",
}

_COUNT = "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {})"
_WHEN = "'2025-01-01 12:00:00'"
# Half of the messages are the bot's. One contact in three has a ticket with a comment.
_HISTORY = f"""
    {_COUNT.format("{contacts}")}
    INSERT INTO core_thread (id, assistant, version) SELECT n, 'gatte', 0 FROM counted;
    INSERT INTO gatte_contact (id, thread_id, address, display_name, name, email, company,
        created_at)
    SELECT id, id, '+55419' || substr(CAST(100000000 + id AS text), 2), '', 'Cliente n' || id,
        'n' || id || '@example.com', '', {_WHEN} FROM core_thread;
    INSERT INTO gatte_identity (contact_id, kind, key)
    SELECT id, 'phone', address FROM gatte_contact;
    {_COUNT.format("{messages}")}
    INSERT INTO core_message (id, thread_id, conversation, author, text, origin, external_id,
        created_at)
    SELECT n, (n - 1) / {MESSAGES_A_CONTACT} + 1, '{"0" * 32}',
        CASE n % 2 WHEN 0 THEN 'bot' ELSE 'contact' END,
        coalesce((SELECT text FROM sentence WHERE id = -n),
            (SELECT text FROM sentence WHERE id = ({{messages}} - n) / 2 % {SENTENCES})
            || ' p' || n),
        '', '', {_WHEN} FROM counted;
    INSERT INTO gatte_ticket (id, protocol, kind, contact_id, name, email, description, priority,
        state, created_at, sla_spent)
    SELECT contact.id / 3, 'BR-' || (7000000000 + contact.id), 'support', contact.id, name, email,
        text, 'medium', 'closed', {_WHEN}, '0'
    FROM gatte_contact contact JOIN sentence ON sentence.id = contact.id % {SENTENCES}
    WHERE contact.id % 3 = 0;
    INSERT INTO gatte_comment (ticket_id, from_customer, is_public, text, external_id, created_at)
    SELECT ticket.id, FALSE, FALSE, text, '', {_WHEN}
    FROM gatte_ticket ticket JOIN sentence ON sentence.id = ticket.id % {SENTENCES}
"""


def sentences() -> list[tuple[int, str]]:
    """Of 3 to 15 words. A message adds a word of its own, so the vocabulary grows too."""
    chance, syllables = random.Random(1), [a + b for a in "bcdfglmnprstv" for b in "aeiou"]
    words = [NAMED.get(rank) or "".join(chance.choices(syllables, k=3)) for rank in range(WORDS)]
    weights = list(accumulate(1 / (rank + 1) for rank in range(WORDS)))
    made = (
        chance.choices(words, cum_weights=weights, k=chance.randint(3, 15))
        for _ in range(SENTENCES)
    )
    return [*enumerate(map(" ".join, made)), *((-1 - 2 * n, text) for n, text in enumerate(RARE))]


def fill(database: Any, messages: int) -> None:
    cursor, mark = database.cursor(), "?" if isinstance(database, sqlite3.Connection) else "%s"
    cursor.execute("CREATE TEMPORARY TABLE sentence (id integer PRIMARY KEY, text text)")
    cursor.executemany(f"INSERT INTO sentence VALUES ({mark}, {mark})", sentences())
    history = _HISTORY.format(messages=messages, contacts=messages // MESSAGES_A_CONTACT)
    for statement in history.split(";"):
        cursor.execute(statement)


@contextmanager
def installation(server: str | None, messages: int) -> Iterator[Product]:
    """On PostgreSQL the database stays, and the next run uses it again."""
    name, url = f"search_{messages}", ""
    if server:
        url = f"{server.rpartition('/')[0]}/{name}"
        with (
            psycopg.connect(server, autocommit=True) as connection,
            suppress(psycopg.errors.DuplicateDatabase),
        ):
            connection.execute(f"CREATE DATABASE {name}")
    with Product(DATABASE_URL=url, BALCAO_SWEEP_SECONDS=3600) as product:
        if server:
            with psycopg.connect(url, autocommit=True) as database:
                if not database.execute("SELECT 1 FROM core_message LIMIT 1").fetchall():
                    with indexed_afterwards(database):
                        fill(database, messages)
        else:
            with (
                closing(sqlite3.connect(product.data / "balcao.sqlite3", timeout=60)) as file,
                file,
            ):
                fill(file, messages)
        product.key = product.key or product.new_key("admin")
        yield product


def search(side: Product, text: str, page: int) -> int:
    return len(side.get("gatte/search/", q=text, limit=page).json["results"])


def measure(sides: list[Product], text: str, page: int) -> tuple[list[float], list[int]]:
    """Each side's median milliseconds, and how many results it gave."""
    times: list[list[float]] = [[] for _ in sides]
    counts = []
    for _ in range(REPEATS):
        counts = []
        for side, taken in zip(sides, times, strict=True):
            began = time.monotonic()
            counts.append(search(side, text, page))
            taken.append(1000 * (time.monotonic() - began))
    return [statistics.median(taken) for taken in times], counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="a PostgreSQL server on which it may create databases")
    server, ratios = parser.parse_args().server, {}
    with ExitStack() as stack:
        sides = [stack.enter_context(installation(server, size)) for size in SIZES]
        print("| Search | Results | Median (ms) | Ratio |\n|---|---|---|---|")
        for name, text in (QUERIES | OTHERS).items():
            # Showing a result has a cost of its own, so both are asked for equally many.
            if not (page := search(sides[0], text, PAGE) if name in QUERIES else PAGE):
                sys.exit(f"“{text}” found nothing.")
            (short, long), counts = measure(sides, text, page)
            ratios[name] = round(long / short, 2)
            found = " → ".join(map(str, counts))
            print(f"| {name} | {found} | {short:.0f} → {long:.0f} | {ratios[name]} |", flush=True)
    print(json.dumps(ratios))
    if slow := [name for name in QUERIES if ratios[name] >= LIMIT]:
        sys.exit(f"Over {LIMIT} times as long: {', '.join(slow)}")


if __name__ == "__main__":
    main()
