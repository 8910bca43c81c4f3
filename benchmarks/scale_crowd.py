"""Many conversations at once, against a stand-in Claude that takes its time."""

import signal
import statistics
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from subprocess import Popen
from typing import Any
from urllib.parse import urlsplit

from benchmarks.scale_history import Installation
from tests.fake_claude import FakeClaude, orders
from tests.faults.servers import is_open
from tests.running import eventually

CLAUDE_SECONDS = 2
CROWD = 200
SENDERS = 20
# Half a minute's work for the four threads that generate.
SLOW_TURNS = 60
SAMPLES = 5
LONGEST_WAIT_SECONDS = 300
# Only Claude can read it, and its reply then needs no second call.
QUESTION = "apareceu uma coisa estranha aqui ontem"
INBOX = "/console/gatte/inbox/"
# For each queue, an assistant that uses it, and the field that names who is writing.
SERVED = {"turns": ("gatte", "contact"), "generation": ("consultor", "conversation_id")}

_PENDING = "SELECT count(*) FROM core_turn WHERE status = 'pending'"
_ANSWERED = """
    SELECT count(*), count(*) FILTER (WHERE engine = 'claude'),
           extract(epoch FROM max(finished_at) - %s)::float
    FROM core_turn turn WHERE public_id = ANY(%s::uuid[]) AND status = 'done'
    AND (SELECT count(*) FROM core_message WHERE turn_id = turn.id AND author = 'bot') = 1
"""


class SlowClaude(FakeClaude):
    def __init__(self) -> None:
        super().__init__()
        self.socket.listen(CROWD)

    def _answer(self, request: dict[str, Any]) -> Any:
        self.says(_reply, after=CLAUDE_SECONDS)
        return super()._answer(request)


def measure(site: Installation, broker: str) -> dict[str, float]:
    """Print each figure as it is found, and return them."""
    with SlowClaude() as claude:
        _start_servers(site, broker, claude.url)
        first = _start_worker(site, "turns", 32)
        _start_worker(site, "generation", 4)
        site.page(INBOX)
        _report("Inbox, idle", [site.seconds_to_open(INBOX) for _ in range(SAMPLES)])
        alone = _report("Support reply, idle", _support_replies(site))

        _send(site, "generation", SLOW_TURNS)
        behind = _report("Support reply, behind slow generation", _support_replies(site))
        print(f"Slow turns still waiting then: {site.row(_PENDING)[0]} of {SLOW_TURNS}")
        _report("Inbox, meanwhile", _inbox_until_done(site))

        answered, one = _crowd(site, [first])
        # Or the first would take the turns that warm the second up.
        with _paused([first]):
            second = _start_worker(site, "turns", 32)
        answered_by_two, two = _crowd(site, [first, second])
    return {
        "unanswered": 2 * CROWD - answered - answered_by_two,
        "support_ratio": behind / alone,
        "second_worker_ratio": two / one,
    }


def _start_servers(site: Installation, broker: str, claude: str) -> None:
    """Replace `up` with granian, on its port, and the sweeps."""
    product, port = site.product, urlsplit(site.product.url).port
    product.stop()
    del product.environment["BALCAO_SWEEP_SECONDS"]
    product.environment.update(
        CELERY_BROKER_URL=broker, ANTHROPIC_BASE_URL=claude, ANTHROPIC_API_KEY="stand-in"
    )
    for line in (
        f"granian --interface wsgi --port {port} --blocking-threads 28 balcao.wsgi:application",
        "celery -A balcao worker -Q sweeps -n sweeps@%h -c 1 --beat",
    ):
        product.spawn("-m", *line.split(), log=product.folder / "servers.log")
    eventually(lambda: is_open(port))


def _start_worker(site: Installation, queue: str, threads: int) -> "Popen[bytes]":
    name = f"{queue}-{uuid.uuid4().hex}"
    log = site.product.folder / f"{name}.log"
    line = f"celery -A balcao worker -Q {queue} -n {name}@%h -c {threads}"
    worker: Popen[bytes] = site.product.spawn("-m", *line.split(), log=log)
    eventually(lambda: "[queues]" in log.read_text())
    # A process's first turns load the SDK and open its connections.
    _send(site, queue, threads)
    eventually(lambda: site.row(_PENDING) == (0,))
    return worker


@contextmanager
def _paused(workers: list["Popen[bytes]"]) -> Iterator[None]:
    for worker in workers:
        worker.send_signal(signal.SIGSTOP)
    # Redis hands a task to a request that is still open, and a worker's lasts for a second.
    time.sleep(1.5)
    try:
        yield
    finally:
        for worker in workers:
            worker.send_signal(signal.SIGCONT)


def _crowd(site: Installation, workers: list["Popen[bytes]"]) -> tuple[int, float]:
    """The workers are paused while the backlog builds, so that posting it is not timed."""
    with _paused(workers):
        turns = _send(site, "turns", CROWD)
        (resumed,) = site.row("SELECT clock_timestamp()")
    inbox = _inbox_until_done(site)
    answered, by_claude, seconds = site.row(_ANSWERED, resumed, turns)
    outcome = f"{answered} of {CROWD} answered in {seconds:.1f} s, {by_claude} by Claude"
    print(f"Workers: {len(workers)}. {outcome}")
    _report("Inbox, meanwhile", inbox)
    return answered, seconds


def _send(site: Installation, queue: str, count: int) -> list[str]:
    """One message from each of `count` new parties. Returns the ids of their turns."""
    assistant, party = SERVED[queue]

    def post(_: int) -> str:
        body = {party: f"crowd-{uuid.uuid4().hex}", "text": QUESTION}
        answer = site.product.post(f"{assistant}/messages/", body)
        if answer.status not in (200, 202):
            raise RuntimeError(f"{assistant} answered {answer.status}: {answer.text}")
        return str(answer.json["id"])

    with ThreadPoolExecutor(SENDERS) as pool:
        return list(pool.map(post, range(count)))


def _support_replies(site: Installation) -> list[float]:
    def ask(_: int) -> float:
        began = time.monotonic()
        site.product.say(f"customer-{uuid.uuid4().hex}", QUESTION)
        return time.monotonic() - began

    with ThreadPoolExecutor(SAMPLES) as pool:
        return list(pool.map(ask, range(SAMPLES)))


def _inbox_until_done(site: Installation) -> list[float]:
    times, deadline = [site.seconds_to_open(INBOX)], time.monotonic() + LONGEST_WAIT_SECONDS
    while site.row(_PENDING)[0] and time.monotonic() < deadline:
        time.sleep(0.5)
        times.append(site.seconds_to_open(INBOX))
    return times


def _report(label: str, seconds: list[float]) -> float:
    median, slowest = statistics.median(seconds), max(seconds)
    print(f"{label}: median {1000 * median:.0f} ms, slowest {1000 * slowest:.0f} ms", flush=True)
    return median


def _reply(request: dict[str, Any]) -> object:
    if "format" in request.get("output_config", {}):
        return orders(("start", "ticket"))
    return "Entendi. O que mudou na empresa desde então?"
