import json
from dataclasses import replace
from pathlib import Path

import pytest

from balcao.core.models import Author, Message
from gatte.channels.services import arrivals, receipts, receiving
from gatte.channels.views import MAX_BODY_BYTES
from gatte.models import Arrival, Receipt

SAMPLES = Path(__file__).resolve().parents[4] / "shared" / "data" / "whatsapp"


def test_a_wrong_or_missing_signature_stores_nothing(line):
    hook = line.fake.text("oi")
    for headers in ({}, dict.fromkeys(hook.headers, "sha256=00"), dict.fromkeys(hook.headers, "é")):
        assert line.post(replace(hook, headers=headers)).status_code == 403
    assert not Arrival.objects.exists()


def test_a_malformed_or_oversized_body_is_refused(line):
    for body in (b"", b"{", b"[]", b"\xff\xfe", b"[" * 100_000):
        assert line.post(line.fake.hook(body)).status_code == 400
    assert line.post(line.fake.hook(b"{}" + b" " * MAX_BODY_BYTES)).status_code == 413
    assert not Arrival.objects.exists()


def test_a_channel_that_is_off_takes_nothing(line):
    line.configure(is_active=False)
    assert line.post(line.fake.text("oi")).status_code == 404


def test_the_handshake_needs_the_verify_token(meta, client):
    query = {"hub.mode": "subscribe", "hub.challenge": "<b>7", "hub.verify_token": "wrong"}
    assert client.get(meta.url, query).status_code == 403
    answer = client.get(f"{meta.url}/", query | {"hub.verify_token": meta.fake.verify_token})
    assert (answer.content, answer["Content-Type"]) == (b"<b>7", "text/plain; charset=utf-8")


def test_three_megabytes_with_a_thousand_updates_are_stored_whole(meta):
    batch = meta.fake.batch(*(meta.fake.text(f"{n} " + "x" * 2800) for n in range(1000)))
    assert len(batch.body) > 3 * 1024 * 1024
    assert meta.post(batch).status_code == 200
    assert len(meta.channel.provider.parse(Arrival.objects.get().body)) == 1000


def test_a_batch_that_takes_many_transactions_is_handled_in_order(line, monkeypatch):
    monkeypatch.setattr(arrivals, "TRANSACTION_SECONDS", 0)
    texts = [f"linha {n}" for n in range(5)]
    line.receive(line.fake.batch(*map(line.fake.text, texts[:4])), line.fake.text(texts[4]))
    assert [message.text for message in line.said_by(Author.CONTACT)] == texts
    assert not Arrival.objects.exists()


def test_evolutions_key_is_not_stored(evolution):
    evolution.post(evolution.fake.text("oi"))
    assert evolution.fake.token not in Arrival.objects.get().body


def test_an_unknown_id_or_type_first_in_a_batch_stops_nothing(line):
    fake = line.fake
    line.receive(fake.batch(fake.message("hologram", {}, sender="5511988887777"), fake.text("9")))
    ours = fake.sent[-1]
    line.receive(fake.batch(fake.status("nobody", "read"), fake.status(ours.id, "read")))
    assert Receipt.objects.get(provider_id=ours.id).tick == "read"
    line.clock.shift(receipts.UNCLAIMED_FOR)
    receipts.sweep()
    assert not Receipt.objects.filter(provider_id="nobody").exists()


def test_an_update_that_fails_is_kept_for_a_retry_and_holds_up_no_other(line, monkeypatch):
    apply = receiving.apply

    def fragile(channel, event):
        if event.content.text == "segredo":
            raise RuntimeError(event.content.text)
        apply(channel, event)

    with monkeypatch.context() as patch:
        patch.setattr(receiving, "apply", fragile)
        line.receive(line.fake.batch(line.fake.text("segredo"), line.fake.text("oi")))
    assert [message.text for message in line.said_by(Author.CONTACT)] == ["oi"]
    assert "RuntimeError" in arrivals.failed(line.channel).get().error == line.error
    assert "segredo" not in line.error
    assert arrivals.retry(line.channel) == 1
    line.work()
    assert [message.text for message in line.said_by(Author.CONTACT)] == ["oi", "segredo"]
    assert not Arrival.objects.exists()


def test_an_update_for_another_number_is_not_answered_from_this_one(line):
    line.configure(**line.fake.settings(number="42"))
    line.say("oi")
    assert not Message.objects.exists()
    assert line.fake.number in line.error


@pytest.mark.django_db(transaction=True)
def test_the_sweep_recovers_a_body_whose_wake_up_was_lost(meta, eager_tasks):
    Arrival.objects.create(channel=meta.channel, body=meta.fake.text("4").body.decode())
    arrivals.sweep()
    assert "nome" in meta.fake.texts[-1]


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="Needs the samples of Meta's webhooks")
def test_every_sample_body_is_accepted_and_handled(meta):
    for path in sorted(SAMPLES.glob("*.json")):
        for body in json.loads(path.read_text()).values():
            value = body["entry"][0]["changes"][0]["value"]
            meta.configure(phone_number_id=value["metadata"]["phone_number_id"])
            assert meta.post(meta.fake.hook(body)).status_code == 200
            arrivals.handle(meta.channel.pk)
    assert not Arrival.objects.exists()
    assert meta.said_by(Author.CONTACT)
