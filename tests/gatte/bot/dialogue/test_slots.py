"""Values are taken wherever they appear, and only when they look like their type."""

from datetime import datetime

import pytest

from gatte.conversations.rules.states import State
from gatte.models import Customer, Demo, Lead, Ticket, Verification
from tests.gatte.chatting import LEAD, TICKET, ZONE

pytestmark = pytest.mark.usefixtures("either_way")

CNPJ = "11.222.333/0001-81"


@pytest.mark.parametrize(
    "opening",
    [
        ["Sou a Rita Alves, rita@example.com, o caixa trava ao fechar"],
        ["o caixa trava ao fechar. meu nome é rita alves e meu email é rita@example.com"],
        ["Rita Alves aqui. o caixa trava ao fechar. rita@example.com"],
        ["oi, aqui é a Rita Alves", "rita@example.com", "o caixa trava ao fechar"],
        ["4", "Rita Alves, rita@example.com", "o caixa trava ao fechar"],
        ["4", "o caixa trava ao fechar", "Rita Alves", "rita@example.com"],
    ],
)
def test_what_was_already_said_is_not_asked_for(chat, opening):
    assert chat.say(*opening).endswith("a operação está parada")
    chat.say("2")
    ticket = Ticket.objects.get()
    assert (ticket.name, ticket.email) == ("Rita Alves", "rita@example.com")
    assert ticket.description.count("o caixa trava ao fechar") == 1


def test_an_address_inside_a_problem_is_not_taken_for_the_customers(chat):
    chat.say("a nota não chega para fornecedor@example.com", "Rita")
    assert chat.state is State.TICKET_FLOW_S2


@pytest.mark.parametrize(
    "text", ["não tenho", "pular", "não uso email", "prefiro não passar", "não"]
)
def test_both_forms_go_on_without_an_email(chat, text):
    chat.say(*TICKET[:2], text, *TICKET[3:])
    chat.say("5", *LEAD[2:4])
    assert (Ticket.objects.get().email, Lead.objects.get().email) == ("", "")


@pytest.mark.parametrize("text", ["ah voltou aqui, deixa", "opa, já funcionou", "esquece, resolvi"])
def test_a_problem_that_went_away_ends_the_form(chat, text):
    chat.say("4", text)
    assert (chat.state, chat.contact.name) == (State.IDLE, "")


def test_a_request_in_place_of_a_name_is_a_side_question(chat):
    reply = chat.say("4", "segunda via")
    assert "segunda via" in reply.lower()
    assert chat.state is State.TICKET_FLOW_S1
    chat.say(*TICKET[1:])
    assert Ticket.objects.get().name == TICKET[1]


def test_a_rare_name_gets_through_at_the_second_try(chat):
    chat.say("4", "Xptz", "Xptz", "sim", *TICKET[2:])
    assert Ticket.objects.get().name == "Xptz"


def test_a_contact_cards_name_is_confirmed(chat):
    assert "Nome: *Rita Alves*" in chat.say("4", "Contato: Rita Alves, +55 41 98799-0000")
    assert chat.state is State.TICKET_FLOW_S1
    chat.say("sim", *TICKET[2:])
    assert Ticket.objects.get().name == "Rita Alves"


@pytest.mark.parametrize(
    "typed", ["ana. lima@example.com", "é ana .lima@example.com", "ana,lima@example.com"]
)
def test_an_address_cut_by_a_slip_is_mended_and_confirmed(chat, typed):
    assert "*ana.lima@example.com*" in chat.say(*TICKET[:2], typed)
    chat.say("sim", *TICKET[3:])
    assert Ticket.objects.get().email == "ana.lima@example.com"


def test_a_value_that_is_denied_is_not_stored(chat):
    chat.say(*TICKET[:2], "ana. lima@example.com", "não")
    assert chat.state is State.TICKET_FLOW_S2
    chat.say("lima@example.com", *TICKET[3:])
    assert Ticket.objects.get().email == "lima@example.com"


def test_a_name_and_an_address_that_were_heard_are_confirmed_before_they_are_stored(chat):
    chat.say("4")
    reply = chat.speak("Meu nome é Rita Alves, meu e-mail é rita arroba example ponto com")
    assert "*Rita Alves*" in reply
    assert "*rita@example.com*" in reply
    assert chat.conversation.memory["draft"].get("answers", {}) == {}
    chat.say("sim")
    assert chat.state is State.TICKET_FLOW_S3


def test_a_document_that_was_heard_sends_no_code_until_it_is_confirmed(chat, smtp_server):
    Customer.objects.create(name="Sol", document="11222333000181", email="sol@example.com")
    chat.say("quando vence o meu certificado?")
    assert CNPJ in chat.speak("é 11222333000181")
    assert not Verification.objects.exists()
    assert "código" in chat.say("sim")


def test_a_document_that_an_answer_invited_goes_to_staff_with_the_question(chat):
    chat.say("preciso da segunda via do boleto", CNPJ)
    assert chat.escalation.collected == {"document": "11222333000181"}
    assert "segunda via" in chat.escalation.reason


def test_a_document_given_earlier_is_not_asked_for(chat, smtp_server):
    assert "código" in chat.say(f"meu cnpj é {CNPJ}", "quando vence o meu certificado?")


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize(
    ("text", "day", "hour"),
    [
        ("dá pra mudar para quinta?", 11, 14),
        ("pode passar para as 17h?", 9, 17),
        ("melhor sexta às 10", 12, 10),
    ],
)
def test_a_new_day_or_time_moves_the_demo(chat, text, day, hour, is_known):
    chat.say(*((*LEAD, "sim") if is_known else ("7",)), "amanhã 14h", "sim", text, "sim")
    assert Demo.objects.get().starts_at == datetime(2027, 3, day, hour, tzinfo=ZONE)


def test_a_bound_gets_slots_inside_it(chat):
    reply = chat.say("7", "quarta antes das 11")
    assert reply.count("quarta-feira") == 3
    assert "10h30" in reply
    assert "11h" not in reply


def test_another_time_zone_is_converted_and_said(chat):
    reply = chat.say("7", "amanhã 14h no horário de Manaus")
    assert "Manaus" in reply
    assert "9 de março de 2027, às 15h" in reply


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("vai ter às 15h na quarta?", "quarta-feira, 10 de março de 2027, às 15h"),
        ("nesta tarde às 3", "8 de março de 2027, às 15h"),
        ("esta noite às 7", "expediente"),
        ("amanhã 5 a.m.", "expediente"),
        ("as dez para as nove de amanhã", "9 de março de 2027, às 8h50"),
        ("amanhã às três e quarenta", "9 de março de 2027, às 15h40"),
    ],
)
def test_a_time_is_read_as_it_was_meant(chat, text, told):
    assert told in chat.say("7", text)
