"""What the bot does outside flows."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import sweeps
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Article, BotText, Company, Conversation, Escalation, Ticket
from tests.gatte.chatting import TICKET

pytestmark = pytest.mark.usefixtures("either_way")


def close(chat, agent):
    chat.say("9")
    for name in ("claim", "close"):
        escalations.perform(chat.escalation, Move(name, agent))


def test_asking_for_a_person_interrupts_the_ticket_form_and_keeps_its_answers(chat):
    chat.say("oi", "4", "Marina", "marina@x.com.br", "quero um atendente")
    assert chat.escalation.collected == {"name": "Marina", "email": "marina@x.com.br"}
    assert not Ticket.objects.exists()
    chat.say("menu", "4")
    assert chat.state is State.TICKET_FLOW_S3


def test_a_complaint_outranks_a_request_for_a_person_and_gets_one_protocol(chat):
    reply = chat.say("quero um atendente, vou fazer uma reclamação no Procon")
    assert chat.intent == Intent.COMPLAINT_FORMAL
    assert chat.say("quero fazer uma reclamação formal") is None
    assert Ticket.objects.get().protocol in reply


@pytest.mark.parametrize("before", [("oi",), TICKET[:3]])
@pytest.mark.parametrize(
    "text", ["o atendente do caixa não consegue logar", "não precisa de atendente"]
)
def test_mentioning_an_attendant_does_not_escalate(chat, before, text):
    chat.say(*before, text)
    assert chat.escalation is None


@pytest.mark.parametrize("text", ["bom dia", "tudo bem?", "asdfgh", "quem ganhou o jogo ontem?"])
def test_a_first_greeting_or_anything_unclear_gets_the_menu(chat, text):
    assert "*4* Abrir um chamado" in chat.say(text)
    assert chat.state is State.MENU


def test_a_clear_first_message_is_served_directly(chat):
    assert "*4*" not in chat.say("bom dia, meu PDV não está abrindo")
    assert chat.visited == [State.TICKET_FLOW_S1]


@pytest.mark.parametrize("digit", ["4", "4.", "opção 4", "4️⃣"])
def test_a_bare_digit_answers_the_latest_options_or_else_the_menu(chat, digit):
    chat.say("oi", digit, *TICKET[1:4], digit)
    assert Ticket.objects.get().priority == "critical"


def test_option_8_lists_tickets_or_asks_for_a_protocol(chat):
    assert "protocolo" in chat.say("8")
    chat.say(*TICKET)
    assert Ticket.objects.get().protocol in chat.say("8")


def test_a_question_gets_the_best_article(chat):
    assert "token" in chat.say("qual a diferença entre certificado A1 e A3?")
    assert [a["title"] for a in chat.turn.trace["articles"]] == ["Diferença entre A1 e A3"]


def test_with_no_good_article_the_bot_says_so_and_offers_a_person(chat):
    assert "Não tenho essa informação" in chat.say("oi", "como cadastro um fornecedor novo?")
    chat.say("sim")
    assert chat.state is State.HUMAN


def test_a_new_article_is_used_at_once_and_an_unpublished_one_is_not(chat):
    article = Article.objects.create(title="Cadastrar fornecedor", body="Abra Cadastros.")
    assert chat.say("oi", "como cadastro um fornecedor?") == "Abra Cadastros."
    article.is_published = False
    article.save()
    assert "Não tenho" in chat.say("como cadastro um fornecedor?")


def test_sample_articles_are_marked_and_state_no_price(chat):
    assert Article.objects.count() == Article.objects.filter(is_sample=True).count() > 0
    assert not Article.objects.filter(body__contains="R$").exists()


def test_a_supervisors_company_name_and_wording_are_used(chat):
    Company.objects.update(name="Acme")
    BotText.objects.filter(key="WELCOME").update(text="Oi, aqui é a {company}!")
    assert chat.say("oi").startswith("Oi, aqui é a Acme!")


def test_smalltalk_gets_a_short_reply(chat):
    assert len(chat.say("oi", "tudo bem com você?")) < 120
    assert chat.intent == Intent.SMALLTALK


def test_two_misses_in_a_row_offer_a_person(chat):
    assert "atendente" not in chat.say("oi", "xpto zzz", "1", "asdf qwer")
    assert "Quer falar com um atendente?" in chat.say("qual a capital da Austrália?")
    assert chat.escalation is None
    chat.say("quero sim")
    assert chat.state is State.HUMAN


def test_a_declined_offer_does_not_escalate(chat):
    chat.say("oi", "asdf qwer", "zxcv asdf", "não", "sim")
    assert chat.escalation is None


def test_a_losing_question_is_mentioned_and_answered_when_the_flow_ends(chat):
    assert "certificado" in chat.say("Quero abrir chamado e saber sobre certificação")
    assert chat.state is State.TICKET_FLOW_S1
    reply = chat.say(*TICKET[1:])
    assert "BR-" in reply
    assert "identidade eletrônica" in reply


@pytest.mark.parametrize("text", ["obrigado", "👍"])
def test_thanks_after_closing_joins_the_closed_conversation(chat, agent, text):
    close(chat, agent)
    assert chat.say(text) is None
    assert chat.state is State.CLOSED
    assert Conversation.objects.count() == 1


def test_after_a_rating_the_menus_other_digits_still_work(chat, agent):
    close(chat, agent)
    chat.say("5")
    assert (chat.state, Escalation.objects.get().rating) == (State.CLOSED, 5)
    chat.say("7")
    assert (chat.state, Escalation.objects.get().rating) == (State.DEMO_FLOW_S1, 5)


def test_thanks_long_after_closing_starts_a_new_conversation(chat, agent, clock):
    close(chat, agent)
    clock.shift(timedelta(hours=4, minutes=1))
    chat.say("obrigado")
    assert chat.state is State.MENU


def test_a_file_is_acknowledged_and_attached_to_the_ticket_being_opened(chat):
    chat.say(*TICKET[:3])
    reply = chat.say("", files=[SimpleUploadedFile("tela.png", b"png", "image/png")])
    assert "Recebi o seu arquivo" in reply
    assert chat.state is State.TICKET_FLOW_S3
    chat.say(*TICKET[3:])
    assert Ticket.objects.get().attachments.get().file.read() == b"png"


def test_a_voice_note_that_is_not_heard_serves_as_the_description(chat, settings):
    settings.USE_MODELS = False
    chat.say(*TICKET[:3])
    assert "áudio" in chat.say("", files=[SimpleUploadedFile("voz.ogg", b"ogg", "audio/ogg")])
    chat.say("1")
    assert Ticket.objects.get().attachments.get().name == "voz.ogg"


def test_a_conversation_never_expires_while_a_message_is_pending(chat, clock):
    chat.say("4")
    chat.post("Marina")
    clock.shift(timedelta(hours=5))
    sweeps.run()
    chat.work()
    assert chat.state is State.TICKET_FLOW_S2


@pytest.mark.parametrize("swept", [True, False])
def test_the_next_message_after_expiry_starts_a_new_conversation(chat, clock, swept):
    chat.say("4")
    first = chat.conversation
    clock.shift(timedelta(hours=5))
    if swept:
        sweeps.run()
    chat.say("oi")
    first.refresh_from_db()
    assert (first.state, chat.state) == (State.CLOSED, State.MENU)


def test_braces_from_a_customer_are_never_filled_in(chat):
    chat.say(*TICKET[:3], "aparece {company} {protocol} na tela do caixa", "1")
    assert "{company} {protocol}" in chat.say("8")


def test_a_turn_that_keeps_failing_goes_to_an_agent(chat, monkeypatch):
    monkeypatch.setattr("gatte.bot.services.reading.read", None)
    assert "Desculpe" in chat.say("quais os planos?")
    assert (chat.turn.status, chat.state) == ("failed", State.HUMAN)
    assert chat.escalation.reason == "quais os planos?"


@pytest.mark.parametrize("question", ["vcs têm estacionamento?", "como emito nota de devolução"])
def test_an_article_on_another_subject_is_not_sent_for_sharing_a_word(chat, question):
    chat.say("oi", question)
    assert chat.articles == []


def test_an_article_answers_a_subject_that_the_classifier_does_not_know(chat):
    Article.objects.create(title="Receita de bolo de cenoura", body="Está no nosso blog.")
    assert chat.say("oi", "receita de bolo de cenoura") == "Está no nosso blog."
