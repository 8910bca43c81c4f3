import io

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

from balcao.core.models import OutboxEntry
from balcao.core.ops.embedded import lock
from balcao.core.ops.monitoring import doctor, findings, pulse
from gatte.models import Channel
from tests.fake_claude import LOW_CREDIT
from tests.fake_meta import FakeMeta
from tests.faults.servers import free_port
from tests.gatte.chatting import Chat


@pytest.fixture(autouse=True)
def installation(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(doctor, "MIN_FREE_BYTES", 0)


def faults():
    """The lines that report a fault. The command must fail exactly when there is one."""
    output, failed = io.StringIO(), False
    try:
        call_command("doctor", stdout=output)
    except CommandError:
        failed = True
    lines = output.getvalue().splitlines()
    found = [line.removeprefix("FAULT ") for line in lines if line.startswith("FAULT")]
    assert failed == bool(found)
    return found


def subjects():
    return [line.partition(":")[0] for line in faults()]


def test_a_sound_installation_has_no_fault(smtp_server):
    assert faults() == []
    assert smtp_server.messages == []


def test_a_sender_that_no_mail_could_carry_is_a_fault(smtp_server, settings):
    settings.DEFAULT_FROM_EMAIL = '"Loja, Ltda" <loja@example.com>'
    assert faults() == []
    settings.DEFAULT_FROM_EMAIL = "Loja, Ltda <loja@example.com>"
    assert subjects() == ["E-mail"]


def test_each_claude_model_gets_one_tiny_call(fake_claude, settings):
    fake_claude.says({"ok": True})
    fake_claude.fails(401)

    assert faults() == [
        f"Claude: {settings.CLAUDE_MIDDLE_MODEL}: key refused. Check ANTHROPIC_API_KEY. "
        "HTTP 401: invalid x-api-key"
    ]
    assert [(call["model"], call["max_tokens"]) for call in fake_claude.requests] == [
        (settings.CLAUDE_SMALL_MODEL, 32),
        (settings.CLAUDE_MIDDLE_MODEL, 32 + 2048),
    ]


def test_low_credit_is_reported_with_its_cause_and_what_to_do(fake_claude):
    fake_claude.has_no_credit()
    fake_claude.says({"ok": True})
    (found,) = faults()
    assert "no credit. Add credit" in found
    assert LOW_CREDIT in found


def test_it_says_why_reading_is_by_words_alone(settings, tmp_path):
    settings.USE_MODELS, settings.MODELS_DIR = True, tmp_path / "models"
    found = dict(doctor.examine())["Models"]
    assert found.level is findings.Level.NOTE
    assert "by words alone. The models have not been fetched" in found.text


def test_a_missing_migration_is_a_fault():
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    assert faults() == ["Database: migrations to apply: 1. Run `up` or `prepare`."]


def test_a_dead_database_is_one_fault_with_no_password_in_it():
    def fail(*query):
        raise OperationalError("no answer from postgres://balcao:abacaxi@db/balcao")

    with connection.execute_wrapper(fail):
        (found,) = faults()
    assert "DATABASE_URL" in found
    assert "abacaxi" not in found


def test_every_fault_is_reported_in_one_run(smtp_server, settings, time_machine, monkeypatch):
    Chat().post("oi")
    OutboxEntry.objects.create(destination="email", event="test", status="failed")
    settings.EMAIL_PORT = free_port()
    monkeypatch.setattr(doctor, "MIN_FREE_BYTES", float("inf"))
    monkeypatch.setitem(findings.checks, "Broken", lambda: 1 / 0)
    time_machine.move_to(OutboxEntry.objects.get().created_at.timestamp() + 600)

    assert subjects() == ["Data folder", "E-mail", "Backlog", "Deliveries", "Broken"]


def test_a_running_product_must_be_sweeping():
    with lock.data_folder():
        assert subjects() == ["Workers"]
        pulse.record()
        assert subjects() == []


def test_a_channel_is_tried_against_its_provider(settings):
    with FakeMeta() as meta:
        settings.META_URL = meta.url
        Channel.objects.create(kind="meta", settings=meta.settings())
        assert subjects() == []
        Channel.objects.update(settings=meta.settings(token="expired"))
        assert subjects() == ["Channels"]
