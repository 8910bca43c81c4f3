import threading
from contextlib import ExitStack

import pytest

from gatte.flows.rules import shares
from gatte.flows.rules.requests import Request
from gatte.flows.services import lookups
from gatte.models import Connection
from tests.fake_erp import FAULTS, TOKEN, status

CAUSES = {
    **dict.fromkeys(("silent", "trickling"), lookups.SLOW),
    **dict.fromkeys(("hanging up", "cut short"), lookups.UNREACHABLE),
    **dict.fromkeys(("html", "empty", "nan", "infinite"), lookups.NOT_JSON),
    "broken": lookups.REFUSED,
    "denying": lookups.DENIED,
    "redirecting": lookups.REDIRECTED,
    "huge": lookups.HUGE,
    "deep": lookups.DEEP,
}


def get(path):
    return lookups.ask("ERP", Request("GET", path), "key-1")


def test_a_request_carries_the_secret_and_the_idempotency_key(erp):
    erp.answers["/pedidos"] = {"numero": 7, "itens": ["x" * 100_000]}
    assert lookups.ask("erp", Request("POST", "/pedidos?a=1", b'{"a": 1}'), "k")["numero"] == 7
    [sent] = erp.requests
    assert (sent.method, sent.path, sent.json) == ("POST", "/pedidos?a=1", {"a": 1})
    assert sent.headers["Authorization"] == f"Bearer {TOKEN}"
    assert (sent.headers["Idempotency-Key"], sent.headers["Content-Type"]) == (
        "k",
        "application/json",
    )


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_and_stays_on_the_connection(erp, fault, monkeypatch):
    erp.answers |= {"/52998224725": FAULTS[fault], "/well": {}}
    monkeypatch.setattr(lookups, "SECONDS", 0.2 if CAUSES[fault] == lookups.SLOW else 60)
    with pytest.raises(lookups.Failed):
        get("/52998224725")
    monkeypatch.setattr(lookups, "SECONDS", 60)
    failed = Connection.objects.get(is_failing=True)
    assert failed.last_error.startswith(CAUSES[fault])
    assert "52998224725" not in failed.last_error
    assert "/elsewhere" not in [each.path for each in erp.requests]
    get("/well")
    assert Connection.objects.get(is_failing=False).last_error == failed.last_error


def test_nothing_found_is_no_fault_of_the_connection(erp):
    with pytest.raises(lookups.NotFound):
        get("/nobody")
    assert not Connection.objects.get().is_failing


def test_a_host_that_is_no_longer_allowed_gets_nothing(erp, settings):
    settings.WEBHOOK_ALLOWED_HOSTS = []
    with pytest.raises(lookups.Failed, match="private"):
        get("/")
    assert erp.requests == []


def test_what_older_systems_answer_is_read(erp):
    latin = "application/json; charset=ISO-8859-1"
    erp.answers["/latin"] = status(200, '"João"'.encode("latin-1"), Content_Type=latin)
    erp.answers["/marked"] = status(200, '"João"'.encode("utf-8-sig"))
    erp.answers["/done"] = status(201, b"OK")
    assert get("/latin") == get("/marked") == "João"
    assert lookups.ask("erp", Request("POST", "/done", b"{}", is_read=False), "k") is None


def test_a_secret_that_the_system_echoes_is_hidden(erp):
    erp.answers["/echo"] = {"you": [f"Bearer {TOKEN}", f"token {TOKEN} expired"]}
    assert get("/echo") == {"you": ["[oculto]", "token [oculto] expired"]}


def test_slow_systems_leave_a_quarter_of_the_threads_free(monkeypatch):
    monkeypatch.setattr(shares, "PATIENCE_SECONDS", 0)
    pool, admitted = shares.Shares(), []
    with ExitStack() as under_way:
        for connection in [1] * 8 + [2] * 8:
            try:
                under_way.enter_context(pool.place(connection, threads=8))
            except shares.Full:
                continue
            admitted.append(connection)
    assert admitted == [1, 1, 1, 1, 2, 2]


def test_a_look_up_waits_for_a_place_while_the_system_is_quick(monkeypatch):
    monkeypatch.setattr(shares, "PATIENCE_SECONDS", 600)
    pool, order = shares.Shares(), []

    def second():
        with pool.place(1, threads=2):
            order.append("second")

    waiter = threading.Thread(target=second)
    with pool.place(1, threads=2):
        waiter.start()
        order.append("first")
    waiter.join()
    assert order == ["first", "second"]
