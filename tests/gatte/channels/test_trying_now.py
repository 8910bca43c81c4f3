"""A failing channel on the home page."""

from balcao.core.delivery.services import outages
from balcao.core.models import OutboxEntry
from gatte.channels.rules.causes import Cause
from gatte.channels.services import health
from gatte.models import Channel
from tests.core.console.browsing import url
from tests.receivers import deliver_due


def test_a_failing_number_is_named_on_home_and_tried_at_once(line, sonia, monkeypatch):
    monkeypatch.setattr(outages.time, "sleep", lambda seconds: deliver_due())
    line.fake.is_down()
    line.say("oi")
    try_now = url(OutboxEntry, "try", line.channel.label)
    home = sonia.get("/admin/").text
    assert (f"{line.channel} (1)" in home, try_now in home) == (True, True)
    assert str(OutboxEntry.objects.get()) == f"Message → {line.channel}"
    line.fake.recovers()
    assert "took a delivery" in sonia.client.post(try_now, follow=True).text
    assert len(line.fake.sent) == 1


def test_a_held_channel_does_not_rest_when_someone_asks(meta, sonia, monkeypatch):
    monkeypatch.setattr(outages.time, "sleep", lambda seconds: deliver_due())
    meta.fake.refuses(190, times=1)
    meta.say("oi")
    try_now = url(OutboxEntry, "try", meta.channel.label)
    assert "took a delivery" in sonia.client.post(try_now, follow=True).text


def test_a_disconnected_number_says_so_until_it_is_linked_again(evolution, sonia, monkeypatch):
    monkeypatch.setattr(outages.time, "sleep", lambda seconds: deliver_due())
    evolution.fake.state = "close"
    evolution.say("oi")
    try_now = url(OutboxEntry, "try", evolution.channel.label)
    home = sonia.get("/admin/").text
    assert ("not connected to WhatsApp" in home, try_now in home) == (True, True)
    assert "is still failing" in sonia.client.post(try_now, follow=True).text
    evolution.fake.state = "open"
    assert "took a delivery" in sonia.client.post(try_now, follow=True).text


def test_an_unlinked_number_with_messages_waiting_is_on_home_once(evolution, sonia):
    evolution.receive(evolution.fake.connection("close"))
    evolution.say("oi")
    home = sonia.get("/admin/").text
    assert [home.count(each) for each in ("is not connected", "1 message waits")] == [1, 1]
    assert url(OutboxEntry, "try", evolution.channel.label) not in home
    evolution.fake.state = "open"
    sonia.client.post(url(Channel, "test", evolution.channel.pk))
    deliver_due()
    assert (len(evolution.fake.sent), "Try now" in sonia.get("/admin/").text) == (1, False)


def test_a_refused_webhook_does_not_hide_why_messages_wait(line, sonia):
    line.fake.is_down()
    line.say("oi")
    health.note_refusal(line.channel, Cause.WRONG_SECRET)
    home = sonia.get("/admin/").text
    assert "refused for its secret" in home
    assert url(OutboxEntry, "try", line.channel.label) in home
