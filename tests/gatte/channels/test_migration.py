"""Format 1 kept every provider's settings in the same columns."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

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
