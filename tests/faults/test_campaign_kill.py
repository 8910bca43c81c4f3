import threading

import pytest

from gatte.campaigns.services.running import IN_FLIGHT
from tests.fake_meta import FakeMeta
from tests.faults.campaigning import Campaigning
from tests.running import PATIENCE, Product

pytestmark = pytest.mark.slow

PEOPLE = 60


def test_a_kill_midway_sends_nobody_a_second_copy():
    def hold_one(sent):
        """Meta takes it and holds its answer, so the kill is sure to cut a send short."""
        heard(sent)
        if sent.kind == "template" and len(run.times) >= PEOPLE // 3 and not held.is_set():
            held.set()
            killed.wait(PATIENCE)

    held, killed = threading.Event(), threading.Event()
    with (
        FakeMeta() as meta,
        Product(BALCAO_META_URL=meta.url) as product,
        Campaigning(product, meta, PEOPLE, pace=900) as run,
    ):
        heard, meta.meanwhile = meta.meanwhile, hold_one
        run.start()
        run.chat()
        assert held.wait(PATIENCE)
        product.kill()
        killed.set()
        product.start()
        counts = run.settled()

    assert set(run.copies.values()) == {1}
    assert not run.copies.keys() & run.opted_out
    assert (counts["skipped"], counts["failed"]) == (len(run.opted_out), 0)
    # Only those that were about to leave as it died can be missing, and it says so.
    assert counts["unconfirmed"] == PEOPLE - len(run.opted_out) - len(run.copies) < IN_FLIGHT + 1
