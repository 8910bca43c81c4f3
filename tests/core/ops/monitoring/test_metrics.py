from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from balcao.core.jobs.services import sweeps
from balcao.core.models import ClaudeCall, OutboxEntry, Turn
from balcao.core.ops.monitoring import metrics
from tests.core.api.calling import Caller
from tests.gatte.chatting import Chat


@pytest.fixture
def scrape(db, client, settings):
    settings.METRICS_TOKEN = "token"

    def scrape():
        text = client.get("/metrics", headers={"Authorization": "Bearer token"}).text
        return {
            (sample.name.removeprefix("balcao_"), *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }

    return scrape


@pytest.mark.parametrize(("token", "sent"), [("", ""), ("", "Bearer "), ("a", "Bearer é")])
def test_metrics_need_their_token(token, sent, client, settings):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 401


def test_an_api_key_is_not_the_token(scrape, admin_user):
    assert Caller(admin_user).client.get("/metrics").status_code == 401


def test_the_backlog_becomes_turn_time(scrape, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    chat = Chat()
    chat.post("oi")
    time_machine.shift(40)
    assert scrape()["turns_pending", "gatte"] == 1
    assert scrape()["turns_oldest_seconds", "gatte"] == pytest.approx(40)

    chat.work()
    assert scrape()["turns_pending", "gatte"] == 0
    assert scrape()["turn_seconds", "gatte", "0.5"] == pytest.approx(40)

    time_machine.shift(metrics.WINDOW + timedelta(seconds=1))
    assert Turn.objects.exists()
    assert ("turn_seconds", "gatte", "0.5") not in scrape()


def test_deliveries_are_counted_by_kind(scrape):
    for destination, status in (
        ("webhook:1", "pending"),
        ("webhook:2", "pending"),
        ("email", "failed"),
    ):
        entry = OutboxEntry.objects.create(destination=destination, event="test", status=status)
    entry.log.create(error="refused", milliseconds=1)

    found = scrape()
    assert (found["deliveries_pending", "webhook"], found["deliveries_pending", "email"]) == (2, 0)
    assert (found["deliveries_failed", "webhook"], found["deliveries_failed", "email"]) == (0, 1)
    assert found["delivery_attempts_recent", "email", "error"] == 1


def test_a_scrape_reads_only_the_latest_rows(scrape, monkeypatch):
    monkeypatch.setattr(metrics, "MAX_ROWS", 20)
    model = 'a "quoted\\" name'
    ClaudeCall.objects.bulk_create(
        ClaudeCall(model=model, outcome="ok", milliseconds=1000 * second, input_tokens=2)
        for second in range(1, 31)
    )

    found = scrape()
    assert found["claude_calls_recent", model, "ok"] == 20
    assert [found["claude_seconds", model, each] for each in ("0.5", "0.95")] == [20, 29]
    assert found["claude_tokens_today",] == 60


def test_the_sweep_is_infinitely_late_until_it_runs(scrape, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert scrape()["sweep_age_seconds",] == float("inf")
    sweeps.run()
    assert scrape()["sweep_age_seconds",] < float("inf")
