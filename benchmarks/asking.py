"""Time of a grouped question on a large pt-BR CSV, against pandas reading and grouping it."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path

import pandas as pd

from balcao.core.tables import copies
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import MEGABYTE, Limits, Options
from benchmarks.tables import LARGE_ROWS, TODAY, write
from consultor.rules import querying

Sums = dict[str, Decimal]
BY_PRODUCT, BY_MONTH = "valor por produto", "vendas por mês no Paraná"


def answered(file: Stored, question: str) -> querying.Answer:
    read, answer = querying.ask(question, {1: file}, TODAY, None, None)
    return answer or sys.exit(read.question)


def ours(file: Stored, question: str) -> Sums:
    result = answered(file, question).result
    return {
        str(next(iter(line.values()))): Decimal(line["measure:0"] or 0) for line in result.table
    }


def with_pandas(path: Path, question: str) -> Sums:
    frame = pd.read_csv(path, sep=";", decimal=",", thousands=".")
    if question == BY_PRODUCT:
        sums = frame.groupby("produto")["valor"].sum().sort_values(ascending=False)
    else:
        frame = frame[frame["região"] == "Paraná"]
        months = pd.to_datetime(frame["data"], format="%d/%m/%Y").dt.to_period("M")
        sums = frame.groupby(months)["valor"].sum()
    return {str(name): Decimal(f"{value:.2f}") for name, value in sums.items()}


def timed(job: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - wall, time.process_time() - cpu


def compare(folder: Path, repeats: int) -> None:
    path = folder / "sales.csv"
    write(path, LARGE_ROWS)
    kept = Stored(path, path.name, Limits(), Options(), folder / "parsed")
    for question in (BY_PRODUCT, BY_MONTH):
        if list(ours(kept, question).values()) != list(with_pandas(path, question).values()):
            sys.exit(f"pandas gives other sums for {question!r}")
    size = sum(each.stat().st_size for each in (folder / "parsed").rglob("*") if each.is_file())
    print(
        f"{LARGE_ROWS:,} rows, {path.stat().st_size / MEGABYTE:.0f} MB; "
        f"the parsed copy takes {size / MEGABYTE:.0f} MB"
    )

    query = answered(kept, BY_PRODUCT).query

    def first() -> None:
        ours(kept, BY_PRODUCT)

    jobs: dict[str, Callable[[], object]] = {
        "pandas, by product": lambda: with_pandas(path, BY_PRODUCT),
        "by product, making the copy": first,
        "by product, from the copy": lambda: ours(kept, BY_PRODUCT),
        "a bar's rows, from the copy": lambda: querying.rows_behind(
            querying.Files(kept, None), query, TODAY, "row:0", slice(50)
        ),
        "pandas, one region by month": lambda: with_pandas(path, BY_MONTH),
        "one region by month, from the copy": lambda: ours(kept, BY_MONTH),
    }
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in jobs}
    # Taking turns spreads the machine's other load over all of them.
    for _ in range(repeats):
        for name, job in jobs.items():
            if job is first:
                copies.forget(folder / "parsed", path)
            times[name].append(timed(job))
    for name, taken in times.items():
        wall, cpu = map(min, zip(*taken, strict=True))
        print(f"{name}: {wall:.3f} s, {cpu:.3f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), parser.parse_args().repeats)


if __name__ == "__main__":
    main()
