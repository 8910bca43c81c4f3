"""Old deliveries go, and their messages look as they did."""

from datetime import timedelta

import pytest
from django.urls import reverse

from balcao.core.delivery.services import outbox, upkeep
from balcao.core.jobs.services import sweeps
from balcao.core.models import DeliveryAttempt, OutboxEntry
from gatte.channels.services import dispatch
from gatte.models import Receipt
from tests.core.api.calling import Caller

PERSON = "quero falar com um atendente"
KEPT = timedelta(days=90)
HOUR = timedelta(hours=1)


def shown(line, client, agent):
    """Each message's state, in the API and in the inbox."""
    listed = Caller(agent).get("gatte/messages/").json()["results"]
    client.force_login(agent)
    page = client.get(reverse("gatte:escalation", args=[line.escalation.pk]))
    in_api = {each["id"]: each["delivery"]["state"] for each in listed if each["delivery"]}
    assert in_api == {mark.message_id: mark.state for mark in page.context["marks"]}
    return in_api


def test_sent_rows_go_in_time_and_every_message_keeps_its_state(line, client, agent):
    line.say(PERSON)
    for tick in ("delivered", "read"):
        line.reply(agent, tick)
        line.receive(line.fake.status(line.fake.sent[-1].id, tick))
    line.fake.refuses(times=1)
    refused = line.reply(agent, "Olá")
    before = shown(line, client, agent)
    assert set(before.values()) == {"sent", "delivered", "read", "failed"}

    line.clock.shift(KEPT - HOUR)
    upkeep.prune()
    assert OutboxEntry.objects.count() == len(before)
    line.clock.shift(2 * HOUR)
    sweeps.run()

    assert [entry.message for entry in OutboxEntry.objects.all()] == [refused]
    assert (DeliveryAttempt.objects.count(), Receipt.objects.count()) == (1, 0)
    assert shown(line, client, agent) == before


def test_a_refused_message_whose_template_went_does_not_turn_failed(meta, client, agent):
    meta.say(PERSON)
    meta.fake.refuses(times=1)
    message = meta.reply(agent, "Olá")
    message.deliveries.create(
        destination=meta.channel.label, event=dispatch.TEMPLATE, status="sent"
    )
    meta.clock.shift(KEPT + HOUR)
    upkeep.prune()
    assert message.deliveries.get().status == "failed"
    assert shown(meta, client, agent)[message.pk] == "sent"


def test_the_time_counts_from_the_last_attempt(evolution, agent):
    evolution.say(PERSON)
    evolution.fake.refuses(times=1)
    message = evolution.reply(agent, "Olá")
    evolution.clock.shift(KEPT + HOUR)
    outbox.retry(message.deliveries.get())
    evolution.deliver()
    upkeep.prune()
    assert [(entry.message, entry.status) for entry in OutboxEntry.objects.all()] == [
        (message, "sent")
    ]


@pytest.mark.parametrize(("days", "left"), [(0, 5), (10**9, 5), (1, 3)])
def test_a_sweep_that_is_out_of_time_takes_one_batch(db, clock, settings, monkeypatch, days, left):
    settings.KEEP_DELIVERIES_DAYS = days
    monkeypatch.setattr(upkeep, "PRUNE_BATCH", 2)
    monkeypatch.setattr(upkeep, "PRUNE_SECONDS", -1)
    OutboxEntry.objects.bulk_create(OutboxEntry(status="sent") for _ in range(5))
    clock.shift(KEPT)
    upkeep.prune()
    assert OutboxEntry.objects.count() == left
