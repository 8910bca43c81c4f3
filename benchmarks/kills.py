"""Many messages by webhook, while `up` is killed again and again. Counts lost and repeated ones."""

import argparse
import json
import sys
import time

from tests.fake_meta import FakeMeta
from tests.faults.crowd import TEXTS, Crowd
from tests.running import Product

# Customers write as fast as they are answered, with this many messages under way.
UNDER_WAY = 400
STUCK_SECONDS = 180


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=20)
    arguments = parser.parse_args()
    between, kills = arguments.messages / (arguments.kills + 1), 0
    with (
        FakeMeta() as meta,
        Product(BALCAO_META_URL=meta.url) as product,
        Crowd(product, meta) as crowd,
    ):
        meta.is_slow(0.3, accepts=True)
        answered, began = 0, time.monotonic()
        moved_at = began
        while answered < arguments.messages and time.monotonic() - moved_at < STUCK_SECONDS:
            room = min(UNDER_WAY - crowd.unanswered, arguments.messages - crowd.messages)
            crowd.write(room // len(TEXTS))
            time.sleep(0.1)
            if len(crowd.copies) > answered:
                answered, moved_at = len(crowd.copies), time.monotonic()
            if kills < arguments.kills and answered > (kills + 1) * between:
                kills += 1
                product.restart()
                meta.requests.clear()
                print(f"Kill {kills}: {answered} answered, {crowd.sent_twice} twice", flush=True)
        lost = sum(max(0, len(TEXTS) - count) for count in crowd.replies.values())
        figures = {
            "messages": crowd.messages,
            "kills": kills,
            "lost": max(lost, crowd.unanswered),
            "sent_twice": crowd.sent_twice,
            "minutes": round((time.monotonic() - began) / 60, 1),
        }
    print(json.dumps(figures))
    sys.exit(bool(figures["lost"]))


if __name__ == "__main__":
    main()
