import pytest

from gatte.contacts.services import contacts
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import State
from gatte.models import Lead, Ticket
from tests.gatte.chatting import LEAD, TICKET

pytestmark = pytest.mark.usefixtures("either_way")


def test_untidy_answers_make_a_tidy_ticket(chat):
    chat.say(
        "socorro, a impressora do caixa não imprime",
        "meu nome é marina souza",
        "pode mandar no Marina@Padaria.com.br por favor",
        "sai tudo em branco desde ontem",
        "é alta",
    )
    ticket = Ticket.objects.get()
    assert (ticket.name, ticket.email.lower()) == ("Marina Souza", "marina@padaria.com.br")
    assert "impressora do caixa" in ticket.description
    assert "em branco" in ticket.description
    assert ticket.priority == "high"


@pytest.mark.parametrize(
    ("steps", "wrong"), [(1, "12345"), (1, "por que?"), (2, "marina@"), (3, "erro"), (4, "7")]
)
def test_three_invalid_answers_offer_a_person(chat, steps, wrong):
    chat.say(*TICKET[:steps])
    state = chat.state
    assert "atendente" not in chat.say(wrong, wrong)
    assert "atendente" in chat.say(wrong)
    assert chat.state is state
    chat.say("sim")
    assert chat.state is State.HUMAN


def test_cancel_back_and_menu_work_inside_a_flow(chat):
    chat.say(*TICKET[:3], "voltar")
    assert chat.state is State.TICKET_FLOW_S2
    chat.say("voltar", "voltar")
    assert chat.state is State.MENU
    chat.say(*TICKET[:2], "cancelar")
    assert chat.state is State.IDLE
    chat.say(*LEAD[:2], "menu")
    assert chat.state is State.MENU


def test_a_correction_changes_an_earlier_answer_and_stays_on_the_step(chat):
    chat.say(*TICKET[:3], "errei o email, é certo@padaria.com.br")
    assert chat.state is State.TICKET_FLOW_S3
    chat.say(*TICKET[3:])
    assert Ticket.objects.get().email == "certo@padaria.com.br"


def test_a_correction_just_after_the_flow_reaches_the_record(chat):
    chat.say(*TICKET, "errei o email, é certo@padaria.com.br")
    assert Ticket.objects.get().email == chat.contact.email == "certo@padaria.com.br"


def test_a_side_question_is_answered_and_the_step_asked_again(chat):
    reply = chat.say(*LEAD[:2], "como funciona o TEF?")
    assert "maquininha" in reply
    assert reply.endswith("Qual é o nome da sua empresa?")
    assert (chat.state, chat.intent) == (State.LEAD_FLOW_S2, Intent.INFO_INTEGRATION)


@pytest.mark.parametrize(
    "text",
    [
        "não consigo cancelar a nota fiscal",
        "o menu de relatórios sumiu",
        "por que o certificado digital não é reconhecido?",
        "o chamado BR-1234567890 voltou a acontecer",
        "o email da nota sai errado para o cliente",
    ],
)
def test_at_the_description_step_a_description_is_just_a_description(chat, text):
    chat.say(*TICKET[:3], text, "1")
    assert Ticket.objects.get().description == text


def test_a_known_name_and_email_are_stated_and_can_be_corrected(chat):
    reply = chat.say(*TICKET, "4")
    assert "Marina Souza" in reply
    assert "marina@padaria.com.br" in reply
    assert chat.state is State.TICKET_FLOW_S3
    chat.say("corrigir e-mail", "outro@padaria.com.br", *TICKET[3:])
    assert Ticket.objects.latest("pk").email == "outro@padaria.com.br"
    chat.say("4", "corrigir nome")
    assert chat.state is State.TICKET_FLOW_S1


def test_a_profile_name_is_for_display_only(chat):
    contacts.find_or_create(chat.contact.address, display_name="Mari 🌸")
    assert "Qual é o seu nome?" in chat.say("4")


def test_a_critical_ticket_alerts_supervisors(chat, alerts):
    chat.say(*TICKET[:4], "4")
    assert alerts.get().event == "ticket.critical"


def test_a_repeat_updates_the_open_lead_and_each_offers_a_demo(chat):
    assert "demonstração" in chat.say(*LEAD)
    chat.say("não", "5", "certificado digital")
    assert Lead.objects.get().interest == "certificado digital"
    assert chat.visited[-3:] == [State.LEAD_FLOW_S4, State.LEAD_FLOW_DONE, State.IDLE]
    chat.say("sim")
    assert chat.state is State.DEMO_FLOW_S1
