"""A pet shop that began blank, and customers who do not keep to its script."""

import pytest

from gatte.conversations.rules.states import State
from gatte.flows.services import versions
from gatte.models import Calendar, Demo, FlowRun
from gatte.presets import services
from tests.fake_erp import status
from tests.gatte.flows.documents import CPF, WHO, ask

FLOWS = {
    "banho": {
        "title": "Banho e tosa",
        "description": "O cliente quer agendar banho ou tosa para o pet.",
        "examples": ["quero marcar um banho", "tem horário pra tosa"],
        "steps": [
            ask("pet", text="Qual é o nome do seu pet?"),
            ask("porte", "choice", options=["Pequeno", "Grande"]),
            {"do": "book", "calendar": ["Carla", "João"]},
        ],
    },
    "boleto": {
        "examples": ["preciso da segunda via do boleto"],
        "steps": [
            ask("cpf", "document"),
            {"call": "erp", "path": "/boletos/{cpf}", "save": "boleto"},
            {"say": "Linha: {boleto.linha}"},
        ],
    },
    "entrega": {
        "examples": ["minha ração não chegou"],
        "steps": [
            ask("pedido", text="Qual é o número do pedido?"),
            ask("apartamento", "number"),
            ask("obs"),
            {"call": "erp", "method": "POST", "path": "/entregas", "save": "feito"},
            {"call": "erp", "path": "/prazos", "save": "prazo"},
        ],
    },
}
BATH = ("1", "Rex", "grande", "Carla")


@pytest.fixture(autouse=True)
def _pet_shop(chat, erp):
    services.choose("Pet Feliz", "blank", None)
    for name in ("Carla", "João"):
        Calendar.objects.create(name=name, minutes=30)
    menu = [{"label": name.title(), "flow": name} for name in FLOWS]
    versions.publish({"menu": menu, "flows": FLOWS}, None)


def booked():
    return sorted(map(str, Demo.objects.filter(state="scheduled")))


def test_questions_are_answered_though_a_flow_shares_their_articles_title(chat):
    assert "Atendemos" in chat.say("vocês atendem no sábado?")
    assert chat.state is State.AI_FREE
    assert "nome do seu pet" in chat.say("menu", "1", "quanto custa?")
    assert "Atendemos" in chat.say("Rex", "vcs abrem sábado?")


def test_a_guessed_flow_is_named_and_loose_answers_are_understood(chat):
    assert "*Banho e tosa*" in chat.say("meu cachorro tá precisando de banho")
    assert "*Toby*" in chat.say("Rex", "é pequenininho", "errei, o nome é Toby")
    assert "*Bidu*" in chat.say("o nome do meu pet na verdade é Bidu")
    assert "*Carla*" in chat.say("tanto faz")
    chat.say("quarta de manhã", "8h", "sim")
    assert booked() == ["10/03/2027 08:00"]
    assert [*FlowRun.objects.get().answers.values()] == ["Bidu", "Pequeno", "Carla"]


def test_a_second_booking_takes_nothing_from_the_first(chat):
    chat.say(*BATH, "terça 9h", "sim", "menu")
    assert "Você já tem horário" in chat.say(*BATH)
    assert "ocupado" in chat.say("terça 9h")
    chat.say("quinta 9h", "sim", "na verdade às 11h", "sim")
    assert booked() == ["09/03/2027 09:00", "11/03/2027 11:00"]
    chat.say("menu", *BATH, "remarcar", "quarta 15h", "sim")
    assert booked() == ["10/03/2027 15:00", "11/03/2027 11:00"]
    assert "continua marcado" in chat.say("preciso remarcar", "voltar")
    chat.say("preciso mudar o banho de quinta pra sexta", "sim")
    assert booked() == ["10/03/2027 15:00", "12/03/2027 11:00"]


def test_a_booking_is_known_by_the_firms_word_for_it(chat):
    assert "Não encontrei um horário" in chat.say(*BATH, "quero cancelar meu horário")
    chat.say("menu", *BATH, "terça 9h", "sim", "menu")
    assert "9 de março" in chat.say("que horas é o banho?")
    assert "Quer cancelar o seu horário" in chat.say("quero cancelar o banho")
    chat.say("sim")
    assert booked() == []


def test_a_failed_look_up_can_be_mended_unless_something_was_done(chat, erp):
    erp.answers |= {f"/boletos/{CPF}": {"linha": "2379"}, "/entregas": {}, "/prazos": status(500)}
    assert "não consegui" in chat.say("2", WHO)
    assert "Diga: cpf" in chat.say("tenta de novo")
    assert "Linha: 2379" in chat.say(WHO, f"errei o cpf, é {CPF}")
    assert "não consegui" in chat.say("menu", "3", "4521", "12", "nada")
    chat.say("tenta de novo")
    assert chat.state is not State.FLOW


def test_a_value_after_its_name_is_not_asked_for_again(chat):
    reply = chat.say("minha ração não chegou, pedido nº A4521, apartamento 302")
    assert all(each in reply for each in ("*A4521*", "*302*", "Diga: obs"))


def test_records_that_the_firm_does_not_keep_are_not_offered(chat):
    for text in ("quando vence meu certificado?", "quais são os meus serviços contratados"):
        assert "Não consigo resolver" in chat.say(text)
