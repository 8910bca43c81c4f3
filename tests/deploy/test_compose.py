"""The compose file's commands, run without containers."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
import yaml

from balcao.core.jobs.services.broker import Queue
from tests.faults.servers import free_port, is_open
from tests.running import PATIENCE, ROOT, Product, eventually

SERVICES = yaml.safe_load((ROOT / "deploy" / "compose.yaml").read_text())["services"]
COMMANDS = {name: shlex.split(service.get("command", "")) for name, service in SERVICES.items()}
OURS = [name for name, service in SERVICES.items() if service["image"] == "balcao"]
PUBLIC = "desk.example.com"
FROM_THE_PROXY = {"Host": PUBLIC, "X-Forwarded-Proto": "https"}


def test_each_queue_has_a_worker_of_its_own(settings):
    threads = {
        command[command.index("-Q") + 1]: int(command[command.index("-c") + 1])
        for command in COMMANDS.values()
        if "worker" in command
    }
    assert threads == {queue: settings.WORKER_THREADS[queue] for queue in Queue}


def test_no_password_has_a_default_and_only_the_web_port_is_published():
    assert SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"].startswith(
        "${POSTGRES_PASSWORD:?"
    )
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert ports == ["127.0.0.1:8000:8000"]


@pytest.fixture
def broker_url(tmp_path):
    if not (os.environ.get("TEST_DATABASE_URL") and shutil.which("redis-server")):
        pytest.skip("needs TEST_DATABASE_URL, and redis-server on the PATH")
    port = free_port()
    command = [*COMMANDS["redis"], "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: is_open(port))
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()


@pytest.mark.slow
def test_the_services_answer_a_message_and_satisfy_doctor(broker_url, real_models, tmp_path):
    port = free_port()
    with Product(
        running=False,
        CELERY_BROKER_URL=broker_url,
        BALCAO_MODELS="on",
        GRANIAN_HOST="127.0.0.1",
        GRANIAN_PORT=port,
        BALCAO_PUBLIC_URL=f"https://{PUBLIC}",
        BALCAO_METRICS_TOKEN="for-the-scraper",
    ) as product:

        def start(name):
            program, *arguments = COMMANDS[name]
            script = product.python.with_name(program)
            # A checkout runs uninstalled, with manage.py as its `balcao`.
            script = product.script if program == "balcao" else script
            return product.spawn(script, *arguments, log=product.folder / f"{name}.log")

        assert start("prepare").wait(PATIENCE) == 0
        assert "The models are ready" in (product.folder / "prepare.log").read_text()
        assert "no worker serves turns" in product.manage("doctor", check=False).stdout
        running = [start(name) for name in OURS if name != "prepare"]
        product.url, product.key = f"http://127.0.0.1:{port}", product.new_key("bot", "gateway")
        eventually(lambda: is_open(port))
        assert product.get("/healthz").status == 200

        message = {"contact": "someone", "text": "oi"}
        turn = product.request("POST", "gatte/messages/", message, headers=FROM_THE_PROXY)
        assert turn.status == 202
        route = f"turns/{turn.json['id']}/"
        eventually(
            lambda: "STATE_MENU" in product.request("GET", route, headers=FROM_THE_PROXY).text
        )
        eventually(lambda: product.manage("doctor", check=False).returncode == 0)
        metrics = product.get("/metrics", key="for-the-scraper").text
        assert 'turns_recent{assistant="gatte",status="done",engine="local"} 1' in metrics

        loaded = {
            name
            for name, process in zip(OURS[1:], running, strict=True)
            if "ctranslate2" in Path(f"/proc/{process.pid}/maps").read_text()
        }
        assert "turns" in loaded
        assert not loaded & {"deliveries", "beat"}

        product.manage("backup", tmp_path / "backup.zip")
        refused = product.manage("restore", tmp_path / "backup.zip", "--replace", check=False)
        assert "running on this database" in refused.stderr

        for process in running:
            process.send_signal(signal.SIGTERM)
        assert [process.wait(PATIENCE) for process in running] == [0] * len(running)
        assert not [log for log in product.folder.glob("*.log") if "Traceback" in log.read_text()]
