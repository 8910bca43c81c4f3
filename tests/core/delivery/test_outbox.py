from datetime import timedelta

import pytest
from django.utils import timezone

from balcao.core.delivery.services import outbox
from balcao.core.errors import Conflict
from balcao.core.jobs.services import broker, retries
from balcao.core.models import OutboxEntry, Thread


class Receiver:
    def __init__(self):
        self.attempts, self.received, self.error = [], [], None

    def __call__(self, entry):
        self.attempts.append(entry.key)
        if self.error:
            raise self.error
        self.received.append(entry.event)


@pytest.fixture
def wait(db, monkeypatch, time_machine):
    """Lets time pass and the sweep run, with each wake-up delivered at once."""
    monkeypatch.setattr(broker, "wake", lambda task, entry_id, queue: outbox.deliver(entry_id))

    def wait(delay):
        time_machine.move_to(timezone.now() + delay)
        outbox.sweep()

    return wait


@pytest.fixture
def crm(register, wait):
    register(outbox.Sender("crm", Receiver()), outbox.Sender("phone", Receiver()))
    return outbox.sender_for("crm").send


@pytest.fixture
def send(db):
    thread = Thread.objects.create(assistant="echo")
    return lambda destination, event: outbox.queue(destination, event, {}, thread_id=thread.pk)


def test_a_dead_destination_keeps_its_order_and_key_and_holds_up_no_other(crm, send, wait):
    crm.error = OSError("refused")
    first, _ = send("crm", "first"), send("crm", "second")
    send("phone", "reply")
    assert outbox.sender_for("phone").send.received == ["reply"]
    crm.error = None
    wait(timedelta(seconds=5))
    assert crm.received == []
    wait(timedelta(seconds=6))
    assert crm.received == ["first", "second"]
    assert crm.attempts[:2] == [first.key] * 2


def test_an_entry_that_finally_fails_stops_blocking_and_can_be_retried(crm, send, wait):
    crm.error = OSError("refused")
    entry = send("crm", "first")
    for seconds in retries.DELIVERY.waits:
        wait(timedelta(seconds=seconds + 1))
    entry.refresh_from_db()
    assert (entry.status, entry.error) == ("failed", "refused")
    crm.error = None
    send("crm", "second")
    outbox.retry(entry)
    assert crm.received == ["second", "first"]
    with pytest.raises(Conflict):
        outbox.retry(entry)


def test_a_final_refusal_is_not_tried_again(crm, send, wait):
    crm.error = outbox.Undeliverable("no such number")
    send("crm", "first")
    wait(timedelta(days=1))
    assert (len(crm.attempts), OutboxEntry.objects.get().status) == (1, "failed")


def test_an_entry_whose_worker_died_is_sent_again(crm, send, wait):
    crm.error = SystemExit()
    with pytest.raises(SystemExit):
        send("crm", "first")
    crm.error = None
    wait(outbox.SEND_WITHIN * 2)
    assert crm.received == ["first"]


def test_an_entry_waits_until_its_destination_has_a_sender(register, crm, send, wait):
    send("fax", "alert")
    wait(timedelta(days=1))
    register(outbox.Sender("fax", fax := Receiver()))
    wait(timedelta(seconds=1))
    assert fax.received == ["alert"]
