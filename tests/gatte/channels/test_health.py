"""Learning that a channel does not work, and that it works again."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from balcao.core.console import first_steps
from balcao.core.jobs.services import broker
from gatte.channels.rules.causes import Cause
from gatte.channels.services import health
from gatte.models import Channel
from tests.core.api.calling import Caller
from tests.core.console.browsing import url
from tests.fake_whatsapp import Hook


def is_ticked(supervisor):
    return "whatsapp" not in [step.name for step in first_steps.left_for(supervisor)]


def test_a_wrong_secret_shows_until_a_webhook_is_accepted_and_floods_no_writes(
    line, sonia, supervisor
):
    hook = line.fake.text("oi")
    wrong = Hook(hook.body, dict.fromkeys(hook.headers, "wrong"))
    with CaptureQueriesContext(connection) as queries:
        assert {line.post(wrong).status_code for _ in range(20)} == {403}
    assert sum(each["sql"].startswith("UPDATE") for each in queries) == 1
    assert "Webhook refused" in sonia.list(Channel).text
    assert "refused for its secret" in sonia.open(line.channel).press("test").text
    assert "refused for its secret" in sonia.get("/admin/").text
    assert not is_ticked(supervisor)
    line.hear(hook)
    assert (line.error, is_ticked(supervisor)) == ("", True)


def test_saving_tests_the_channel_and_only_one_that_works_ticks_the_step(line, sonia, supervisor):
    wrong = dict(line.fake.settings(token="wrong").items() - line.fake.settings().items())
    page = sonia.open(line.channel).submit(**wrong)
    assert "does not work yet" in page.text
    assert ("Not connected" in page.text, "administrator" in page.text) == (True, False)
    assert not is_ticked(supervisor)
    page.submit(**dict.fromkeys(wrong, line.fake.token))
    assert (line.error, is_ticked(supervisor)) == ("", True)


def test_the_api_saves_a_channel_with_a_wrong_key_and_says_so(evolution, supervisor):
    given = evolution.fake.settings(token="wrong")
    made = Caller(supervisor).post("gatte/channels/", kind="evolution", **given)
    assert (made.status_code, Cause.BAD_TOKEN in made.json()["last_error"]) == (201, True)


def test_an_unlinked_phone_is_on_home_at_once_and_replies_wait_for_it(
    evolution, alerts, sonia, ana
):
    evolution.receive(evolution.fake.connection("connecting"))
    assert not health.failing()
    evolution.receive(evolution.fake.connection("close"))
    assert ["is not connected" in each.get("/admin/").text for each in (sonia, ana)] == [True] * 2
    assert url(Channel, "test", evolution.channel.pk) in sonia.get("/admin/").text
    evolution.say("oi")
    evolution.receive(evolution.fake.connection("open"))
    assert (len(evolution.fake.sent), alerts.count(), list(health.failing())) == (1, 1, [])


def test_a_number_that_drops_in_silence_is_found_within_minutes(line, alerts, monkeypatch):
    woken = []
    monkeypatch.setattr(broker, "wake", lambda *given: woken.append(given[:2]))

    def after_two_minutes():
        line.clock.shift(health.PROBE_EVERY)
        woken.clear()
        health.sweep()
        health.sweep()
        assert woken == [(health.TASK, line.channel.pk)]
        health.probe(line.channel.pk)
        return health.failing().count(), alerts.count()

    health.sweep()
    good, line.fake.state = line.fake.state, "DISCONNECTED"
    assert [after_two_minutes() for _ in range(3)] == [(1, 0), (1, 1), (1, 1)]
    line.fake.state = good
    assert (after_two_minutes(), line.error) == ((0, 1), "")


def test_an_unlicensed_evolution_holds_its_messages_and_says_why(evolution):
    evolution.fake.is_licensed = False
    evolution.say("oi")
    assert health.failing().get().trouble.startswith(Cause.UNLICENSED)
    evolution.fake.is_licensed = True
    evolution.wait(10)
    assert (len(evolution.fake.sent), list(health.failing())) == (1, [])


@pytest.mark.parametrize(
    "message",
    [
        "Error: Connection Closed",
        "Error: Connection was lost",
        "TypeError: Cannot read properties of undefined (reading 'onWhatsApp')",
        {
            "isBoom": True,
            "output": {"statusCode": 428, "payload": {"message": "Connection Closed"}},
        },
    ],
)
def test_a_400_for_a_dropped_connection_is_tried_again(evolution, message):
    evolution.fake.responds(400, {"status": 400, "response": {"message": [message]}}, times=1)
    evolution.say("oi")
    evolution.wait(2)
    assert evolution.state_of(evolution.replies[0]) == "sent"


@pytest.mark.parametrize(
    ("code", "words"),
    [(131037, "display name"), (131045, "registered"), (131062, "phone"), (131064, "category")],
)
def test_metas_newer_errors_are_explained(meta, code, words):
    answer = json.dumps({"error": {"code": code}}).encode()
    assert words in meta.channel.provider.failure(400, answer).cause
