import pytest

from balcao.core.turns.services import intake
from balcao.core.turns.services.messages import Draft
from gatte.bot.commands import Answer, Start
from gatte.bot.reading import matching, terms
from gatte.bot.services import rehearsal
from gatte.contacts.services.contacts import PLAYGROUND
from gatte.flows.rules import stock
from gatte.flows.services import versions
from gatte.models import Article, Calendar
from tests.gatte.chatting import Chat


def flow(title, description, *examples):
    steps = [{"ask": "cpf", "type": "document", "text": f"{title}: qual é o CPF?"}]
    return {"title": title, "description": description, "examples": examples, "steps": steps}


BOLETO = flow(
    "Boleto",
    "O cliente quer a segunda via de um boleto.",
    "preciso da segunda via",
    "me manda o boleto de novo",
)
RENEWAL = flow(
    "Renovação",
    "O cliente quer renovar o certificado digital.",
    "quero renovar meu certificado",
    "meu certificado venceu",
)


def publish(**flows):
    document = stock.document()
    document["flows"] |= flows
    versions.publish(document, None)


def started(text):
    commands = rehearsal.read(text).commands
    return [each.flow for each in commands if isinstance(each, Start) and each.is_explicit]


@pytest.mark.parametrize(
    ("one", "other", "is_alike"),
    [
        ("trocar", "troca", True),
        ("cancelamento", "canselar", True),
        ("atestado", "atestdo", True),
        ("fatura", "boleto", True),
        ("marcar", "desmarcar", False),
        ("ativar", "desativar", False),
        ("bolo", "boleto", False),
    ],
)
def test_words_are_alike_across_endings_slips_and_synonyms(one, other, is_alike):
    assert bool(terms.likeness(one, other)) is is_alike


def test_a_flow_starts_from_other_words_as_soon_as_it_is_published(chat):
    assert started("perdi o boleto, manda de novo") == []
    publish(boleto=BOLETO)
    for text in ("perdi o boleto, manda de novo", "qro a 2ª via da fatura", "meu bolto venceu"):
        assert started(text) == ["boleto"], text
    assert chat.say("Segunda via do boleto").endswith("Boleto: qual é o CPF?")


def test_naming_its_subject_is_not_asking_for_it(chat):
    publish(boleto=BOLETO, renovar=RENEWAL)
    for text in (
        "não preciso do boleto",
        "não quero mais o boleto",
        "já paguei o boleto, obrigado",
        "quero falar com atendente sobre o boleto",
        "quanto custa para renovar o certificado?",
        "quando vence meu certificado",
        "bom dia",
        "quem ganhou o jogo?",
    ):
        assert started(text) == [], text
    assert started("quero abrir um chamado sobre o boleto") == ["ticket"]
    assert started("quero agendar uma demonstração") == ["demo"]


def test_the_firms_article_answers_a_question_and_leaves_a_request_to_the_flow(chat):
    publish(boleto=BOLETO)
    Article.objects.filter(is_sample=True).delete()
    Article.objects.create(title="Juros do boleto atrasado", body="Cobramos 1% ao mês.")
    assert "1% ao mês" in chat.say("boleto atrasado tem juros?")
    assert started("me manda o boleto atrasado") == ["boleto"]


def test_a_doubtful_match_is_offered(chat):
    publish(boleto=BOLETO)
    assert "Quer seguir?" in chat.say("se o boleto vencer eu peço outro")
    assert chat.say("sim") == "Boleto: qual é o CPF?"


def test_two_near_flows_are_told_apart_or_asked_about(chat):
    publish(
        banho=flow("Banho do cão", "Banho para cachorro.", "quero banho no cachorro"),
        tosa=flow("Tosa do cão", "Tosa para cachorro.", "quero tosa no cachorro"),
    )
    assert started("preciso tosar meu cachorro") == ["tosa"]
    listed = "*1* Banho do cão\n*2* Tosa do cão"
    assert listed in chat.say("é para o meu cachorro")
    assert listed in chat.say("sim")
    assert chat.say("nenhum").startswith("Tudo bem")
    assert chat.say("é para o meu cachorro", "2") == "Tosa do cão: qual é o CPF?"


def test_each_part_of_a_message_is_served(chat):
    publish(boleto=BOLETO, renovar=RENEWAL)
    start, answer = rehearsal.read("manda o boleto e que horas vocês fecham?").commands
    assert (start.flow, type(answer)) == ("boleto", Answer)
    assert started("não quero boleto, quero renovar o certificado") == ["renovar"]
    assert "um pedido por vez" in chat.say("quero o boleto e quero renovar o certificado")


def test_a_bot_with_no_flows_of_its_own_matches_nothing(chat, monkeypatch):
    monkeypatch.delattr(matching.Matcher, "matches")
    assert "segunda via" in chat.say("perdi o boleto, manda de novo")


def test_a_draft_is_recognised_in_its_trial_and_nowhere_else(chat, supervisor):
    document = stock.document()
    document["flows"]["boleto"] = BOLETO
    payload = {versions.TRIAL: versions.for_trial(document, supervisor)}
    tried = Chat(f"{PLAYGROUND}1-0")
    tried.turn = intake.post(tried.contact.thread_id, Draft("cadê a fatura", payload=payload))
    tried.work()
    assert tried.reply.endswith("Boleto: qual é o CPF?")
    assert started("cadê a fatura") == []


def test_a_flow_that_books_and_speaks_of_moving_leaves_a_cancellation_alone(chat):
    Calendar.objects.create(name="Sala")
    steps = [{"do": "book", "calendar": "Sala"}]
    publish(sala={"description": "Marcar ou remarcar um horário na sala.", "steps": steps})
    chat.say("quero reservar a sala amanhã às 10h", "sim")
    assert "foi cancelado" in chat.say("cancela o meu horário")
