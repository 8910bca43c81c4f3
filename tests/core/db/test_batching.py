import time
from concurrent.futures import ThreadPoolExecutor

from balcao.core.db.batching import Batcher


def test_a_caller_succeeds_exactly_when_its_item_was_written():
    written = []

    def write(items):
        time.sleep(0.002)
        if 13 in items:
            raise OSError("The disk is full")
        written.extend(items)

    batcher = Batcher(write)
    with ThreadPoolExecutor(8) as pool:
        calls = {item: pool.submit(batcher.add, item) for item in range(60)}
    assert sorted(written) == [item for item, call in calls.items() if not call.exception()]
    assert calls[13].exception()
    assert len(written) >= 60 - 8
