"""New customers by signed webhook, against the released commit and this one in turn.

Meta's stand-in takes 300 ms to accept a send, and then posts three statuses for it.
"""

import argparse
import asyncio
import json
import math
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import load
from tests.fake_meta import FakeMeta
from tests.fake_whatsapp import Hook, Sent
from tests.running import ROOT, Product
from tests.upgrade.releases import RELEASES

OPENINGS = ("", "oi, ", "bom dia, ", "boa tarde, ", "olá! ", "por favor, ", "opa, ", "pessoal, ")
WISHES = (
    "tudo bem?",
    "quanto custa o plano?",
    "quero abrir um chamado",
    "como renovo meu certificado digital?",
    "queria agendar uma demonstração",
    "vocês integram com loja virtual?",
    "a nota fiscal não está saindo",
    "qual é o horário de atendimento?",
)
ENDINGS = ("", " obrigado", " desde já agradeço", " aguardo", " valeu", " é para a minha loja")
SEND_SECONDS = 0.3
# Each status, and how many seconds after its answer to a send Meta posts it.
STATUSES = {"sent": 0.1, "delivered": 0.5, "read": 1.5}
SLOW_SECONDS = 1.0
# A backlog that has not moved for this long is taken for stuck.
STUCK_SECONDS = 60


def texts(count: int) -> list[str]:
    """Worded in 384 ways, more than any of the product's caches holds, and taken in turn."""
    worded = [a + b + c for a in OPENINGS for b in WISHES for c in ENDINGS]
    random.Random(1).shuffle(worded)
    return [worded[index % len(worded)] for index in range(count)]


class Run:
    """Every message comes from a new customer, so none shares a turn with another."""

    def __init__(self, product: Product, meta: FakeMeta) -> None:
        self.product, self.meta = product, meta
        self.answered_at: dict[str, float] = {}
        self.callbacks: list[asyncio.Task[load.Outcome]] = []
        self.url = meta.connect(product)
        meta.is_slow(SEND_SECONDS, accepts=True)

    async def measure(self, rate: int, seconds: int) -> dict[str, float]:
        loop = asyncio.get_running_loop()
        self.meta.meanwhile = lambda sent: loop.call_soon_threadsafe(self._heard, sent)
        senders = [f"55419{80_000_000 + index}" for index in range(rate * seconds)]
        posts = [
            self._post(self.meta.text(text, sender=sender))
            for sender, text in zip(senders, texts(len(senders)), strict=True)
        ]
        used_before = load.processor_seconds(self.product.process.pid)
        start = time.monotonic() + 0.2
        outcomes = await load.at_rate(posts, rate, start)
        await _while_moving(lambda: len(senders) - len(self.answered_at))
        callbacks = await asyncio.gather(*self.callbacks)
        await asyncio.sleep(2)
        used = load.processor_seconds(self.product.process.pid) - used_before
        await _while_moving(lambda: sum(state != "read" for state in self._states()), 1)

        waits = [
            self.answered_at.get(sender, math.inf) - (start + index / rate)
            for index, sender in enumerate(senders)
        ]
        states = Counter(self._states())
        print(f"  Webhooks: {load.describe([*outcomes, *callbacks], SLOW_SECONDS)}")
        print(f"  {len(self.meta.sent)} sends for {len(senders)} messages; replies {dict(states)}")
        if math.inf in waits or states.keys() != {"read"}:
            sys.exit("Some messages were not answered, or some statuses not applied.")
        moments = self.answered_at.values()
        return {
            "answered_a_second": round(len(senders) / (max(moments) - min(moments)), 1),
            "processor_ms_a_message": round(1000 * used / len(senders), 1),
            "median_wait_seconds": round(statistics.median(waits), 1),
            "longest_wait_seconds": round(max(waits), 1),
            **self._searches(),
        }

    def _heard(self, sent: Sent) -> None:
        now = time.monotonic()
        self.answered_at.setdefault(sent.to.removeprefix("+"), now)
        for tick, delay in STATUSES.items():
            post = self._post(self.meta.status(sent.id, tick, to=sent.to))
            self.callbacks.append(asyncio.create_task(load.send(post, now + SEND_SECONDS + delay)))

    def _post(self, hook: Hook) -> load.Post:
        return load.Post(self.url, hook.body, hook.headers)

    def _states(self) -> Iterator[str]:
        after = 0
        while page := self.product.get("gatte/messages/", author="bot", after=after).json[
            "results"
        ]:
            yield from (reply["delivery"]["state"] for reply in page)
            after = page[-1]["id"]

    def _searches(self) -> dict[str, int]:
        """How many searches were in doubt and asked the reranker, and how many went without."""
        gauges = self.product.request("GET", "/metrics", key="benchmark").text.splitlines()
        counted = (line.split('"') for line in gauges if line.startswith("balcao_reranks"))
        return {f"reranker_{outcome}": int(count[1:]) for _name, outcome, count in counted}


async def _while_moving(left: Callable[[], int], every_seconds: float = 0.1) -> None:
    """Wait until nothing is left, or it is stuck."""
    before, moved_at = 0, time.monotonic()
    while (now := left()) and time.monotonic() - moved_at < STUCK_SECONDS:
        if now != before:
            before, moved_at = now, time.monotonic()
        await asyncio.sleep(every_seconds)


def measure(code: Path, models: str, rate: int, seconds: int) -> dict[str, float]:
    with FakeMeta() as meta:
        given = {"BALCAO_META_URL": meta.url, "BALCAO_METRICS_TOKEN": "benchmark"}
        product = Product(BALCAO_MODELS=models, PYTHONPATH=code, running=False, **given)
        product.script = code / "manage.py"
        with product:
            if code != ROOT:
                (product.data / "cache").unlink()
            elif models == "on":
                product.manage("models")
            product.start()
            return asyncio.run(Run(product, meta).measure(rate, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=80, help="messages a second")
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--models", choices=("on", "off"), default="on")
    parser.add_argument("--only", choices=("released", "this"))
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f} before")
    figures = {}
    with tempfile.TemporaryDirectory() as released:
        RELEASES[-1].export(released)
        for name, code in (("released", Path(released)), ("this", ROOT)):
            if arguments.only in (None, name):
                print(f"{name}: {arguments.rate} a second for {arguments.seconds} s")
                figures[name] = measure(code, arguments.models, arguments.rate, arguments.seconds)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
