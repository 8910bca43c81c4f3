"""Secrets at rest, and what happens without their key."""

import io
from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.urls import reverse

from balcao.core.db import encryption, keys
from balcao.core.delivery.services import webhooks
from balcao.core.jobs.services import sweeps
from balcao.core.models import Attachment, Author, OutboxEntry, WebhookEndpoint
from balcao.core.ops.monitoring import doctor
from balcao.core.ops.monitoring.findings import Level
from gatte.channels.services import setup
from gatte.models import Channel

HOUR = 3600
ADVICE = "The encryption key is missing or wrong."


@pytest.fixture(autouse=True)
def key_file(settings, tmp_path):
    settings.ENCRYPTION_KEY_FILE = tmp_path / "encryption_key"
    return settings.ENCRYPTION_KEY_FILE


@contextmanager
def replaced(key_file, text=""):
    kept = key_file.read_text()
    key_file.write_text(text) if text else key_file.unlink()
    # As after a restart: a running process keeps the channels that it has read.
    Channel.objects.update(name=F("name"))
    yield
    key_file.write_text(kept)


def every_row():
    with connection.cursor() as cursor:
        tables = map(connection.ops.quote_name, connection.introspection.table_names(cursor))
        return repr([cursor.execute(f"SELECT * FROM {table}").fetchall() for table in tables])


def rotate():
    call_command("rotate_key", stdout=io.StringIO())


def test_no_row_holds_a_secret_while_work_waits(line, webhook_receiver, key_file):
    endpoint = webhook_receiver.subscribe("message.created")
    line.say("oi")
    line.post(line.fake.text("2"))
    assert line.channel.arrivals.exists()
    assert OutboxEntry.objects.filter(status="pending").exists()

    secrets = (line.fake.token, line.fake.secret, endpoint.secret, *keys.known())
    assert [secret for secret in secrets if secret in every_row()] == []
    assert Channel.objects.get().settings == line.fake.settings()
    assert WebhookEndpoint.objects.get().secret == endpoint.secret
    assert key_file.stat().st_mode & 0o077 == 0


def test_secrets_outlive_a_change_of_the_secret_key(meta, settings):
    settings.SECRET_KEY = "another"
    assert Channel.objects.get().provider.access_token == meta.fake.token


def test_after_a_rotation_the_new_key_alone_opens_them_and_the_old_does_not(meta, key_file):
    secret = WebhookEndpoint.objects.create(name="CRM").secret
    rotate()
    new, old = keys.known()
    with replaced(key_file, old):
        assert len(encryption.unreadable()) == 2
    with replaced(key_file, new):
        assert Channel.objects.get().settings == meta.fake.settings()
        assert WebhookEndpoint.objects.get().secret == secret


def test_the_key_moves_from_the_data_folder_to_the_setting(meta, key_file, settings):
    settings.ENCRYPTION_KEYS = ["k" * 32]
    rotate()
    key_file.unlink()
    meta.say("oi")
    assert meta.state_of(meta.replies[0]) == "sent"
    assert not key_file.exists()


def test_a_rotation_without_the_key_changes_nothing(meta, key_file):
    with replaced(key_file):
        with pytest.raises(CommandError, match=ADVICE):
            rotate()
        assert not key_file.exists()


@pytest.mark.parametrize("wrong", ["", "not the key"])
def test_without_the_key_messages_wait_for_days_and_then_go(line, key_file, wrong):
    line.post(line.fake.text("oi"))
    later = line.fake.text("2")
    with replaced(key_file, wrong):
        assert line.post(later).status_code == 503
        for _ in range(12):
            line.wait(9 * HOUR)
            sweeps.run()
        assert len(line.said_by(Author.CONTACT)) == 1
        assert {line.state_of(reply) for reply in line.replies} == {"pending"}
        assert OutboxEntry.objects.earliest("pk").error.startswith(ADVICE)
    # Meta takes the reply only because the customer has written since.
    line.fake.text("alô?")
    line.wait(60)
    assert {line.state_of(reply) for reply in line.replies} == {"sent"}
    line.hear(later)
    assert len(line.said_by(Author.CONTACT)) == 2


def test_without_the_key_a_customers_file_waits(meta, key_file):
    meta.post(meta.fake.file("document", b"nota", "text/plain", filename="nota.txt"))
    with replaced(key_file):
        for _ in range(6):
            with pytest.raises(encryption.Unreadable):
                meta.wait(HOUR)
            sweeps.run()
    meta.wait(HOUR)
    assert Attachment.objects.get().name == "nota.txt"


def test_without_the_key_a_message_for_a_sibling_number_waits(meta, key_file):
    sibling = setup.save(Channel(kind="meta"), meta.fake.settings(number="222"))
    meta.fake.number = "222"
    meta.post(meta.fake.text("oi"))
    with replaced(key_file):
        for _ in range(8):
            meta.wait(HOUR * 3)
            sweeps.run()
    meta.wait(60)
    assert [each.origin for each in meta.said_by(Author.CONTACT)] == [sibling.label]


def test_without_the_key_an_event_waits(db, clock, webhook_receiver, key_file):
    webhook_receiver.subscribe("lead.saved")
    webhooks.publish("lead.saved", {})
    with replaced(key_file):
        for _ in range(12):
            assert webhook_receiver.received() == []
            sweeps.run()
            clock.shift(9 * HOUR)
    assert len(webhook_receiver.received()) == 1


def test_a_channel_that_was_read_without_the_key_opens_once_it_is_back(meta, key_file):
    with replaced(key_file):
        channel = Channel.objects.get()
        assert encryption.is_sealed(channel.settings)
    assert not encryption.is_sealed(channel.settings)
    assert meta.fake.token.removeprefix(channel.provider.access_token) == ""


def test_doctor_and_the_console_name_the_missing_key(meta, sonia, key_file):
    assert ADVICE not in sonia.get(reverse("admin:index")).text
    with replaced(key_file):
        faults = {about: each.text for about, each in doctor.examine() if each.level is Level.FAULT}
        assert ADVICE in faults["Secrets"]
        assert str(meta.channel) in faults["Secrets"]
        assert ADVICE in sonia.get(reverse("admin:index")).text
        assert ADVICE in sonia.open(meta.channel).text


def test_an_edit_without_the_key_keeps_the_secrets(meta, sonia, key_file):
    secret = WebhookEndpoint.objects.create(name="CRM").secret
    with replaced(key_file):
        sonia.open(meta.channel).submit(name="Vendas")
        WebhookEndpoint.objects.get().save()
    channel = Channel.objects.get()
    assert (channel.name, channel.provider) == ("Vendas", meta.channel.provider)
    assert WebhookEndpoint.objects.get().secret == secret


def test_with_the_key_lost_the_secrets_can_be_entered_again(meta, sonia, key_file):
    key_file.unlink()
    sonia.open(meta.channel).submit(**meta.fake.settings())
    meta.say("oi")
    assert meta.state_of(meta.replies[0]) == "sent"
