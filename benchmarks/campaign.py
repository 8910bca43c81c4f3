"""A campaign whose server is killed midway: copies, pace, and the time of live replies."""

import argparse
import json
import statistics
import sys
import time

from tests.fake_meta import FakeMeta
from tests.faults.campaigning import Campaigning
from tests.running import Product

META_SECONDS = 0.1
BETWEEN_CHATS = 0.25
CHATS_BEFORE = 40
WINDOW_SECONDS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contacts", type=int, default=2000)
    parser.add_argument("--pace", type=int, default=1200, help="Messages a minute.")
    asked = parser.parse_args()
    with (
        FakeMeta() as meta,
        Product(BALCAO_META_URL=meta.url) as product,
        Campaigning(product, meta, asked.contacts, asked.pace) as run,
    ):

        def chat() -> float:
            time.sleep(BETWEEN_CHATS)
            return float(run.chat())

        meta.is_slow(META_SECONDS, accepts=True)
        run.chat()
        before, during = [chat() for _ in range(CHATS_BEFORE)], []
        began = time.monotonic()
        run.start()
        while len(run.times) < asked.contacts // 2:
            during.append(chat())
        product.restart()
        run.chat()
        while run.shown["state"] != "done":
            during += [chat() for _ in range(10)]
        counts, copies = run.settled(), run.copies
    figures = {
        "counts": counts,
        "reached": len(copies),
        "twice": sum(count > 1 for count in copies.values()),
        "opted_out_but_reached": len(copies.keys() & run.opted_out),
        "seconds": round(run.times[-1] - began),
        "median_gap_ms": round(run.median_gap * 1000, 1),
        f"most_in_{WINDOW_SECONDS}_seconds": run.most_within(WINDOW_SECONDS),
        "replies_before": _spread(before),
        "replies_during": _spread(during),
    }
    print(json.dumps(figures))
    sys.exit(bool(figures["twice"] or figures["opted_out_but_reached"]))


def _spread(seconds: list[float]) -> dict[str, int]:
    median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    return {"chats": len(seconds), "median_ms": round(median * 1000), "p95_ms": round(high * 1000)}


if __name__ == "__main__":
    main()
