"""The servers that the comparison with Rasa starts, and how a client talks to each."""

import json
import os
import shutil
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from unittest import mock
from urllib.parse import urlsplit

from benchmarks import rasa_bot
from tests.faults.servers import free_port, is_open
from tests.running import Product, eventually

MESSAGES = "/api/v1/gatte/messages/"
START_SECONDS = 300


@dataclass(frozen=True)
class Side:
    name: str
    port: int
    # Takes a connection, a contact and a text, and returns the reply.
    say: Callable[[HTTPConnection, str, str], str]
    pids: Sequence[int]

    def megabytes(self) -> float:
        """The resident size of its processes and all their descendants."""
        listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        rows = [tuple(map(int, line.split())) for line in listed.splitlines()]
        tree = set(self.pids)
        while children := {pid for pid, parent, _ in rows if parent in tree} - tree:
            tree |= children
        return sum(kilobytes for pid, _, kilobytes in rows if pid in tree) / 1024


@contextmanager
def rasa() -> Iterator[Side]:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("ANTHROPIC_")}
    model, port = rasa_bot.model(environment), free_port()
    folder = model.parent.parent
    command = [rasa_bot.program(), "run", "--quiet", "-m", model, "-i", "127.0.0.1", "-p", port]
    with _running(command, folder, port, env=environment | rasa_bot.ENVIRONMENT) as pid:
        yield Side("Rasa", port, _say_to_rasa, [pid])


@contextmanager
def embedded() -> Iterator[Side]:
    with _product() as product:
        yield _side("Embedded", product, _say_and_wait)


@contextmanager
def with_models() -> Iterator[Side]:
    with _product(running=False, BALCAO_MODELS="on") as product:
        product.manage("models")
        product.start()
        yield _side("With the models", product, _say_and_wait)


@contextmanager
def through_celery() -> Iterator[Side]:
    with _product() as product:
        yield _side("Through Celery", product, _say_then_wait)


@contextmanager
def on_servers() -> Iterator[Side]:
    """PostgreSQL, Redis, granian, one worker for all queues, and beat."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="balcao-")))
        database, postgres = stack.enter_context(_postgres(folder))
        broker, port = free_port(), free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", broker, "--save", ""]
        redis = stack.enter_context(_running(command, folder, broker))
        product = stack.enter_context(
            _product(database, running=False, CELERY_BROKER_URL=f"redis://127.0.0.1:{broker}/0")
        )
        say = partial(_say_and_wait, product.new_key("gateway", "gateway"))
        web = f"granian --interface wsgi --port {port} --blocking-threads 28"
        lines = (
            f"{web} balcao.wsgi:application",
            "celery -A balcao worker",
            "celery -A balcao beat",
        )
        log = product.folder / "servers.log"
        pids = [product.spawn("-m", *line.split(), log=log).pid for line in lines]
        eventually(lambda: is_open(port))
        yield Side("On servers", port, say, [postgres, redis, *pids])


def has_servers() -> bool:
    return bool(_postgres_folder() and shutil.which("redis-server"))


@contextmanager
def _product(database: str = "", **options: Any) -> Iterator[Product]:
    with ExitStack() as stack:
        with mock.patch.dict(os.environ, TEST_DATABASE_URL=database):
            product = stack.enter_context(Product(**options))
        yield product


def _side(name: str, product: Product, say: Callable[..., str]) -> Side:
    key = product.new_key("gateway", "gateway")
    return Side(name, urlsplit(product.url).port, partial(say, key), [product.process.pid])


def _say_to_rasa(web: HTTPConnection, contact: str, text: str) -> str:
    replies = _post(web, "/webhooks/rest/webhook", {"sender": contact, "message": text}, {})
    return "\n\n".join(reply["text"] for reply in replies)


def _say_and_wait(key: str, web: HTTPConnection, contact: str, text: str, id: str = "") -> str:
    body = {"contact": contact, "text": text, "id": id or uuid.uuid4().hex}
    turn = _post(web, MESSAGES, body, {"Authorization": f"Bearer {key}", "Prefer": "wait=30"})
    return "\n\n".join(reply["text"] for reply in turn["replies"])


def _say_then_wait(key: str, web: HTTPConnection, contact: str, text: str) -> str:
    """Without `Prefer`, a worker takes the turn. A repeat of the message then waits for it."""
    body = {"contact": contact, "text": text, "id": uuid.uuid4().hex}
    _post(web, MESSAGES, body, {"Authorization": f"Bearer {key}"})
    return _say_and_wait(key, web, **body)


def _post(web: HTTPConnection, path: str, body: dict[str, str], headers: dict[str, str]) -> Any:
    web.request(
        "POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"} | headers
    )
    response = web.getresponse()
    answer = response.read()
    if response.status not in (200, 202):
        raise RuntimeError(f"{path} answered {response.status}: {answer!r}")
    return json.loads(answer)


@contextmanager
def _postgres(folder: Path) -> Iterator[tuple[str, int]]:
    """The address and process id of a new server with PostgreSQL's own settings."""
    programs, port = _postgres_folder(), free_port()
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)
    create = [f"{programs}/initdb", "-D", "data", "-U", "balcao", "-A", "trust", "-E", "UTF8"]
    subprocess.run([*create, "--no-sync"], cwd=folder, user=user, check=True, capture_output=True)
    command = [f"{programs}/postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder]
    with _running(command, folder, port, user=user) as pid:
        ready = [f"{programs}/pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        eventually(lambda: subprocess.run(ready).returncode == 0)
        yield f"postgres://balcao@127.0.0.1:{port}/postgres", pid


def _postgres_folder() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian[-1] if debian else None)
    return Path(found).resolve().parent if found else None


@contextmanager
def _running(command: list[Any], folder: Path, port: int, **options: Any) -> Iterator[int]:
    """Start a server, and give its process id once its port is open."""
    log = folder / f"{Path(command[0]).name}.log"
    with log.open("wb") as output:
        # A session of its own, as Balcão has: Linux may share the processors out by session.
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **options,
        )
    try:
        eventually(lambda: process.poll() is not None or is_open(port), seconds=START_SECONDS)
        if process.poll() is not None:
            raise RuntimeError(f"{command[0]} stopped:\n{log.read_text()}")
        yield process.pid
    finally:
        process.terminate()
        process.wait()
