"""The same code with Redis as its broker: in separate servers, and inside `up`."""

import os
import shutil
import socket
import subprocess

import pytest

from tests.running import Product, eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    """A server that a test may kill. It keeps nothing."""

    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        self._process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
        )
        eventually(lambda: is_open(self._port))

    def kill(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server on the PATH")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.kill()


def run_servers(product):
    """granian, a worker and beat, as docs/operating.md starts them."""
    port, log = free_port(), product.folder / "servers.log"
    product.key = product.new_key("gateway", "gateway")
    product.url = f"http://127.0.0.1:{port}"
    web = f"granian --interface wsgi --port {port} --blocking-threads 28 balcao.wsgi:application"
    for command in (web, "celery -A balcao worker", "celery -A balcao beat"):
        product.spawn("-m", *command.split(), log=log)
    eventually(lambda: is_open(port))


def test_separate_servers_answer_and_outlive_their_broker(redis):
    with Product(running=False, CELERY_BROKER_URL=redis.url, BALCAO_SWEEP_SECONDS=0.3) as product:
        run_servers(product)
        assert product.finished(product.send("before", "oi").json)["state"] == "STATE_MENU"

        redis.kill()
        accepted = [product.send("during", text) for text in ("oi", "4", "Marina Souza")]
        assert [answer.status for answer in accepted] == [202] * 3
        assert product.get(f"turns/{accepted[0].json['id']}/").json["status"] == "pending"
        assert product.say("waiting", "oi")["state"] == "STATE_MENU"

        redis.start()
        assert [product.finished(answer.json)["status"] for answer in accepted] == ["done"] * 3
        assert [each["author"] for each in product.transcript("during")].count("bot") == 3


def test_up_takes_its_turns_from_redis_when_told_to(request):
    broker = os.environ.get("TEST_REDIS_URL") or request.getfixturevalue("redis").url
    # With no sweep to fall back on, only the broker can wake the worker.
    with Product(CELERY_BROKER_URL=broker, BALCAO_SWEEP_SECONDS=3600) as product:
        turn = product.finished(product.send("someone", "oi").json)

        assert turn["state"] == "STATE_MENU"
        assert product.stop() == 0
        assert "Traceback" not in product.output
