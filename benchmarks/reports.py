"""The processor time of the reports page: the released commit and this one, on one history."""

import argparse
import json
import re
import shutil
import statistics
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks import load
from benchmarks.scale_history import Visitor
from tests.running import PATIENCE, Product
from tests.upgrade.releases import RELEASES

HISTORY = Path(__file__).with_name("reports_history.py")


def seconds_to_show(visitor: Visitor, path: str) -> tuple[float, list[object]]:
    """With the data of the page's charts."""
    before = load.processor_seconds(visitor.product.process.pid)
    page = visitor.page(path)
    used = load.processor_seconds(visitor.product.process.pid) - before
    charts = re.findall(r'<script type="application/json">(.*?)</script>', page)
    return used, [json.loads(chart) for chart in charts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=100_000)
    parser.add_argument("--days", type=int, default=365, help="of the history, and of the period")
    parser.add_argument("--repeats", type=int, default=5, help="after the first view")
    options = parser.parse_args()
    last = datetime.now(UTC).date()
    path = f"/console/gatte/reports/?first={last - timedelta(options.days)}&last={last}"

    with ExitStack() as stack:
        code = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        RELEASES[-1].export(code)
        quiet = {"running": False, "DATABASE_URL": "", "BALCAO_SWEEP_SECONDS": 3600}
        released = Product(PYTHONPATH=code, DJANGO_SETTINGS_MODULE="balcao.settings", **quiet)
        released.script = code / "manage.py"
        this = stack.enter_context(Product(**quiet))
        stack.enter_context(released).start()
        released.stop()
        log = released.folder / "history.log"
        if released.spawn(HISTORY, options.messages, options.days, log=log).wait(PATIENCE):
            raise RuntimeError(log.read_text())
        shutil.copytree(released.data, this.data, ignore=lambda *_: ["cache"], dirs_exist_ok=True)
        this.password = released.password
        for product in (released, this):
            product.start()
        visitors = [Visitor(released), Visitor(this)]
        rounds = [
            [seconds_to_show(visitor, path) for visitor in visitors]
            for _ in range(1 + options.repeats)
        ]

    (_, expected), (_, shown) = rounds[0]
    if not expected or expected != shown:
        raise RuntimeError("The two commits show different figures.")
    first, *later = [[used for used, _ in each] for each in rounds]
    views = {"first": first, "later": [*map(statistics.median, zip(*later, strict=True))]}
    figures = {
        view: {"released": round(old, 2), "this": round(new, 2), "ratio": round(new / old, 2)}
        for view, (old, new) in views.items()
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
