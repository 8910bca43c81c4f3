import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from balcao.core import confined
from balcao.core.tables.values import MEGABYTE, Unreadable
from tests.core import mishaps

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux only")


@pytest.fixture(scope="module")
def pool():
    made = confined.Pool(size=1, memory_bytes=300 * MEGABYTE, seconds=3600)
    yield made
    made.close()


def is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def test_one_child_takes_call_after_call_and_survives_a_refusal(pool):
    child = pool.run(mishaps.process_id)
    with pytest.raises(Unreadable, match="Não dá"):
        pool.run(mishaps.refuse)
    assert pool.run(mishaps.chatter, b"\xff\x00\n") == b"\xff\x00\n"
    assert pool.run(mishaps.process_id) == child != os.getpid()
    assert "django" not in pool.run(mishaps.loaded)


def test_calls_past_the_size_wait_for_a_child(pool):
    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(pool.run, [mishaps.process_id] * 12))) == 1


def test_a_child_that_aborts_is_a_refusal_and_the_next_call_works(pool):
    with pytest.raises(Unreadable, match="pesado demais"):
        pool.run(mishaps.abort)
    assert pool.run(mishaps.repeat, "a", 2) == ["a", "a"]


@on_linux
def test_memory_is_capped_and_a_child_that_has_grown_is_not_used_again(pool):
    assert not is_running(pool.run(mishaps.hoard, 120))
    with pytest.raises(Unreadable, match="pesado demais"):
        pool.run(mishaps.hoard_and_hang, 400)
    with pytest.raises(Unreadable, match="pesado demais"):
        pool.run(mishaps.hoard, 2000)


def test_memory_that_is_only_reserved_does_not_count(pool):
    assert pool.run(mishaps.reserve, 600) == 600


def test_time_is_capped(pool, monkeypatch):
    monkeypatch.setattr(pool, "seconds", 0.05)
    with pytest.raises(Unreadable, match="pesado demais"):
        pool.run(mishaps.hang)


def test_an_answer_is_measured_with_its_repetitions(pool, monkeypatch):
    monkeypatch.setattr(confined, "MAX_ANSWER_BYTES", MEGABYTE)
    with pytest.raises(Unreadable, match="pesado demais"):
        pool.run(mishaps.repeat, "a" * 2000, 1000)


def test_a_fault_of_ours_is_not_blamed_on_the_file(pool):
    with pytest.raises(confined.Crashed, match="ZeroDivisionError"):
        pool.run(mishaps.divide_by_zero)


def test_progress_is_repeated_while_the_child_is_silent_and_can_stop_it(pool, monkeypatch):
    monkeypatch.setattr(confined, "HEARTBEAT_SECONDS", 0.01)
    child, shares = pool.run(mishaps.process_id), []

    def progress(share):
        shares.append(share)
        if shares.count(0.5) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        pool.run(mishaps.hang, progress=progress)
    assert not is_running(child)


def test_a_child_that_was_killed_while_idle_is_replaced(pool):
    child = pool.run(mishaps.process_id)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    assert pool.run(mishaps.process_id) != child


def test_an_idle_child_ends(pool, monkeypatch):
    monkeypatch.setattr(confined, "LINGER_SECONDS", 0)
    before = set(threading.enumerate())
    child = pool.run(mishaps.process_id)
    for timer in set(threading.enumerate()) - before:
        timer.join(60)
    assert not is_running(child)
