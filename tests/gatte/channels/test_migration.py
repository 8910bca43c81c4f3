"""Format 1 kept every provider's settings in the same columns."""

from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from balcao.core.models import WebhookEndpoint
from gatte.channels.evolution.provider import Evolution
from gatte.channels.meta.provider import Meta
from gatte.models import Channel

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

BEFORE = [("gatte", "0004_rating_comment")]
SHARED = {"number": "7", "access_token": "token", "app_secret": "secret"}


def test_each_kind_keeps_its_settings_under_its_own_names():
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    old = executor.migrate(BEFORE).apps.get_model("gatte", "Channel").objects
    try:
        old.create(kind="meta", verify_token="verify", demo_template="lembrete", **SHARED)
        old.create(kind="evolution", base_url="https://zap.example", **SHARED)
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert [channel.provider for channel in Channel.objects.order_by("pk")] == [
        Meta("7", "token", "secret", "verify", demo_template="lembrete"),
        Evolution("https://zap.example", "7", "token", "secret"),
    ]


def stored_bytes():
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        return b"".join(part.read_bytes() for part in database.parent.glob(f"{database.name}*"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT c::text, w::text FROM gatte_channel c, core_webhookendpoint w")
        return repr(cursor.fetchall()).encode()


def test_secrets_go_back_into_the_clear_and_forward_again_leaving_no_copy():
    Channel.objects.create(kind="meta", settings={"access_token": "hush-token"})
    WebhookEndpoint.objects.create(name="CRM", secret="hush-secret")
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        executor.migrate([("gatte", "0005_channel_settings"), ("core", "0009_voice_notes")])
        assert b"hush-token" in stored_bytes()
        assert b"hush-secret" in stored_bytes()
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert b"hush-" not in stored_bytes()
    assert Channel.objects.get().settings == {"access_token": "hush-token"}
    assert WebhookEndpoint.objects.get().secret == "hush-secret"
