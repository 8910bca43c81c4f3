"""Messages come by webhook while the server is killed, and while its disk is full."""

import resource

import pytest

from tests.fake_meta import FakeMeta
from tests.faults.crowd import TEXTS, Crowd
from tests.faults.servers import Postgres, Services, free_port
from tests.faults.test_chaos import drain, is_ready
from tests.running import Product, eventually

pytestmark = pytest.mark.slow

CUSTOMERS = 15


@pytest.fixture
def meta():
    with FakeMeta() as fake:
        fake.is_slow(0.3, accepts=True)
        yield fake


def during_traffic(crowd, fault):
    before = len(crowd.copies)
    crowd.write(CUSTOMERS)
    eventually(lambda: len(crowd.copies) > before + 3)
    fault()
    drain(lambda: crowd.unanswered)


def assert_each_was_answered(crowd, product):
    assert set(crowd.replies.values()) == {len(TEXTS)}
    for customer in list(crowd.replies)[::7]:
        said = product.transcript(customer)
        assert [each["text"] for each in said if each["author"] == "contact"] == list(TEXTS)


def test_up_survives_a_full_disk_and_kills(meta):
    with (
        Product(BALCAO_META_URL=meta.url, DATABASE_URL="") as product,
        Crowd(product, meta) as crowd,
    ):

        def fill_the_disk():
            """No file of the process can grow, or be written past its first byte."""
            pid, unlimited = product.process.pid, resource.RLIM_INFINITY
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, unlimited))
            eventually(lambda: product.get("/healthz").status == 503)
            refused = crowd.refusals
            crowd.write(2)
            eventually(lambda: crowd.refusals > refused + 20)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
            eventually(lambda: is_ready(product))

        during_traffic(crowd, fill_the_disk)
        assert crowd.sent_twice == 0
        for _ in range(2):
            during_traffic(crowd, product.restart)
        assert_each_was_answered(crowd, product)


def test_separate_servers_survive_kills_and_keep_few_connections(meta, redis):
    quick = {"BALCAO_SWEEP_SECONDS": 1, "BALCAO_LEASE_SECONDS": 5, "BALCAO_DATABASE_CONNECTIONS": 5}
    with Postgres() as postgres:
        given = {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url, **quick}
        with Product(running=False, BALCAO_META_URL=meta.url, **given) as product:
            product.key = product.new_key("boss", "supervisor")
            services = Services(product, free_port())
            eventually(lambda: is_ready(product))

            def count_connections():
                ours = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'balcao'"
                assert postgres.rows(ours)[0][0] <= 2 * 5 + 1

            def restart(stop, start, *names):
                return lambda: (stop(*names), start(*names))

            with Crowd(product, meta) as crowd:
                during_traffic(crowd, count_connections)
                during_traffic(crowd, restart(services.kill, services.start, "web"))
                during_traffic(crowd, restart(lambda: postgres.stop("immediate"), postgres.start))
                during_traffic(crowd, restart(services.kill, services.start, "worker"))
                assert_each_was_answered(crowd, product)
