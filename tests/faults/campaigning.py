"""A campaign on a running product, whose server is killed midway while other customers chat."""

import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from tests.running import eventually

OPTED_OUT_EVERY = 20


class Campaigning:
    def __init__(self, product, meta, people, pace):
        self.product, self.meta = product, meta
        channel = product.post(
            "gatte/channels/", {"kind": "meta", "pause_seconds": 0, **meta.settings()}
        ).json
        self._path = channel["webhook_url"].removeprefix(product.url)
        self.phones = [f"55419{70_000_000 + number}" for number in range(people)]
        self.opted_out = self.phones[::OPTED_OUT_EVERY]
        # When each of the campaign's messages reached Meta, and each reply by its customer.
        self.times, self._replies, self._customers = [], {}, iter(range(80_000_000, 90_000_000))
        self._statuses, self._is_over = ThreadPoolExecutor(4), False
        meta.meanwhile = self._heard
        stops = [
            {"wa_id": it, "category": "marketing_messages", "value": "stop"}
            for it in self.opted_out
        ]
        self._post(meta.change("user_preferences", user_preferences=stops))
        eventually(
            lambda: product.get("gatte/contacts/", contact=self.opted_out[-1]).json["results"]
        )
        asked = {"name": "Aviso", "channel": channel["id"], "template": {"name": "retomar"}}
        asked |= {"audience": {"contacts": self.phones}, "pace": pace, "opening_hours_only": False}
        self._route = f"gatte/campaigns/{product.post('gatte/campaigns/', asked).json['id']}/"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._is_over = True
        self._statuses.shutdown(cancel_futures=True)

    def start(self):
        assert self.product.post(f"{self._route}transitions/", {"name": "start"}).status == 200

    def chat(self):
        """A new customer writes. Returns the seconds until the reply reaches Meta."""
        sender = f"55419{next(self._customers)}"
        answered = self._replies[sender] = threading.Event()
        began = time.monotonic()
        self._post(self.meta.text("menu", sender=sender))
        assert answered.wait(120)
        return time.monotonic() - began

    @property
    def shown(self):
        return self.product.get(self._route).json

    @property
    def copies(self):
        return Counter(each.to[-13:] for each in self.meta.sent if each.kind == "template")

    def settled(self):
        """The counts, once it is done and Meta's statuses have all been taken."""
        eventually(lambda: self.shown["state"] == "done")
        eventually(lambda: self.shown["counts"]["delivered"] == len(self.copies))
        return self.shown["counts"]

    def most_within(self, seconds):
        return max(sum(at <= it < at + seconds for it in self.times) for at in self.times)

    @property
    def median_gap(self):
        return statistics.median(b - a for a, b in zip(self.times, self.times[1:], strict=False))

    def _heard(self, sent):
        if sent.kind != "template":
            self._replies[sent.to].set()
        elif not self._is_over:
            self.times.append(time.monotonic())
            self._statuses.submit(self._post, self.meta.status(sent.id, "delivered", to=sent.to))

    def _post(self, hook):
        """Meta repeats what is refused."""
        while not self._is_over:
            with suppress(OSError, HTTPException):
                if (
                    self.product.request("POST", self._path, hook.body, headers=hook.headers).status
                    == 200
                ):
                    return
            time.sleep(0.2)
