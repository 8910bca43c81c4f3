"""The pipeline's guarantees, shown with an assistant that only echoes."""

import time
import uuid
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from balcao.core.errors import Conflict
from balcao.core.jobs.services import broker, retries
from balcao.core.models import Author, Message, Thread, Turn
from balcao.core.turns.services import intake, threads, turns
from balcao.core.turns.services.assistants import Assistant, Outcome, Placement
from balcao.core.turns.services.messages import Draft
from tests.threads import at_once

HERE = Placement(uuid.UUID(int=1), "talking")


class Echo(Assistant):
    name = "echo"

    def __init__(self):
        self.decided = []
        self.while_deciding = lambda incoming: None

    def place(self, incoming):
        return HERE

    def decide(self, incoming):
        self.decided.append(incoming.text)
        self.while_deciding(incoming)
        return incoming.text

    def commit(self, incoming, decision):
        if decision == "poison":
            raise RuntimeError(decision)
        return Outcome(HERE, f"re: {decision}")

    def apologise(self, incoming):
        return Outcome(HERE, "sorry")

    def may_read(self, user, thread):
        return True


@pytest.fixture
def echo(monkeypatch, register):
    monkeypatch.setattr(Echo, "__abstractmethods__", frozenset())
    assistant = Echo()
    register(assistant)
    return assistant


@pytest.fixture
def thread(db, echo):
    return Thread.objects.create(assistant="echo").pk


def replies():
    return [message.text for message in Message.objects.filter(author=Author.BOT).order_by("pk")]


def test_a_message_is_stored_before_it_is_decided(thread, echo):
    turn = intake.post(thread, Draft("a\x00b\ud800"))
    assert (turn.status, turn.messages.get().text, echo.decided) == ("pending", "ab", [])


@pytest.mark.parametrize("wait", [0, 0.01])
def test_an_id_is_stored_once_and_cannot_be_reused(thread, wait):
    first = intake.post(thread, Draft("a", external_id="1"), wait=wait)
    assert intake.post(thread, Draft("a", external_id="1"), wait=wait) == first
    with pytest.raises(Conflict):
        intake.post(thread, Draft("b", external_id="1"), wait=wait)


def test_a_waiting_caller_is_answered_without_a_worker(thread):
    assert intake.post(thread, Draft("a"), wait=1).status == "done"
    assert replies() == ["re: a"]


def test_a_waiting_caller_never_overtakes_a_pending_turn(thread):
    intake.post(thread, Draft("a"))
    assert intake.post(thread, Draft("b"), wait=0.01).status == "pending"
    turns.take(thread)
    assert replies() == ["re: a", "re: b"]


@pytest.mark.django_db(transaction=True)
def test_many_workers_answer_each_turn_once_and_in_order(thread, echo):
    for number in range(10):
        intake.post(thread, Draft(str(number)))
    at_once([lambda: turns.take(thread)] * 4)
    assert replies() == [f"re: {number}" for number in range(10)]
    assert len(echo.decided) == 10


def test_a_change_while_deciding_means_deciding_again_but_a_new_message_does_not(thread, echo):
    meanwhile = [lambda: threads.outdate(thread), lambda: intake.post(thread, Draft("b"))]
    echo.while_deciding = lambda incoming: meanwhile and meanwhile.pop(0)()
    turn = intake.post(thread, Draft("a"))
    turns.take(thread)
    turn.refresh_from_db()
    assert (echo.decided, turn.attempts, replies()) == (["a", "a", "b"], 1, ["re: a", "re: b"])


def test_a_worker_that_lost_its_lease_commits_nothing(thread, echo):
    echo.while_deciding = lambda incoming: Thread.objects.update(lease_token=uuid.uuid4())
    intake.post(thread, Draft("a"))
    turns.take(thread)
    assert replies() == []


@pytest.mark.django_db(transaction=True)
def test_the_lease_is_renewed_while_deciding(thread, echo, settings):
    settings.LEASE_SECONDS = 0.3
    ends = []

    def watch(incoming):
        deadline = time.monotonic() + 10
        while len(set(ends)) < 2 and time.monotonic() < deadline:
            ends.append(Thread.objects.get().leased_until)
            time.sleep(0.02)

    echo.while_deciding = watch
    intake.post(thread, Draft("a"))
    turns.take(thread)
    assert ends[-1] > ends[0]


def test_a_turn_that_fails_three_times_gets_an_apology_and_the_next_goes_on(thread, echo):
    failing = intake.post(thread, Draft("poison"), wait=0.01)
    intake.post(thread, Draft("b"))
    turns.take(thread)
    failing.refresh_from_db()
    assert (failing.status, failing.attempts) == (Turn.Status.FAILED, 3)
    assert replies() == ["sorry", "re: b"]


@pytest.mark.parametrize("outage", [OperationalError, SystemExit], ids=["database", "worker"])
@pytest.mark.parametrize(
    ("times", "reply"),
    [(retries.THROUGH_OUTAGES.attempts - 1, "re: a"), (retries.THROUGH_OUTAGES.attempts, "sorry")],
)
def test_outages_are_not_failures_until_the_message_seems_to_cause_them(
    thread, echo, outage, times, reply
):
    def interrupt(incoming):
        if len(echo.decided) <= times:
            raise outage

    echo.while_deciding = interrupt
    intake.post(thread, Draft("a"))
    for _ in range(times + 1):
        with suppress(SystemExit):
            turns.take(thread)
        threads.clear_leases()
    assert replies() == [reply]


def test_even_a_broken_apology_does_not_block_the_thread(thread, echo):
    echo.apologise = None
    intake.post(thread, Draft("poison"))
    turns.take(thread)
    assert replies() == [turns.LAST_RESORT]


def test_the_sweep_requeues_a_dead_workers_turn_once_its_lease_ends(
    thread, time_machine, monkeypatch
):
    intake.post(thread, Draft("a"))
    monkeypatch.setattr(broker, "wake", lambda task, thread_id, queue: turns.take(thread_id))
    Thread.objects.update(
        lease_token=uuid.uuid4(), leased_until=timezone.now() + timedelta(seconds=15)
    )
    for expected in ([], ["re: a"]):
        time_machine.move_to(timezone.now() + timedelta(seconds=10))
        turns.sweep()
        assert replies() == expected
