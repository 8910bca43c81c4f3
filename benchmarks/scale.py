"""Measure a long history and a crowd, on PostgreSQL and Redis: `make bench-scale`."""

import argparse
import json
import os
import tempfile
from contextlib import ExitStack

import psycopg

from benchmarks import scale_crowd, scale_growth
from benchmarks.scale_history import installation
from tests.faults.servers import Postgres, Redis

# Each thread of the web server and of two workers keeps a connection.
SETTINGS = {"shared_preload_libraries": "pg_stat_statements", "max_connections": "200"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=100_000, help="in the long history")
    parser.add_argument("--repeats", type=int, default=9, help="of each request")
    parser.add_argument("--only", choices=("history", "crowd"))
    options = parser.parse_args()
    if options.conversations < 10_000 and options.only != "crowd":
        parser.error("a tenth of the history must cover the reports' period: use 10000 or more")

    figures = {}
    with ExitStack() as stack:
        server = _configured(stack.enter_context(Postgres()))
        large = stack.enter_context(installation(server, options.conversations))
        if options.only != "crowd":
            with installation(server, options.conversations // 10) as small:
                ratios = scale_growth.compare(small, large, options.repeats)
            figures["worst_history_ratio"] = max(ratios.values())
        if options.only != "history":
            redis = stack.enter_context(Redis(stack.enter_context(tempfile.TemporaryDirectory())))
            figures |= scale_crowd.measure(large, redis.url)
    figures["load_average"] = os.getloadavg()[1]
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


def _configured(postgres: Postgres) -> str:
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        for name, value in SETTINGS.items():
            connection.execute(f"ALTER SYSTEM SET {name} = '{value}'")
    postgres.stop("fast")
    postgres.start()
    return str(postgres.url)


if __name__ == "__main__":
    main()
