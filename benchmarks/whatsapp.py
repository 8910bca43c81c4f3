"""Load the WhatsApp webhook of a real `up`, with a stand-in for Meta on loopback.

`python -m benchmarks.whatsapp` runs it without status callbacks, and then with them.
"""

import argparse
import asyncio
import itertools
import math
import os
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable

from benchmarks import load
from tests.fake_meta import FakeMeta
from tests.fake_whatsapp import Hook, Sent
from tests.running import Product

TEXTS = (
    "oi, bom dia",
    "quanto custa o plano?",
    "quero abrir um chamado",
    "como renovo meu certificado digital?",
    "queria agendar uma demonstração",
    "vocês integram com loja virtual?",
)
# Each status, and how many seconds after a send Meta posts it.
STATUSES = {"sent": 0.1, "delivered": 0.5, "read": 1.5}
SLOW_SECONDS = 1.0
# A backlog that has not moved for this long is taken for stuck.
STUCK_SECONDS = 60


class Run:
    """Every message comes from a new customer, so none shares a turn with another."""

    def __init__(self, product: Product, meta: FakeMeta, *, with_statuses: bool) -> None:
        self.product, self.meta, self.with_statuses = product, meta, with_statuses
        self.answered_at: dict[str, float] = {}
        self.callbacks: list[asyncio.Task[load.Outcome]] = []
        self.url = meta.connect(product)

    async def measure(self, rate: int, seconds: int) -> bool:
        """Print the figures. True when every message was answered and every status applied."""
        loop = asyncio.get_running_loop()
        self.meta.meanwhile = lambda sent: loop.call_soon_threadsafe(self._heard, sent)
        senders = [f"55419{80_000_000 + index}" for index in range(rate * seconds)]
        posts = [
            self._post(self.meta.text(text, sender=sender))
            for sender, text in zip(senders, itertools.cycle(TEXTS))
        ]
        used_before, own_before = self._used(), time.process_time()
        start = time.monotonic() + 0.2
        outcomes = await load.at_rate(posts, rate, start)
        print(f"  Messages: {load.describe(outcomes, SLOW_SECONDS)}")
        await _while_moving(lambda: len(senders) - len(self.answered_at))
        callbacks = await asyncio.gather(*self.callbacks)
        used, own = self._used() - used_before, time.process_time() - own_before
        elapsed = time.monotonic() - start

        if callbacks:
            print(f"  Statuses: {load.describe(callbacks, SLOW_SECONDS)}")
            print(f"  Together: {load.describe([*outcomes, *callbacks], SLOW_SECONDS)}")
        waits = [
            self.answered_at.get(sender, math.inf) - (start + index / rate)
            for index, sender in enumerate(senders)
        ]
        answered = sum(map(math.isfinite, waits))
        drain = max(self.answered_at.values(), default=math.inf) - (start + seconds)
        print(f"  Answered: {answered}/{len(senders)}, in {len(self.meta.sent)} sends")
        print(
            f"  A customer waits: median {statistics.median(waits):.1f} s, {max(waits):.1f} s most"
        )
        print(f"  The backlog drains {drain:.1f} s after the last message")
        print(f"  Processor time in {elapsed:.0f} s: `up` {used:.0f} s, this program {own:.0f} s")
        wanted = "read" if self.with_statuses else "sent"
        await _while_moving(lambda: sum(state != wanted for state in self._states()), 1)
        states = Counter(self._states())
        print(f"  Replies by state: {dict(states)}")
        return answered == len(senders) and states.keys() == {wanted}

    def _heard(self, sent: Sent) -> None:
        now = time.monotonic()
        self.answered_at.setdefault(sent.to.removeprefix("+"), now)
        for tick, delay in STATUSES.items() if self.with_statuses else ():
            post = self._post(self.meta.status(sent.id, tick, to=sent.to))
            self.callbacks.append(asyncio.create_task(load.send(post, now + delay)))

    def _post(self, hook: Hook) -> load.Post:
        return load.Post(self.url, hook.body, hook.headers)

    def _used(self) -> float:
        return load.processor_seconds(self.product.process.pid)

    def _states(self) -> list[str]:
        states: list[str] = []
        after = 0
        while page := self.product.get("gatte/messages/", author="bot", after=after).json[
            "results"
        ]:
            states.extend(reply["delivery"]["state"] for reply in page)
            after = page[-1]["id"]
        return states


async def _while_moving(left: Callable[[], int], every_seconds: float = 0.1) -> None:
    """Wait until nothing is left, or it is stuck."""
    before, moved_at = 0, time.monotonic()
    while (now := left()) and time.monotonic() - moved_at < STUCK_SECONDS:
        if now != before:
            before, moved_at = now, time.monotonic()
        await asyncio.sleep(every_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=80, help="messages a second")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--statuses", choices=("without", "with"), help="only one of the two runs")
    arguments = parser.parse_args()
    complete = True
    for mode in [arguments.statuses] if arguments.statuses else ["without", "with"]:
        print(f"{arguments.rate} a second for {arguments.seconds} s, {mode} status callbacks")
        print(f"  {os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f} before")
        with FakeMeta() as meta, Product(BALCAO_META_URL=meta.url) as product:
            run = Run(product, meta, with_statuses=mode == "with")
            complete &= asyncio.run(run.measure(arguments.rate, arguments.seconds))
    sys.exit(0 if complete else "Some messages were not answered, or some statuses not applied.")


if __name__ == "__main__":
    main()
