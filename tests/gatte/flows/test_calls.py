"""A flow's look-ups, from the customer's side."""

from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from django.db import connection

from balcao.core.turns.services import intake
from balcao.core.turns.services.assistants import Stale
from balcao.core.turns.services.messages import Draft
from gatte.bot.services.assistant import Gatte
from gatte.company.rules.texts import Text
from gatte.conversations.rules.states import State
from gatte.flows.services import lookups
from gatte.models import FlowRun
from tests import fake_erp
from tests.gatte.flows.documents import BILLED, CPF, ask, when

WRONG = {
    "another shape": {"erro": "sessão expirada"},
    "a list": [1, 2],
    "null": None,
    "not a truth": {**BILLED, "aberto": "talvez"},
    "an object for a text": {**BILLED, "linha": {"a": 1}},
    "a field short": {"aberto": True, "valor": 1},
}


@pytest.mark.parametrize("fault", [*WRONG, "silent", "broken", "huge", "html"])
def test_a_faulty_system_costs_one_apology_and_an_offer(chat, clinic, monkeypatch, fault):
    if fault == "silent":
        monkeypatch.setattr(lookups, "SECONDS", 0.2)
    clinic.answers[f"/boletos/{CPF}"] = WRONG.get(fault, fake_erp.FAULTS.get(fault))
    assert chat.say("2", CPF) == Text.LOOKUP_FAILED.value
    assert FlowRun.objects.get().ending == "failed"
    chat.say("sim")
    assert chat.state is State.HUMAN
    assert "529.982.247-25" in chat.escalation.reason


@pytest.mark.parametrize(
    "text", ["../../admin", "a?b=1&c#d", "x@evil.example/", "a\r\nX-Evil: 1", '"},{"a', "%2e%2e é"]
)
def test_a_customers_text_stays_a_value(chat, erp, publish, text):
    body = {"q": "{q}", "n": "{n}", "both": ["{n}: {q}"]}
    call = {"call": "erp", "method": "POST", "path": "/busca/{q}/fim?q={q}&z=1", "body": body}
    publish(busca=[ask("n", "number"), {**ask("q"), "text": "Qual a dúvida?"}, call])
    chat.say("1", "2,5", text)
    (request,) = erp.requests
    parts = urlsplit(request.path)
    assert [unquote(each) for each in parts.path.split("/")] == ["", "busca", text, "fim"]
    assert parse_qs(parts.query) == {"q": [text], "z": ["1"]}
    assert request.json == {"q": text, "n": 2.5, "both": [f"2.5: {text}"]}
    assert "X-Evil" not in request.headers


@pytest.mark.parametrize("text", ["..", "pular"])
def test_a_value_that_would_name_another_folder_is_not_sent(chat, erp, publish, text):
    publish(busca=[ask("q", optional=True), {"call": "erp", "path": "/a/{q}/b"}])
    assert Text.LOOKUP_FAILED.value in chat.say("1", text)
    assert not erp.requests


def test_conditions_read_lists_numbers_and_absence(chat, erp, publish):
    erp.answers["/"] = {"itens": [{"total": "12.5"}], "vazio": [], "nota": None}
    tests = [
        ("r.itens", {"present": True}),
        ("r.vazio", {"present": False}),
        ("r.falta", {"present": False}),
        ("r.itens.0.total", {"more_than": 12, "less_than": 13}),
        ("r.itens.0.total", {"equals": 12.5}),
        ("r.nota", {"equals": "x"}),
    ]
    steps = [when(value, [{"say": "S"}], [{"say": "N"}], **test) for value, test in tests]
    publish(f=[{"call": "erp", "path": "/", "save": "r"}, *steps])
    assert chat.say("oi", "1").split() == list("SSSSSN")


def test_a_turn_that_is_decided_again_repeats_its_key(chat, erp, publish, monkeypatch):
    erp.answers["/pedidos"] = {}
    publish(f=[{"call": "erp", "method": "POST", "path": "/pedidos"}, {"say": "Feito."}])
    commit, refusals = Gatte.commit, [Stale()]

    def stale_once(*arguments):
        if refusals:
            raise refusals.pop()
        return commit(*arguments)

    monkeypatch.setattr(Gatte, "commit", stale_once)
    chat.say("1", "1")
    first, again, other = (each.headers["Idempotency-Key"] for each in erp.requests)
    assert first == again != other


@pytest.mark.django_db(transaction=True)
def test_a_waited_message_is_stored_first_and_no_transaction_is_open(
    chat, erp, publish, eager_tasks, monkeypatch
):
    erp.answers["/"] = {"a": "certo"}
    publish(f=[{"call": "erp", "path": "/", "save": "r"}, {"say": "{r.a}"}])
    ask_erp, seen = lookups.ask, []

    def watched(*arguments):
        seen.append((connection.in_atomic_block, chat.contact.thread.messages.count()))
        return ask_erp(*arguments)

    monkeypatch.setattr(lookups, "ask", watched)
    chat.turn = intake.post(chat.contact.thread_id, Draft("1"), wait=30)
    assert chat.reply.endswith("certo")
    assert seen == [(False, 1)]
