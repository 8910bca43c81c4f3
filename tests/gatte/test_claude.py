"""The real SDK against a loopback server. Whatever happens, the customer gets one answer."""

import json

import pytest
from django.db import connection

from balcao.core.models import ClaudeCall
from balcao.core.services.transitions import Move
from gatte.models import Conversation
from gatte.rules.intents import Intent
from gatte.rules.states import State
from gatte.services import escalations

QUESTION = "como funciona o TEF?"
INTEGRATION = {"intents": [Intent.INFO_INTEGRATION], "confidence": 0.93}
ARTICLE = "liga a maquininha ao caixa"

FAULTS = {
    "unauthorised": lambda claude: claude.fails(401),
    "no_credit": lambda claude: claude.fails(402),
    "rate_limited": lambda claude: claude.fails(429),
    "overloaded": lambda claude: claude.fails(529),
    "error": lambda claude: claude.responds(200, '"<html>a proxy page</html>"'),
    "timed_out": lambda claude: claude.says("tarde demais", after=5),
    "refused": lambda claude: claude.says("", stop_reason="refusal"),
    "truncated": lambda claude: claude.says('{"intents": ["INTENT_', stop_reason="max_tokens"),
    "invalid": lambda claude: claude.says('{"intents": [oops'),
}


def test_claude_classifies_and_writes_from_the_articles(chat, fake_claude):
    chat.say("oi")
    fake_claude.says(INTEGRATION)
    fake_claude.says("O TEF conecta a maquininha ao seu caixa.")
    assert chat.say(QUESTION) == "O TEF conecta a maquininha ao seu caixa."
    assert (chat.turn.engine, chat.intent) == ("claude", Intent.INFO_INTEGRATION)

    classify, write = fake_claude.requests
    assert (classify["model"], classify["max_tokens"]) == ("claude-haiku-5-5", 100)
    assert (write["model"], write["max_tokens"]) == ("claude-sonnet-5-6", 1500 + 2048)
    data = json.loads(write["messages"][0]["content"])
    assert ARTICLE in data["articles"][0]["text"]
    assert [said["author"] for said in data["earlier"]] == ["contact", "bot"]
    assert QUESTION not in str(classify["system"] + write["system"])
    assert [call.outcome for call in ClaudeCall.objects.all()] == ["ok"] * 2


@pytest.mark.parametrize("outcome", FAULTS)
def test_when_both_calls_fail_the_local_engine_answers(chat, fake_claude, settings, outcome):
    if outcome == "timed_out":
        settings.CLAUDE_CLASSIFY_SECONDS = settings.CLAUDE_REPLY_SECONDS = 0.2
    FAULTS[outcome](fake_claude)
    FAULTS[outcome](fake_claude)
    assert ARTICLE in chat.say(QUESTION)
    assert (chat.turn.status, chat.turn.engine) == ("done", "local")
    assert [call.outcome for call in ClaudeCall.objects.all()] == [outcome] * 2


@pytest.mark.parametrize(
    "answer", [{"intents": ["INTENT_MADE_UP"], "confidence": 1}, {"intents": []}, [], "ok"]
)
def test_json_of_the_wrong_shape_is_not_trusted(chat, fake_claude, answer):
    fake_claude.says(answer)
    chat.say("preciso abrir um chamado")
    assert (chat.state, chat.turn.engine) == (State.TICKET_FLOW_S1, "local")


@pytest.mark.parametrize("invented", ["O TEF custa R$ 49,90.", "Veja em https://tef.example/x"])
def test_a_reply_with_an_invented_number_or_link_is_replaced(chat, fake_claude, invented):
    fake_claude.says(INTEGRATION)
    fake_claude.says(invented)
    assert ARTICLE in chat.say(QUESTION)


def test_when_the_articles_do_not_answer_claude_says_so(chat, fake_claude):
    fake_claude.says(INTEGRATION)
    fake_claude.says("SEM_RESPOSTA")
    assert "Não tenho essa informação" in chat.say(QUESTION)


def test_priority_decides_among_claudes_intents(chat, fake_claude):
    fake_claude.says({"intents": [Intent.INFO_PLAN, Intent.OPEN_TICKET], "confidence": 0.8})
    assert "os planos" in chat.say("duas coisas")
    assert chat.state is State.TICKET_FLOW_S1


def test_claude_writes_the_smalltalk(chat, fake_claude):
    fake_claude.says({"intents": [Intent.SMALLTALK], "confidence": 0.9})
    fake_claude.says("Tudo ótimo! Em que posso ajudar?")
    assert chat.say("oi", "tudo certo por aí?") == "Tudo ótimo! Em que posso ajudar?"


def test_what_is_certain_costs_no_call(chat, fake_claude):
    chat.say("oi", "BR-1234567890", "4", "Marina Souza", "quero um atendente")
    assert fake_claude.requests == []


def test_repeated_failures_pause_the_calls(chat, fake_claude):
    for _ in range(4):
        assert ARTICLE in chat.say(QUESTION)
    assert len(fake_claude.requests) == 2 * 3


def test_the_daily_budget_stops_the_calls_until_tomorrow(chat, fake_claude, settings, clock):
    settings.CLAUDE_DAILY_TOKENS = 100
    fake_claude.says(INTEGRATION)
    assert ARTICLE in chat.say(QUESTION, QUESTION)
    assert len(fake_claude.requests) == 1
    clock.shift(24 * 3600)
    chat.say(QUESTION)
    assert len(fake_claude.requests) > 1


@pytest.mark.django_db(transaction=True)
def test_an_agent_taking_over_while_claude_answers_silences_the_bot(chat, fake_claude, agent):
    def take_over(request):
        fake_claude.meanwhile = None
        escalations.perform_on_conversation(Conversation.objects.get(), Move("take_over", agent))
        connection.close()

    fake_claude.meanwhile = take_over
    fake_claude.says(INTEGRATION)
    assert chat.say(QUESTION) is None
    assert (chat.state, chat.turn.attempts) == (State.HUMAN, 1)
