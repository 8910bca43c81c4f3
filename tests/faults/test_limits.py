"""Rate limits on a real Redis, which dies or stops answering."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from balcao.core.api import limits
from balcao.core.api.limits import PAUSE_SECONDS, WINDOW_SECONDS, SharedAllowance
from tests.faults.servers import free_port, is_open
from tests.running import Product, eventually


def test_allowances_that_race_share_one_limit_for_each_spender(redis, monkeypatch):
    # On a busy machine, a slow answer must not be taken for a failure.
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 60)
    each = [SharedAllowance("thread", redis.url) for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        waits = list(pool.map(lambda number: each[number % 4].spend(7, 25), range(100)))

    assert waits.count(0) == 25
    assert max(waits) <= WINDOW_SECONDS
    assert each[0].spend(8, 25) == SharedAllowance("key", redis.url).spend(7, 25) == 0
    each[0].refund(7)
    assert [bool(each[1].spend(7, 25)) for _ in range(2)] == [False, True]


def test_a_use_stops_counting_after_the_window_and_redis_forgets_the_idle(redis):
    allowance, server = SharedAllowance("thread", redis.url), Redis.from_url(redis.url)
    assert [bool(allowance.spend(7, 2)) for _ in range(3)] == [False, False, True]
    [key] = server.keys()
    assert 0 < server.ttl(key) <= WINDOW_SECONDS

    server.lset(key, -1, int(server.lindex(key, -1)) - WINDOW_SECONDS * 1000)
    assert [bool(allowance.spend(7, 2)) for _ in range(2)] == [False, True]
    assert server.llen(key) == 2


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_without_redis_a_process_counts_alone_and_asks_again_after_a_pause(redis, fault, caplog):
    now = 1.0
    allowance = SharedAllowance("thread", redis.url, lambda: now)
    allowance.spend(7, 3)
    getattr(redis, fault)()

    assert [bool(allowance.spend(7, 3)) for _ in range(4)] == [False, False, False, True]
    allowance.refund(7)
    assert allowance.spend(7, 3) == 0
    assert caplog.text.count("Redis failed") == 1

    redis.kill()
    redis.start()
    now += PAUSE_SECONDS
    assert allowance.spend(7, 1) == 0
    assert SharedAllowance("thread", redis.url).spend(7, 1) > 0


@pytest.mark.slow
def test_two_web_processes_share_the_limits_and_take_messages_when_redis_dies(redis):
    with Product(
        running=False,
        CELERY_BROKER_URL=redis.url,
        BALCAO_CONTACT_MESSAGES_PER_MINUTE=3,
        BALCAO_KEY_REQUESTS_PER_MINUTE=8,
    ) as product:
        product.manage("prepare")
        product.key = product.new_key("site", "gateway")
        ports = free_port(), free_port()
        for port in ports:
            command = f"-m waitress --listen 127.0.0.1:{port} balcao.wsgi:application"
            product.spawn(*command.split(), log=product.folder / "web.log")
        eventually(lambda: all(map(is_open, ports)))

        def statuses(*contacts):
            for number, contact in enumerate(contacts):
                product.url = f"http://127.0.0.1:{ports[number % 2]}"
                yield product.send(contact, "oi").status

        assert list(statuses(*"aaaaa")) == [202, 202, 202, 429, 429]
        assert list(statuses(*"bcdef")) == [202, 202, 202, 429, 429]
        redis.kill()
        assert list(statuses(*"aaaa")) == [202] * 4
