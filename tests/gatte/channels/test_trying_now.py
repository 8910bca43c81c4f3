"""A failing channel on the home page."""

from balcao.core.delivery.services import outages
from balcao.core.models import OutboxEntry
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
