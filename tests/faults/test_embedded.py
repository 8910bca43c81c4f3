"""`up` under concurrent callers, a crash and a stop."""

import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.faults.servers import is_open
from tests.running import PATIENCE, Product, eventually

SEATS = 8
# No rule reads this, so its turn calls Claude.
PROBLEM = "o sistema parou de funcionar"
DETAILS = ("Marina Souza", "marina@example.com", "o PDV trava ao emitir a nota", "2")


@pytest.fixture(scope="module")
def server(slow_claude):
    with Product(
        ANTHROPIC_API_KEY="dummy",
        ANTHROPIC_BASE_URL=slow_claude.url,
        BALCAO_CLAUDE_CLASSIFY_SECONDS=PATIENCE,
        BALCAO_MAX_WAITING_CALLERS=SEATS,
        BALCAO_SWEEP_SECONDS=0.2,
        # Outlasts the tests' patience, so only a start that clears leases can recover.
        BALCAO_LEASE_SECONDS=10 * PATIENCE,
    ) as started:
        yield started


@pytest.fixture
def claude(slow_claude):
    slow_claude.hold()
    yield slow_claude
    slow_claude.let_go()


@pytest.fixture
def product(server):
    if server.process.poll() is not None:
        server.start()
    return server


def authors(product, contact):
    return [message["author"] for message in product.transcript(contact)]


@pytest.mark.parametrize("wait", [0, 30])
def test_the_same_message_eight_times_at_once_gets_one_reply(product, wait):
    contact = f"repeats-{wait}"
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda _: product.send(contact, "menu", id="m", wait=wait), range(8))
        )

    assert {answer.status for answer in answers} <= {200, 202}
    assert len({answer.json["id"] for answer in answers}) == 1
    assert len(product.finished(answers[0].json)["replies"]) == 1
    assert authors(product, contact) == ["contact", "bot"]


def test_messages_that_pile_up_behind_a_slow_turn_are_answered_in_order(product, claude):
    turns = [product.send("hurried", text).json for text in (PROBLEM, *DETAILS)]
    eventually(lambda: claude.requests)
    assert product.say("bystander", "menu")["state"] == "STATE_MENU"
    assert authors(product, "hurried") == ["contact"] * 5

    claude.let_go()

    replies = [product.finished(turn)["replies"][0]["text"] for turn in turns]
    assert [message["text"] for message in product.transcript("hurried")[5:]] == replies
    [ticket] = product.get("gatte/tickets/", contact="hurried").json["results"]
    assert (ticket["name"], ticket["email"]) == DETAILS[:2]


def test_callers_past_the_cap_get_a_202_while_the_others_still_wait(product, claude):
    with ThreadPoolExecutor(SEATS) as pool:
        seated = [pool.submit(product.send, f"seated-{n}", PROBLEM, wait=30) for n in range(SEATS)]
        eventually(lambda: len(claude.requests) == SEATS)

        late = product.send("late", PROBLEM, wait=30)

        assert late.status == 202
        assert product.get("/healthz").status == 200
        assert not any(caller.done() for caller in seated)
        claude.let_go()

    assert [caller.result().status for caller in seated] == [200] * SEATS
    assert product.finished(late.json)["status"] == "done"


@pytest.mark.slow
def test_after_a_kill_mid_turn_every_accepted_message_is_answered_once(product, claude):
    contacts = ["killed-1", "killed-2", "killed-3"]
    turns = [product.send(each, text).json for each in contacts for text in (PROBLEM, *DETAILS)]
    eventually(lambda: len(claude.requests) == len(contacts))

    product.kill()
    claude.let_go()
    product.start()

    assert {product.finished(turn)["status"] for turn in turns} == {"done"}
    for contact in contacts:
        assert authors(product, contact) == ["contact"] * 5 + ["bot"] * 5
        assert len(product.get("gatte/tickets/", contact=contact).json["results"]) == 1
    assert "Password" not in product.output


def test_sigterm_lets_a_waiting_caller_have_their_answer_then_stops(product, claude):
    with ThreadPoolExecutor(1) as pool:
        caller = pool.submit(product.send, "interrupted", PROBLEM, wait=30)
        eventually(lambda: claude.requests)

        product.process.send_signal(signal.SIGTERM)
        eventually(lambda: not is_open(urlsplit(product.url).port))
        claude.let_go()

    assert caller.result().json["status"] == "done"
    assert product.process.wait(PATIENCE) == 0
    assert product.output.endswith("Stopped.\n")
    assert "Traceback" not in product.output
