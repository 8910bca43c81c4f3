"""Customers who do not answer the question that was asked."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Demo, Escalation, Ticket
from tests.gatte.chatting import LEAD, TICKET

pytestmark = pytest.mark.usefixtures("either_way")


@pytest.fixture
def closed(chat, agent):
    chat.say("atendente")
    for name in ("claim", "close"):
        escalations.perform(chat.escalation, Move(name, agent))
    return chat


def screenshot():
    return [SimpleUploadedFile("tela.png", b"png", "image/png")]


@pytest.mark.parametrize("text", ["2, ainda quero falar com um atendente", "nota 1, vou no procon"])
def test_a_rating_does_not_bury_a_call_for_help(closed, text):
    closed.say(text)
    assert closed.state is State.HUMAN


@pytest.mark.parametrize("grade", ["nota 10", "10", "0", "nota mil, obrigada", "10/10", "nota 8"])
def test_a_grade_off_the_scale_is_asked_again(closed, grade):
    assert "*1*" in closed.say(grade)
    assert closed.state is State.CLOSED
    closed.say("5")
    assert Escalation.objects.get().rating == 5


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        (1, "não quero mais abrir chamado"),
        (2, "já resolvi, obrigado"),
        (3, "quero cancelar o chamado"),
        (3, "voltou a funcionar, deixa pra lá"),
        (4, "não precisa mais, já consegui"),
    ],
)
def test_giving_up_in_ones_own_words_leaves_the_ticket_form(chat, steps, text):
    chat.say(*TICKET[:steps], text)
    assert chat.state is State.IDLE
    assert not Ticket.objects.exists()


@pytest.mark.parametrize("text", ["o erro já voltou", "já resolvi o login mas a nota não sai"])
def test_a_problem_that_mentions_a_fix_is_still_a_description(chat, text):
    chat.say(*TICKET[:3], text)
    assert chat.state in (State.TICKET_FLOW_S3, State.TICKET_FLOW_S4)


def test_an_email_given_with_the_name_is_not_asked_for(chat):
    chat.say("4", "é a joana, joana@loja.com", *TICKET[3:])
    assert Ticket.objects.values_list("name", "email").get() == ("Joana", "joana@loja.com")


def test_a_name_can_be_corrected_at_once_without_saying_name(chat):
    chat.say("4", "Ana", "errei, é Ana Maria", *TICKET[2:])
    assert Ticket.objects.get().name == "Ana Maria"


def test_a_problem_told_in_two_messages_is_kept_whole(chat):
    chat.say(*TICKET[:4], "e o caixa 2 também não abre", "hmm", "3")
    assert Ticket.objects.get().description == f"{TICKET[3]}\ne o caixa 2 também não abre"


def test_a_question_about_priorities_gets_their_meanings(chat):
    assert "operação está parada" in chat.say(*TICKET[:4], "qual a diferença entre alta e crítica?")


def test_files_sent_just_after_the_protocol_join_that_ticket(chat):
    chat.say(*TICKET)
    chat.say("", files=screenshot())
    reply = chat.say("segue outro print", files=screenshot())
    ticket = Ticket.objects.get()
    assert ticket.protocol in reply
    assert (ticket.attachments.count(), ticket.comments.get().text) == (2, "segue outro print")
    chat.say("menu")
    chat.say("", files=screenshot())
    assert ticket.attachments.count() == 2


def test_the_digits_of_ones_own_protocol_are_enough(chat):
    chat.say(*TICKET)
    protocol = Ticket.objects.get().protocol
    assert protocol in chat.say(protocol.removeprefix("BR-"))


@pytest.mark.parametrize("text", ["quero cancelar o chamado", "quero reabrir o chamado"])
def test_a_change_to_a_ticket_that_only_staff_can_make_offers_a_person(chat, text):
    chat.say(*TICKET, text, "sim")
    assert chat.state is State.HUMAN


@pytest.mark.parametrize(
    ("vague", "slot"),
    [
        (["de tarde"], "às 15h"),
        (["pela manhã"], "às 10h"),
        (["tanto faz", "qualquer um"], "às 12h"),
    ],
)
def test_a_day_with_no_exact_time_gets_free_slots_on_that_day(chat, vague, slot):
    assert f"11 de março de 2027, {slot}" in chat.say("7", "quinta", *vague)


def test_thanks_for_the_date_of_a_booked_demo_keeps_it(chat):
    assert "às 14h" in chat.say(*LEAD, "sim", "amanhã 14h", "sim", "quando é minha demo?")
    chat.say("ok, obrigado")
    assert (chat.state, Demo.objects.get().state) == (State.AI_FREE, "scheduled")


@pytest.mark.parametrize("text", ["esqueci minha senha", "preciso da segunda via"])
def test_an_administrative_request_is_no_query_about_services(chat, text):
    chat.say(text)
    assert chat.intent == Intent.FAQ


def test_declining_to_give_an_email_does_not_drop_the_ticket(chat):
    chat.say(*TICKET[:2], "não precisa")
    assert chat.state is State.TICKET_FLOW_S3
