"""Time and memory of reading a pt-BR CSV and computing its Pareto, against pandas.

Also the time of a wide sheet's preview, what reading in a child process adds,
and the time of a long bank statement and of a ZIP of invoices.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from itertools import cycle, islice
from pathlib import Path

from balcao.core.tables.stored import Stored
from balcao.core.tables.values import MEGABYTE, Limits, Options

SMALL_ROWS, LARGE_ROWS = 50_000, 500_000
WIDE_ROWS, WIDTHS = 50, (250, 1_000)
TRANSACTIONS, INVOICES, ITEMS = 20_000, 5_000, 6
TODAY = date(2026, 1, 1)
REGIONS = ("São Paulo", "Paraná", "Goiás", "Ceará", "Pará", "Bahia")
BRAZILIAN = str.maketrans(",.", ".,")
# Each form is a line's template and the file's encoding.
FORMS = {
    "plain": ("{id};{day};Peça {item};{region};{amount}\r\n", "utf-8"),
    "quoted, R$, cp1252": ('"{id}";"{day}";"Peça {item}";"{region}";"R$ {amount}"\r\n', "cp1252"),
    "a stray quote on every row": ('{id};{day};Tubo {item}" pvc;{region};{amount}\r\n', "utf-8"),
}


def write(path: Path, rows: int, form: str = "plain") -> Decimal:
    """Writes up to `rows` sales, within the upload limit, and returns their exact total."""
    template, encoding = FORMS[form]
    chance = random.Random(0)
    days = [f"{TODAY - timedelta(days=back):%d/%m/%Y}" for back in range(730)]
    total = 0
    with path.open("wb") as file:
        room = Limits().max_bytes - file.write(
            "pedido;data;produto;região;valor\r\n".encode(encoding)
        )
        for number in range(1, rows + 1):
            cents = chance.randrange(100, 5_000_000)
            line = template.format(
                id=1_000_000 + number,
                day=chance.choice(days),
                item=chance.randrange(200),
                region=chance.choice(REGIONS),
                amount=f"{cents / 100:,.2f}".translate(BRAZILIAN),
            ).encode(encoding)
            if (room := room - len(line)) < 0:
                break
            file.write(line)
            total += cents
    return Decimal(total) / 100


def ours(path: Path) -> Decimal:
    from balcao.core.tables.reading import read
    from consultor.rules.analyses.running import run
    from consultor.rules.analyses.spec import Request

    result = run(Request("pareto", {"category": "produto", "value": "valor"}), read(path), TODAY)
    return Decimal(result.figures["total"] or 0)


def in_a_child(path: Path) -> Decimal:
    from balcao.core import confined
    from consultor.rules import tabulating
    from consultor.rules.analyses.spec import Request

    file = Stored(path, path.name, Limits(), Options())
    request = Request("pareto", {"category": "produto", "value": "valor"})
    result = confined.FILES.run(tabulating.result, file, request, TODAY).result
    return Decimal(result.figures["total"] or 0)


def with_pandas(path: Path) -> Decimal:
    import pandas as pd

    frame = pd.read_csv(path, sep=";", decimal=",", thousands=".")
    sums = frame.groupby("produto")["valor"].sum().sort_values(ascending=False)
    return Decimal(f"{sums.cumsum().iloc[-1]:.2f}")


def seconds(job: Callable[[Path], Decimal], path: Path, total: Decimal) -> float:
    start = time.perf_counter()
    found = job(path)
    elapsed = time.perf_counter() - start
    if found != total:
        sys.exit(f"{job.__name__} summed {found}, not {total}")
    return elapsed


def compare(folder: Path, repeats: int) -> None:
    small, large = folder / "small.csv", folder / "large.csv"
    small_total, large_total = write(small, SMALL_ROWS), write(large, LARGE_ROWS)
    jobs = [
        (ours, small, small_total),
        (ours, large, large_total),
        (with_pandas, large, large_total),
    ]
    # Taking turns spreads the machine's other load over all three. The first round pays imports.
    rounds = [[seconds(*job) for job in jobs] for _ in range(repeats + 1)][1:]
    few, many, pandas = map(min, zip(*rounds, strict=True))
    print(f"{SMALL_ROWS:,} rows: {few:.3f} s")
    print(f"{LARGE_ROWS:,} rows: {many:.3f} s, {many / few:.1f} times as long (target: 12)")
    print(f"pandas: {pandas:.3f} s; ours takes {many / pandas:.2f} times as long (target: 2)")


def write_wide(path: Path, width: int) -> None:
    """Text, amounts, and numbers and dates whose convention only the other columns tell."""
    chance = random.Random(0)
    forms = {"produto": "Peça {}", "valor": "R$ {}0,50", "saldo": "{}.000", "data": "0{}/03/2026"}
    names = list(islice(cycle(forms), width))
    rows = [[f"{name} {at}" for at, name in enumerate(names)]]
    rows += [[forms[name].format(chance.randint(1, 9)) for name in names] for _ in range(WIDE_ROWS)]
    path.write_text("\n".join(map(";".join, rows)), "utf-8")


def wide(folder: Path, repeats: int) -> None:
    """All that an upload asks for: the reading, the proposals and the preview."""
    from consultor.rules import tabulating

    def preview_seconds(width: int) -> float:
        file = Stored(folder / "wide.csv", "wide.csv", Limits(), Options())
        write_wide(file.path, width)
        start = time.perf_counter()
        preview = tabulating.preview(file, [])
        elapsed = time.perf_counter() - start
        if (preview.row_count, len(preview.columns)) != (WIDE_ROWS, width):
            sys.exit(f"The preview has {preview.row_count} rows and {len(preview.columns)} columns")
        return elapsed

    rounds = [[preview_seconds(width) for width in WIDTHS] for _ in range(repeats + 1)][1:]
    few, many = map(min, zip(*rounds, strict=True))
    print(f"{WIDE_ROWS} rows, {WIDTHS[0]:,} columns: {few:.2f} s")
    print(f"{WIDTHS[1]:,} columns: {many:.2f} s, {many / few:.1f} times as long (target: 5)")


def confinement(folder: Path, repeats: int) -> None:
    path = folder / "small.csv"
    total = write(path, SMALL_ROWS)
    first, *later = (seconds(in_a_child, path, total) for _ in range(repeats + 1))
    print(f"{SMALL_ROWS:,} rows in a child: {first:.2f} s as it starts, then {min(later):.3f} s")


def at_the_limit(folder: Path) -> None:
    path = folder / "limit.csv"
    for form in FORMS:
        total = write(path, Limits().max_rows, form)
        command = [sys.executable, "-m", "benchmarks.tables", "--child", str(path), str(total)]
        report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        print(f"{form}, {path.stat().st_size / MEGABYTE:.0f} MB: {report.strip()}")
        print(f"  under the server's caps: {seconds(in_a_child, path, total):.1f} s")


def records(folder: Path) -> None:
    from balcao.core import confined
    from consultor.rules import tabulating
    from tests.core.tables import finance

    items = [(f"Peça {number}", "10.00") for number in range(ITEMS)]
    moves = [("20250315", "-1.50", f"Pix {number}") for number in range(TRANSACTIONS)]
    invoices = finance.bundle(*(finance.nfe(number, items) for number in range(INVOICES)))
    for what, content, rows in (
        (f"OFX of {TRANSACTIONS:,}", finance.ofx(finance.account(moves)).encode(), TRANSACTIONS),
        (f"ZIP of {INVOICES:,} invoices", invoices, INVOICES * ITEMS),
    ):
        file = Stored(folder / "records", "records", Limits(), Options())
        file.path.write_bytes(content)
        start = time.perf_counter()
        if (found := confined.FILES.run(tabulating.preview, file, []).row_count) != rows:
            sys.exit(f"{what} gave {found} rows")
        print(f"{what}, under the server's caps: {time.perf_counter() - start:.1f} s")


def peak_megabytes() -> int:
    """Linux's high-water mark. `ru_maxrss` would start at the parent's."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        path, total = arguments.child
        elapsed = seconds(ours, Path(path), Decimal(total))
        print(f"{elapsed:.1f} s with imports, peak {peak_megabytes()} MB (target: 1,024)")
        return
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), arguments.repeats)
        wide(Path(folder), arguments.repeats)
        confinement(Path(folder), arguments.repeats)
        records(Path(folder))
        at_the_limit(Path(folder))


if __name__ == "__main__":
    main()
