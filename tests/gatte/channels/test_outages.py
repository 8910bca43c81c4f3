"""A provider that refuses the token, or takes a send and answers too late."""

import pytest
from django.db import OperationalError

from balcao.core.console import home
from balcao.core.delivery.services import outbox
from balcao.core.models import OutboxEntry
from gatte.channels.services import connections, receipts, sending, setup
from gatte.models import Arrival, Channel


def states():
    return [
        each.state
        for each in receipts.deliveries(
            OutboxEntry.objects.values_list("message", flat=True)
        ).values()
    ]


def test_a_refused_token_holds_the_replies_alerts_once_and_resumes(meta, alerts, agent):
    meta.fake.refuses(190)
    for number in range(4):
        meta.receive(meta.fake.text("1", sender=f"554198799000{number}"))
    for _ in range(12):
        meta.wait(1)
    assert (states(), alerts.count()) == (["pending"] * 4, 1)
    assert len(meta.fake.requests) <= 5
    panel = home.panels(agent)[0]
    assert [(row.text, row.detail.count("4")) for row in panel.rows] == [(str(meta.channel), 1)]

    meta.fake.recovers()
    meta.wait(10)
    assert (states(), len(meta.fake.sent)) == (["sent"] * 4, 4)
    assert not Channel.objects.get().is_held


def test_a_new_token_sends_what_was_held_at_once(line):
    line.configure(**line.fake.settings(token="expired"))
    line.say("oi")
    for _ in range(8):
        line.wait(31)
    setup.save(Channel.objects.get(), line.fake.settings())
    line.work()
    assert states() == ["sent"]


@pytest.fixture
def late(meta, monkeypatch):
    """Meta takes the next send, and answers after we have stopped listening."""
    monkeypatch.setattr(connections, "SECONDS", 0.3)
    meta.fake.is_slow(2, times=1, accepts=True)
    return meta


def test_a_send_with_no_answer_waits_for_its_status_and_is_not_repeated(late):
    late.say("oi")
    late.wait(sending.STATUS_WITHIN.seconds - 5)
    late.receive(late.fake.status(late.fake.sent[0].id, "delivered"))
    assert (states(), len(late.fake.sent)) == (["delivered"], 1)


def test_a_send_with_no_answer_and_no_status_is_tried_again(late):
    late.say("oi")
    late.wait(sending.STATUS_WITHIN.seconds + 1)
    assert (states(), len(late.fake.sent)) == (["sent"], 2)


def test_a_status_that_comes_while_the_send_hangs_ends_it(meta, monkeypatch):
    call = connections.call

    def answer_is_lost(*given, **options):
        call(*given, **options)
        hook = meta.fake.status(meta.fake.sent[-1].id, "sent")
        receipts.apply(meta.channel, *meta.channel.provider.parse(hook.body))
        raise connections.Failed(meta.channel.provider.failure(None), may_have_arrived=True)

    monkeypatch.setattr(connections, "call", answer_is_lost)
    meta.say("oi")
    assert (states(), len(meta.fake.sent)) == (["sent"], 1)


def test_a_send_that_cannot_be_recorded_yet_is_recorded_later_and_not_repeated(line, monkeypatch):
    note_sent, refusals = receipts.note_sent, [OperationalError("database or disk is full")]

    def on_a_full_disk(*given):
        if refusals:
            raise refusals.pop()
        note_sent(*given)

    monkeypatch.setattr(receipts, "note_sent", on_a_full_disk)
    line.say("oi")
    line.wait(120)
    assert (states(), len(line.fake.sent)) == (["sent"], 1)


def test_a_send_that_a_kill_cut_short_resumes_at_the_next_start(line, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(SystemExit):  # noqa: PT012
        patched.setattr(connections, "call", lambda *_, **__: exit())
        line.say("oi")
    line.work()
    assert states() == ["pending"]
    outbox.clear_leases()
    line.work()
    assert states() == ["sent"]


def test_good_news_of_a_send_is_applied_with_no_worker(line):
    line.say("oi")
    for tick in ("read", "delivered"):
        assert line.post(line.fake.status(line.fake.sent[0].id, tick)).status_code == 200
    assert (states(), Arrival.objects.count()) == (["read"], 0)


def test_sends_share_a_connection(line):
    line.say("oi", "1", "2")
    assert (len(line.fake.sent), line.fake.connections) == (3, 1)
