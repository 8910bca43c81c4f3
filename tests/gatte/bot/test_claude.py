"""The real SDK against a loopback server. Whatever happens, the customer gets one answer."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from balcao.core.models import ClaudeCall
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Article, Conversation, Demo, Ticket
from tests.fake_claude import blocks_of, data_of, orders, system_of
from tests.gatte.chatting import LEAD, TICKET

QUESTION = "me explica esse tal de TEF com a maquininha"
ARTICLE = "liga a maquininha ao caixa"

FAULTS = {
    "unauthorised": lambda claude: claude.fails(401),
    "no_credit": lambda claude: claude.has_no_credit(),
    "rate_limited": lambda claude: claude.fails(429),
    "overloaded": lambda claude: claude.fails(529),
    "error": lambda claude: claude.responds(200, '"<html>a proxy page</html>"'),
    "timed_out": lambda claude: claude.says("tarde demais", after=5),
    "refused": lambda claude: claude.says("", stop_reason="refusal"),
    "truncated": lambda claude: claude.says('{"commands": [{"com', stop_reason="max_tokens"),
    "invalid": lambda claude: claude.says('{"commands": [oops'),
}


def picks(title, command="answer", words=""):
    """Claude chooses, among the passages that it is sent, the one whose title starts so."""

    def choose(request):
        passages = data_of(request)["passages"]
        return orders(
            (command, "", words, [p["id"] for p in passages if p["title"].startswith(title)])
        )

    return choose


def screenshot():
    picture = BytesIO()
    Image.new("RGB", (64, 48), "red").save(picture, "PNG")
    return SimpleUploadedFile("tela.png", picture.getvalue(), "image/png")


def test_a_conversation_with_a_cited_answer_a_follow_up_a_screenshot_and_slots(chat, fake_claude):
    fix = Article.objects.create(title="Rejeição 539", body="Avance a numeração e reenvie a nota.")
    chat.say("oi")

    fake_claude.says(picks("O que é o certificado"))
    fake_claude.says("É a identidade eletrônica da sua empresa.", cites=[0])
    assert (
        chat.say("esse certificado é pra quê mesmo") == "É a identidade eletrônica da sua empresa."
    )
    assert (chat.turn.engine, chat.intent) == ("claude", Intent.INFO_CERTIFICATE)
    assert chat.articles == ["O que é o certificado digital"]
    read, write = fake_claude.requests
    assert (read["model"], write["model"]) == ("claude-haiku-5-5", "claude-sonnet-5-6")
    assert [said["author"] for said in data_of(read)["earlier"]] == ["contact", "bot"]
    assert "identidade eletrônica" in str(blocks_of(write, "document"))
    assert "pra quê" not in system_of(read) + system_of(write)

    fake_claude.says(picks("Emitir ou renovar", words="Quanto custa o certificado digital?"))
    fake_claude.says("A equipe comercial confirma o valor.", cites=[0])
    chat.say("e sai por quanto esse aí?")
    assert chat.articles == ["Emitir ou renovar um certificado"]
    assert system_of(fake_claude.requests[2]) == system_of(read)

    problem = "Rejeição 539"
    fake_claude.says(orders(("solve", "", problem), ("fill", "description", problem)))
    fake_claude.says("No erro 539, avance a numeração e reenvie.", cites=[0])
    assert "No erro 539" in chat.say("olha isso", files=[screenshot()])
    assert len(blocks_of(fake_claude.requests[4], "image")) == 1
    assert chat.articles == [fix.title]

    fake_claude.says(
        orders(
            ("no", "solved:ticket"),
            ("fill", "name", "rita alves"),
            ("fill", "email", "rita@example.com"),
            ("fill", "priority", "high"),
        )
    )
    chat.say("nada feito e tô com pressa. rita alves aqui, escreve pra rita@example.com")
    ticket = Ticket.objects.get()
    assert (ticket.name, ticket.email, ticket.priority) == (
        "Rita Alves",
        "rita@example.com",
        "high",
    )
    assert problem in ticket.description
    assert ticket.attachments.count() == 1
    assert set(ClaudeCall.objects.values_list("outcome", flat=True)) == {"ok"}


def test_only_the_cited_passages_are_the_turns_articles(chat, fake_claude):
    fake_claude.says(
        lambda sent: orders(("answer", "", "", [p["id"] for p in data_of(sent)["passages"]]))
    )
    fake_claude.says("Depende do uso.", cites=[1])
    chat.say("me fala dos certificados aí")
    assert chat.articles == [data_of(fake_claude.requests[0])["passages"][1]["title"]]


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
    "answer",
    [orders(("invent",)), orders(), orders(("start", "mortgage")), orders(("yes", "x")), [], "ok"],
)
def test_commands_that_do_not_fit_the_scene_are_not_trusted(chat, fake_claude, answer):
    fake_claude.says(answer)
    chat.say("preciso abrir um chamado com vocês hoje")
    assert (chat.state, chat.turn.engine) == (State.TICKET_FLOW_S1, "local")


@pytest.mark.parametrize(
    "hedge", [{"confidence": 0.3}, {"mood": "question"}, {"mood": "condition"}]
)
def test_claudes_doubt_never_acts(chat, fake_claude, hedge):
    chat.say(*LEAD[:3], "PDV", LEAD[4], "sim", "amanhã 14h", "sim")
    for command in (("cancel", "demo"), ("complain",), ("start", "ticket")):
        fake_claude.says(orders(command, **hedge))
        chat.say("sei lá, talvez aquilo")
        assert (chat.turn.engine, chat.state) == ("claude", State.AI_FREE)
    assert (Demo.objects.get().state, Ticket.objects.exists()) == ("scheduled", False)


def test_a_value_that_the_customer_never_wrote_is_confirmed(chat, fake_claude):
    chat.say(*TICKET[:2])
    fake_claude.says(orders(("fill", "email", "marina@gmail.com")))
    assert "Está certo?" in chat.say("é o mesmo de sempre, aquele do gmail")
    assert chat.state is State.TICKET_FLOW_S2


@pytest.mark.parametrize(
    ("written", "is_sent"),
    [
        ("Atendemos 18 lojas, como a sua de 3 caixas.", True),
        ("O TEF custa R$ 18.", False),
        ("O TEF custa R$ 49,90.", False),
        ("Veja em https://tef.example/x", False),
    ],
)
def test_a_figure_or_a_link_needs_a_source(chat, fake_claude, written, is_sent):
    Article.objects.create(title="Lojas com TEF", body="Hoje 18 lojas usam o TEF.")
    fake_claude.says(picks("Lojas com TEF"))
    fake_claude.says(written, cites=[0])
    reply = chat.say("oi", "quantas lojas com TEF? tenho 3 caixas")
    assert reply == (written if is_sent else "Hoje 18 lojas usam o TEF.")


def test_when_the_passages_do_not_answer_claude_says_so(chat, fake_claude):
    fake_claude.says(picks("Integrações"))
    fake_claude.says("SEM_RESPOSTA")
    assert "Não tenho essa informação" in chat.say(QUESTION)
    assert chat.articles == []


def test_priority_decides_among_claudes_commands(chat, fake_claude):
    fake_claude.says(orders(("answer", "", "quais são os planos"), ("start", "ticket")))
    assert "os planos" in chat.say("duas coisas")
    assert chat.state is State.TICKET_FLOW_S1


def test_claude_writes_the_smalltalk(chat, fake_claude):
    fake_claude.says(orders(("chat", "other")))
    fake_claude.says("Tudo ótimo! Em que posso ajudar?")
    assert chat.say("oi", "como foi o seu fim de semana?") == "Tudo ótimo! Em que posso ajudar?"


def test_what_is_certain_costs_no_call(chat, fake_claude):
    chat.say("oi", "1", "BR-1234567890", *TICKET[:3], "voltar", "pular", "quero um atendente")
    assert (fake_claude.requests, chat.turn.engine) == ([], "local")


def test_repeated_failures_pause_the_calls_to_each_model(chat, fake_claude):
    for _ in range(5):
        assert ARTICLE in chat.say(QUESTION)
    assert len(fake_claude.requests) == 6


def test_the_daily_budget_stops_the_calls_until_tomorrow(chat, fake_claude, settings, clock):
    settings.CLAUDE_DAILY_TOKENS = 100
    fake_claude.says(picks("Integrações"))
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
    fake_claude.says(picks("Integrações"))
    assert chat.say(QUESTION) is None
    assert (chat.state, chat.turn.attempts) == (State.HUMAN, 1)
