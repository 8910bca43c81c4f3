"""Customers who write by webhook to a product that may be down. Meta repeats what is refused."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

# Each is answered at once, by one send.
TEXTS = ("menu", "1", "2", "3")
POSTERS = 8


class Crowd:
    def __init__(self, product, meta):
        self._product, self._meta = product, meta
        self._path = meta.connect(product, pause_seconds=0).removeprefix(product.url)
        self._customers, self._statuses = ThreadPoolExecutor(POSTERS), ThreadPoolExecutor(POSTERS)
        self._lock, self._is_over = threading.Lock(), False
        self.messages = self.refusals = 0
        # How often each reply reached Meta, by its tag; and how many replies each customer has.
        self.copies, self.replies = Counter(), Counter()
        meta.meanwhile = self._heard

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._is_over = True
        for pool in (self._customers, self._statuses):
            pool.shutdown(cancel_futures=True)

    def write(self, customers):
        """That many new customers each send TEXTS, in the background."""
        for _ in range(customers):
            self._customers.submit(self._chat, f"55419{80_000_000 + self.messages // len(TEXTS)}")
            self.messages += len(TEXTS)

    @property
    def unanswered(self):
        return self.messages - len(self.copies)

    @property
    def sent_twice(self):
        with self._lock:
            return sum(count > 1 for count in self.copies.values())

    def _chat(self, sender):
        for text in TEXTS:
            self._post(self._meta.text(text, sender=sender))

    def _heard(self, sent):
        with self._lock:
            tag = sent.payload["biz_opaque_callback_data"]
            self.replies[sent.to] += tag not in self.copies
            self.copies[tag] += 1
        if not self._is_over:
            self._statuses.submit(self._post, self._meta.status(sent.id, "sent", to=sent.to))

    def _post(self, hook):
        while not self._is_over:
            try:
                if (
                    self._product.request(
                        "POST", self._path, hook.body, headers=hook.headers
                    ).status
                    == 200
                ):
                    return
            except (OSError, HTTPException):
                pass
            self.refusals += 1
            time.sleep(0.2)
