"""2,000 messages go in while every part of a server installation is broken in turn."""

import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException

import pytest

from tests.faults.servers import Postgres, Services, free_port
from tests.running import PATIENCE, Product, eventually

pytestmark = pytest.mark.slow

CUSTOMERS, SESSIONS, CALLERS = 300, 40, 8
CARDS_A_SESSION = 4
WORKERS = ("first", "second")
# Accepted while the workers or the broker are still down.
MESSAGES_IN_AN_OUTAGE = 40


@dataclass(frozen=True)
class Script:
    """One party's messages. Every third party waits for each reply, and so takes the shortcut."""

    number: int
    route: str
    bodies: list

    @property
    def wait(self):
        return 0 if self.number % 3 else 1

    @property
    def ids(self):
        return [f"{self.number}-{step}" for step in range(len(self.bodies))]


def ticket_flow(number):
    texts = ("oi", "4", "Marina Souza", f"c{number}@example.com", f"o caixa {number} trava", "2")
    bodies = [{"contact": f"customer-{number}", "text": text} for text in texts]
    return Script(number, "gatte/messages/", bodies)


def consulting(number, session):
    titles = ("Ligar aos devedores", "Rever os preços", "Contar o estoque", "Treinar a equipe")
    actions = [{"type": "update_kanban", "cards": [{"title": title}]} for title in titles]
    actions.insert(2, {"type": "gerar_entregavel", "deliverableType": "5w2h"})
    bodies = [{"actions": [action]} for action in actions]
    return Script(number, f"consultor/sessions/{session}/actions/", bodies)


class Callers:
    """They repeat a message, with its id, until it is accepted."""

    def __init__(self, product):
        self._product = product
        self._allowed = threading.Semaphore(0)
        self._given_up = False
        self.turns = {}
        self.retries = 0

    def allow(self, count):
        """Messages are rationed, so that each fault meets traffic on a machine of any speed."""
        self._allowed.release(count)

    def give_up(self):
        self._given_up = True
        self.allow(CALLERS)

    def play(self, script):
        for id, body in zip(script.ids, script.bodies, strict=True):
            self._allowed.acquire()
            while not self._given_up and not self._post(script, {**body, "id": id}):
                self.retries += 1
                time.sleep(0.2)
            if self._given_up:
                self.allow(1)
                return

    def _post(self, script, body):
        try:
            answer = self._product.post(script.route, body, wait=script.wait)
        except (OSError, HTTPException):
            return False
        if answer.status == 503:
            return False
        assert answer.status in (200, 202), answer.text
        self.turns[body["id"]] = answer.json["id"]
        return True


def is_ready(product):
    try:
        return product.get("/healthz").status == 200
    except OSError:
        return False


def drain(count):
    """Wait until a count is zero, for as long as it keeps falling."""
    left = count()
    while left:
        eventually(lambda before=left: time.sleep(0.3) or count() < before)
        left = count()


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def product(postgres, redis):
    with Product(
        running=False,
        DATABASE_URL=postgres.url,
        CELERY_BROKER_URL=redis.url,
        BALCAO_SWEEP_SECONDS=1,
        BALCAO_LEASE_SECONDS=5,
        BALCAO_TURN_THREADS=4,
        # With its grace, this is how long a dead worker keeps a deliverable.
        BALCAO_CLAUDE_DOCUMENT_SECONDS=1,
    ) as made:
        made.key = made.new_key("caller", "gateway", "consultant")
        yield made


def test_every_accepted_message_is_answered_once_and_in_order(product, postgres, redis):
    services = Services(product, free_port(), WORKERS)
    eventually(lambda: is_ready(product))
    sessions = [product.post("consultor/sessions/", {}).json["id"] for _ in range(SESSIONS)]
    scripts = [ticket_flow(number) for number in range(CUSTOMERS)]
    for place, session in enumerate(sessions):
        scripts.insert(place * (len(scripts) // SESSIONS), consulting(len(scripts), session))
    total = sum(len(script.bodies) for script in scripts)
    assert total == 2000
    callers = Callers(product)

    def count(rows):
        return postgres.rows(f"SELECT count(*) FROM {rows}")[0][0]

    def accept(more):
        target = len(callers.turns) + more

        def is_reached():
            for each in playing:
                if each.done():
                    each.result()
            return len(callers.turns) >= target

        eventually(is_reached)

    def turn_callers_away():
        before = callers.retries
        eventually(lambda: callers.retries > before)

    def kill_workers(*names):
        services.kill(*names)
        accept(MESSAGES_IN_AN_OUTAGE)
        services.start(*names)

    def kill_web():
        services.kill("web")
        turn_callers_away()
        services.start("web")

    def restart_redis():
        redis.kill()
        accept(MESSAGES_IN_AN_OUTAGE)
        redis.start()

    def restart_postgres(mode):
        postgres.stop(mode)
        turn_callers_away()
        postgres.start()

    # The last two find processes that are never replaced, and so must reconnect by themselves.
    faults = (
        lambda: kill_workers("first"),
        kill_web,
        lambda: restart_postgres("fast"),
        lambda: kill_workers(*WORKERS, "beat"),
        redis.flush,
        restart_redis,
        lambda: restart_postgres("immediate"),
    )
    share = total // len(faults)
    with ThreadPoolExecutor(CALLERS) as pool:
        playing = [pool.submit(callers.play, script) for script in scripts]
        try:
            for done, fault in enumerate(faults):
                drain(lambda done=done: done * share - len(callers.turns))
                callers.allow(share // 3)
                # Workers are answering again, so the fault has work to interrupt.
                drain(lambda: count("core_turn WHERE status = 'pending'") > share // 3)
                callers.allow(share - share // 3)
                accept(MESSAGES_IN_AN_OUTAGE)
                fault()
            callers.allow(total - share * len(faults))
            for each in playing:
                each.result(PATIENCE)
        finally:
            callers.give_up()

    drain(lambda: count("core_turn WHERE status = 'pending'"))
    drain(lambda: count("consultor_deliverable WHERE due_at IS NOT NULL"))

    asked, answered, stored_turns = defaultdict(list), defaultdict(list), {}
    for thread, id, turn, status in postgres.rows(
        "SELECT m.thread_id, m.external_id, t.public_id::text, t.status FROM core_message m"
        " JOIN core_turn t ON t.id = m.turn_id ORDER BY m.id"
    ):
        assert status == "done"
        if id:
            stored_turns[id] = turn
            asked[thread].append(id)
        else:
            answered[thread].append(turn)
    assert stored_turns == callers.turns
    assert sorted(asked.values()) == sorted(script.ids for script in scripts)
    assert answered == {thread: [callers.turns[id] for id in ids] for thread, ids in asked.items()}
    assert count("core_message") == 2 * total

    assert sorted(postgres.rows("SELECT email, description FROM gatte_ticket")) == sorted(
        (f"c{number}@example.com", f"o caixa {number} trava") for number in range(CUSTOMERS)
    )
    cards = postgres.rows("SELECT session_id, title FROM consultor_card")
    assert len(cards) == len(set(cards)) == SESSIONS * CARDS_A_SESSION
    written = postgres.rows("SELECT session_id::text, current_id FROM consultor_deliverable")
    assert sorted(session for session, version in written if version) == sorted(sessions)
    assert len(written) == SESSIONS
    services.kill("web", "beat", *WORKERS)
