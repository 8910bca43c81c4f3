"""An answer, titles to choose from, or "I do not know"; and solving before filing."""

import pytest

from gatte.conversations.rules.states import State
from gatte.models import Article, Miss, Ticket
from tests.gatte.chatting import TICKET, Chat

pytestmark = pytest.mark.usefixtures("either_way")

REJECTION = "Rejeição 539: duplicidade de NF-e"


@pytest.fixture
def rejection(chat):
    return Article.objects.create(title=REJECTION, body="Avance a numeração da nota e reenvie.")


@pytest.fixture
def twins(chat):
    return [
        Article.objects.create(
            title=f"Prazo de entrega {place}", body=f"Entregamos {place} em breve."
        )
        for place in ("na capital", "no interior")
    ]


def test_every_title_and_listed_question_finds_its_article(chat):
    Article.objects.create(title="Garantia", questions="tem garantia?", body="Um ano.")
    Article.objects.create(title="Onde vocês ficam", body="No centro.")
    Article.objects.create(
        title="Como cancelar meu plano", questions="quero cancelar", body="No app."
    )
    Article.objects.create(title="Agendar demonstração", body="Pelo site.")
    for article in Article.objects.all():
        for text in (article.title, *article.questions.splitlines()):
            asking = Chat(f"id-{text}")
            asking.say(text)
            assert asking.articles == [article.title], text


@pytest.mark.parametrize("text", ["quem são vocês?", "o que vocês fazem?", "oq vcs fazem"])
def test_a_question_made_of_common_words_gets_the_companys_article(chat, text):
    chat.say(text)
    assert chat.articles == ["Quem somos"]


def test_a_new_article_does_not_change_the_menu(chat):
    before = chat.say("oi", "1")
    Article.objects.create(
        title="Nossa história", topic="INTENT_INFO_COMPANY", body="Desde sempre."
    )
    assert chat.say("1") == before


def test_two_articles_that_fit_are_offered_and_a_digit_picks_one(chat, twins):
    chat.say("qual o prazo de entrega?")
    offered = chat.turn.result["suggestions"]
    assert {each["id"] for each in offered} == {each.pk for each in twins}
    assert chat.say("um momento", "2") == Article.objects.get(pk=offered[1]["id"]).body


def test_none_of_the_titles_offers_a_person_and_is_listed_as_a_miss(chat, twins):
    assert "atendente" in chat.say("qual o prazo de entrega?", "nenhuma")
    assert Miss.objects.get().text == "qual o prazo de entrega?"


def test_a_tap_on_an_old_list_means_what_the_list_said(chat, twins):
    chat.say("qual o prazo de entrega?")
    offer, first = chat.turn.messages.get(author="bot"), chat.turn.result["suggestions"][0]
    chat.say(*TICKET[:4])
    chat.say("1", quoting=offer)
    assert (chat.articles, chat.state) == ([first["title"]], State.TICKET_FLOW_S4)


@pytest.mark.parametrize("text", ["deu rejeição 539", "minha nota voltou com a rejeição 539"])
def test_a_problem_that_an_article_covers_gets_it_and_is_asked_about(chat, rejection, text):
    assert chat.say("oi", text).startswith(f"{rejection.body}\n\nIsso resolveu?")
    assert "Que bom" in chat.say("vou testar", "funcionou")
    assert not Ticket.objects.exists()


@pytest.mark.parametrize(
    "no", ["não", "nada", "msm coisa", "fiz isso e continua igual", "abrir chamado"]
)
def test_an_article_that_did_not_help_leads_to_a_ticket_that_records_it(chat, rejection, no):
    chat.say("deu rejeição 539", no, *TICKET[1:3], "3")
    description = Ticket.objects.get().description
    assert description.startswith("deu rejeição 539")
    assert REJECTION in description


def test_another_code_does_not_get_that_article(chat, rejection):
    chat.say("deu rejeição 204")
    assert chat.articles == []


def test_a_stopped_business_is_offered_the_ticket_beside_the_article(chat, rejection):
    assert "*abrir chamado*" in chat.say("rejeição 539, não consigo emitir nota, loja parada")
    chat.say("abrir chamado", *TICKET[1:3])
    assert Ticket.objects.get().priority == "critical"


@pytest.mark.parametrize(
    "text",
    ["meu certificado venceu e não consigo emitir nota", "o sistema caiu e não consigo vender"],
)
def test_a_stopped_business_with_no_article_gets_an_urgent_ticket(chat, text):
    chat.say(text, *TICKET[1:3])
    assert Ticket.objects.values_list("priority", "description").get() == ("critical", text)


@pytest.mark.parametrize("follow_up", ["e quanto custa?", "qual o valor?", "e o preço dele?"])
def test_a_follow_up_stays_on_its_topic(chat, follow_up):
    chat.say("para que serve o certificado digital?", follow_up)
    assert chat.articles == ["Emitir ou renovar um certificado"]


def test_a_follow_up_that_its_topic_cannot_answer_says_so(chat):
    Article.objects.create(title="Treinamento presencial", body="Vamos até a sua loja.")
    assert "Não tenho essa informação" in chat.say("treinamento presencial", "e quanto custa?")


def test_a_question_with_a_subject_of_its_own_changes_the_topic(chat):
    chat.say("para que serve o certificado digital?", "e a segunda via do boleto?")
    assert chat.articles == ["Segunda via do boleto"]


def test_why_this_answer_keeps_the_expectation_the_passages_and_the_commands(chat, rejection):
    chat.say("deu rejeição 539")
    assert chat.turn.trace["passages"][0]["title"] == REJECTION
    assert [each["name"] for each in chat.turn.trace["commands"]] == ["Fill", "Answer"]
    chat.say("não")
    assert chat.turn.trace["expectation"]["kind"] == "solved"
    assert (chat.turn.result["flow"], chat.turn.result["step"]) == ("ticket", "name")
