"""The bot acts only on what was asked for."""

import pytest

from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import FREE, State
from gatte.models import Demo, Ticket
from gatte.tickets.services import tickets
from tests.gatte.chatting import LEAD, TICKET

pytestmark = pytest.mark.usefixtures("either_way")

BOOKED = (*LEAD, "sim", "amanhã 14h", "sim")


@pytest.mark.parametrize("is_asked", [False, True])
@pytest.mark.parametrize(
    "text", ["vou aguardar", "vou verificar", "vou pensar", "vou testar", "vou ver aqui e te falo"]
)
def test_saying_what_one_will_do_is_only_acknowledged(chat, agent, text, is_asked):
    chat.say(*TICKET)
    if is_asked:
        ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
        tickets.perform(ticket, Move("ask_customer", agent, "Qual é a versão?"))
    assert chat.say(text).startswith(("Combinado", "Sem pressa"))
    assert (chat.state in FREE, chat.escalation, Ticket.objects.count()) == (True, None, 1)


@pytest.mark.parametrize(
    "text",
    [
        "posso cancelar a demo depois, se precisar?",
        "se eu não puder ir, cancelo a demonstração",
        "não quero cancelar a demo",
        "como faço pra cancelar a demonstração?",
    ],
)
def test_a_question_a_condition_or_a_negation_cancels_no_demo(chat, text):
    assert "foi cancelada" not in chat.say(*BOOKED, text)
    assert Demo.objects.get().state == "scheduled"


def test_a_question_about_cancelling_is_asked_back_and_a_yes_acts(chat):
    chat.say(*BOOKED, "como faço pra cancelar a demonstração?", "ok")
    assert Demo.objects.get().state == "scheduled"
    chat.say("sim")
    assert Demo.objects.get().state == "cancelled"


@pytest.mark.parametrize(
    "text", ["se não resolver hoje vou no procon", "como faço uma reclamação formal?"]
)
def test_a_complaint_that_is_only_supposed_is_filed_after_a_yes(chat, text):
    assert "Responda *sim*" in chat.say(text)
    assert not Ticket.objects.exists()
    chat.say("sim")
    assert (Ticket.objects.get().description, chat.state) == (text, State.HUMAN)


@pytest.mark.parametrize(
    "text",
    ["não quero abrir chamado, só tirar uma dúvida", "não é pra abrir chamado, só uma pergunta"],
)
def test_declining_a_ticket_for_a_question_asks_for_the_question(chat, text):
    assert "Escreva a sua dúvida" in chat.say("oi", text)
    assert chat.state is State.AI_FREE


def test_asking_how_a_ticket_is_opened_offers_one(chat):
    chat.say("como faço pra abrir um chamado?")
    assert (chat.state, chat.intent) == (State.AI_FREE, Intent.OPEN_TICKET)
    chat.say("sim")
    assert chat.state is State.TICKET_FLOW_S1


@pytest.mark.parametrize(
    "text", ["quero cancelar o sistema", "quero encerrar meu contrato com vocês"]
)
def test_a_customer_about_to_leave_is_handed_over(chat, text):
    assert "Que bom" not in chat.say(text)
    assert (chat.state, chat.escalation.reason) == (State.HUMAN, text)


@pytest.mark.parametrize("text", ["o tef caiu", "o pix parou de funcionar no caixa"])
def test_a_failure_gets_no_article_on_what_the_thing_is(chat, text):
    chat.say(text)
    assert (chat.state, chat.articles) == (State.TICKET_FLOW_S1, [])


@pytest.mark.parametrize(
    "text", ["obrigada, vc foi melhor que muito atendente", "valeu, nem precisei de atendente"]
)
def test_praise_that_names_an_attendant_is_thanked(chat, text):
    assert chat.say("oi", text).startswith(("Obrigado", "Por nada"))
    assert chat.escalation is None


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
def test_asking_for_a_moment_in_a_form_is_no_wrong_answer(chat, steps):
    chat.say(*TICKET[:steps])
    replies = {chat.say(text) for text in ("pera aí", "um momento", "só um minuto", "já te mando")}
    assert replies == {"Sem pressa, fico no aguardo."}
    chat.say(*TICKET[steps:])
    assert Ticket.objects.values_list("name", "email", "description").get() == TICKET[1:4]


def test_ok_confirms_nothing_and_ends_nothing(chat):
    chat.say("7", "amanhã 14h", "ok")
    assert (chat.state, Demo.objects.exists()) == (State.DEMO_FLOW_S2, False)
    chat.say("sim")
    assert Demo.objects.exists()


def test_a_person_who_is_only_wanted_in_some_case_is_offered(chat):
    chat.say("se não resolver eu quero falar com um atendente")
    assert chat.escalation is None
    chat.say("sim")
    assert chat.state is State.HUMAN


def test_a_problem_that_was_dropped_does_not_end_up_in_the_next_ticket(chat):
    chat.say("por que o sistema caiu e eu não consigo vender?", "não", "4", *TICKET[1:])
    assert Ticket.objects.values_list("description", "priority").get() == (TICKET[3], "medium")


@pytest.mark.parametrize(
    "text",
    [
        "meu socio queria cancelar a demo mas eu vou participar",
        "pensei em desmarcar a demonstração mas vou sim",
        "vou cancelar a reunião com o contador pra ir na demo",
        "quero cancelar a aula de pilates de hoje",
    ],
)
def test_talk_of_cancelling_that_asks_for_none_cancels_no_demo(chat, text):
    chat.say(*BOOKED, text)
    assert Demo.objects.get().state == "scheduled"


@pytest.mark.parametrize(
    "text",
    [
        "ia fazer uma reclamação mas ja resolveram",
        "meu advogado pediu copia do contrato",
        "recebi uma reclamação de cliente no reclame aqui sobre troco",
        "meu cliente fez uma reclamação no procon e preciso da segunda via da nota",
        "quero cancelar meu boleto",
    ],
)
def test_talk_of_complaints_or_cancelling_that_asks_for_neither_calls_nobody(chat, text):
    chat.say(text)
    assert (chat.escalation, Ticket.objects.exists()) == (None, False)


@pytest.mark.parametrize("text", ["fechou", "combinado", "blz"])
def test_agreeing_to_a_time_books_it(chat, text):
    chat.say("7", "amanhã 14h", text)
    assert Demo.objects.exists()
