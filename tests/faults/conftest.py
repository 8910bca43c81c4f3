import threading

import pytest

from tests.fake_claude import FakeClaude, data_of, orders
from tests.faults.servers import Redis
from tests.running import PATIENCE


class SlowClaude(FakeClaude):
    """Holds every call until it is let go, which keeps a turn in the middle of deciding."""

    def __init__(self):
        super().__init__()
        self._free = threading.Event()
        self.meanwhile = lambda request: self._free.wait(PATIENCE)

    def hold(self):
        self.requests.clear()
        self._free.clear()
        # Good answers, as failures would make the product stop calling.
        for _ in range(20):
            self.says(self._reading)

    @staticmethod
    def _reading(request):
        if data_of(request).get("flow"):
            return orders(("fill", "description", data_of(request)["message"]))
        return orders(("start", "ticket"))

    def let_go(self):
        self._free.set()


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def slow_claude():
    with SlowClaude() as server:
        yield server
        server.let_go()
