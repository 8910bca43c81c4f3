import math
import threading

import pytest

from balcao.core.embedded.dispatch import LONGEST_WAIT_SECONDS, Dispatcher
from tests.running import PATIENCE, eventually


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Request:
    """Keeps its thread until it is ended."""

    def __init__(self, dispatcher, error=None):
        self.thread, self._ended, self._error = None, threading.Event(), error
        dispatcher.add_task(self)

    def service(self):
        self.thread = threading.current_thread()
        self._ended.wait(PATIENCE)
        if self._error:
            raise self._error

    def started(self):
        return eventually(lambda: self.thread)

    def end(self):
        self._ended.set()


@pytest.fixture
def clock():
    return Clock()


def test_quick_requests_run_in_a_row_on_one_thread(clock):
    dispatcher = Dispatcher(3, 0.02, clock)
    first, second = Request(dispatcher), Request(dispatcher)
    assert (dispatcher.start_due(), second.thread) == (0.02, None)
    first.end()
    second.end()
    assert second.started() is first.started()


def test_a_slow_request_holds_the_next_back_only_for_its_head_start(clock):
    dispatcher = Dispatcher(3, 0.02, clock)
    slow, following = Request(dispatcher), Request(dispatcher)
    clock.now = 0.02
    assert dispatcher.start_due() == math.inf
    assert following.started() is not slow.started()


def test_a_burst_of_slow_requests_all_start_after_the_longest_wait(clock):
    dispatcher = Dispatcher(9, 0.02, clock)
    burst = [Request(dispatcher) for _ in range(9)]
    clock.now = LONGEST_WAIT_SECONDS
    dispatcher.start_due()
    assert len({each.started() for each in burst}) == 9


def test_a_request_that_breaks_frees_its_thread_for_one_that_found_none(clock, caplog):
    dispatcher = Dispatcher(1, 0, clock)
    broken, following = Request(dispatcher, SystemExit()), Request(dispatcher)
    broken.end()
    assert following.started() is broken.thread
    assert "could not serve" in caplog.text
