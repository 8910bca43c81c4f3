"""The same code with Redis as its broker: in separate servers, and inside `up`."""

import os
from contextlib import suppress

import kombu
import pytest
from kombu.common import ignore_errors

from balcao.core.jobs.services import broker
from tests.faults.servers import Services, free_port, is_open
from tests.running import Product, eventually

pytestmark = pytest.mark.slow


def test_separate_servers_answer_and_outlive_their_broker(redis):
    with Product(running=False, CELERY_BROKER_URL=redis.url, BALCAO_SWEEP_SECONDS=0.3) as product:
        product.key, port = product.new_key("gateway", "gateway"), free_port()
        Services(product, port)
        eventually(lambda: is_open(port))
        assert product.finished(product.send("before", "oi").json)["state"] == "STATE_MENU"

        redis.kill()
        accepted = [product.send("during", text) for text in ("oi", "4", "Marina Souza")]
        assert [answer.status for answer in accepted] == [202] * 3
        assert product.get(f"turns/{accepted[0].json['id']}/").json["status"] == "pending"
        assert product.say("waiting", "oi")["state"] == "STATE_MENU"

        redis.start()
        assert [product.finished(answer.json)["status"] for answer in accepted] == ["done"] * 3
        assert [each["author"] for each in product.transcript("during")].count("bot") == 3


def test_a_worker_holding_wake_ups_can_drop_a_dead_broker(redis):
    with broker.app.connection_for_read(redis.url, transport="redis") as link:
        held, queue = [], kombu.Queue("turns")
        link.Consumer(queue, on_message=held.append).consume()
        # A worker has more channels, and closing stops at the first one that fails.
        link.Consumer(kombu.Queue("control"), channel=link.channel()).consume()
        link.Producer().publish("wake", routing_key=queue.name)
        link.drain_events()
        with suppress(TimeoutError):
            link.drain_events(timeout=0.01)
        redis.kill()

        # Celery's steps before it reconnects. An error in the second one ends the worker.
        with suppress(Exception):
            link.collect()
        ignore_errors(link, link.close)

        assert len(held) == 1
        assert not link.connected


def test_up_takes_its_turns_from_redis_when_told_to(request):
    url = os.environ.get("TEST_REDIS_URL") or request.getfixturevalue("redis").url
    # With no sweep to fall back on, only the broker can wake the worker.
    with Product(CELERY_BROKER_URL=url, BALCAO_SWEEP_SECONDS=3600) as product:
        turn = product.finished(product.send("someone", "oi").json)

        assert turn["state"] == "STATE_MENU"
        assert product.stop() == 0
        assert "Traceback" not in product.output
