import math
import threading
from operator import attrgetter

import pytest

from balcao.core.embedded.dispatch import HEAD_START_SECONDS, LONGEST_WAIT_SECONDS, Dispatcher
from tests.running import PATIENCE, eventually

IS_WAITED = attrgetter("is_waited")


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Request:
    """Keeps its thread until it is ended."""

    def __init__(self, dispatcher, error=None, *, is_waited=True):
        self.is_waited = is_waited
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


def test_waited_messages_run_in_a_row_on_one_thread(clock):
    dispatcher = Dispatcher(3, IS_WAITED, clock)
    first, second = Request(dispatcher), Request(dispatcher)
    assert (dispatcher.start_due(), second.thread) == (HEAD_START_SECONDS, None)
    first.end()
    second.end()
    assert second.started() is first.started()


def test_a_slow_request_holds_the_next_back_only_for_its_head_start(clock):
    dispatcher = Dispatcher(3, IS_WAITED, clock)
    slow, following = Request(dispatcher), Request(dispatcher)
    clock.now = HEAD_START_SECONDS
    assert dispatcher.start_due() == math.inf
    assert following.started() is not slow.started()


def test_a_burst_of_slow_requests_all_start_after_the_longest_wait(clock):
    dispatcher = Dispatcher(9, IS_WAITED, clock)
    burst = [Request(dispatcher) for _ in range(9)]
    clock.now = LONGEST_WAIT_SECONDS
    dispatcher.start_due()
    assert len({each.started() for each in burst}) == 9


def test_a_request_that_breaks_frees_its_thread_for_one_that_found_none(clock, caplog):
    dispatcher = Dispatcher(1, IS_WAITED, clock)
    broken, following = Request(dispatcher, SystemExit()), Request(dispatcher)
    broken.end()
    assert following.started() is broken.thread
    assert "could not serve" in caplog.text


def test_other_requests_neither_wait_in_line_nor_hold_it_up(clock):
    dispatcher = Dispatcher(4, IS_WAITED, clock)
    page, first, second = Request(dispatcher, is_waited=False), *map(Request, [dispatcher] * 2)
    webhook = Request(dispatcher, is_waited=False)
    assert len({each.started() for each in (page, first, webhook)}) == 3
    assert second.thread is None
