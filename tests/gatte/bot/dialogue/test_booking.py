import re
from datetime import datetime, time

import pytest

from gatte.bot.services.assistant import Gatte
from gatte.conversations.rules.states import State
from gatte.models import ClosedDay, Demo, Lead, OpeningHours
from gatte.sales.services import demos
from tests.gatte.chatting import LEAD, ZONE, Chat

TUESDAY = datetime(2027, 3, 9, 14, tzinfo=ZONE)


def offered(reply):
    return re.findall(r"^\*\d\* (.+)$", reply, re.MULTILINE)


def test_the_date_is_read_back_in_full(chat):
    assert "terça-feira, 9 de março de 2027, às 14h" in chat.say("7", "amanhã às 2 da tarde")
    assert not Demo.objects.exists()


def test_a_date_in_the_request_goes_straight_to_the_confirmation(chat):
    chat.say("quero agendar uma demonstração amanhã às 14h")
    assert chat.state is State.DEMO_FLOW_S2


@pytest.mark.parametrize("halves", [("amanhã", "14"), ("às 14h", "amanhã")])
def test_a_missing_half_is_asked_for(chat, halves):
    assert "Em que" in chat.say("7", halves[0])
    chat.say(halves[1], "sim")
    assert Demo.objects.get().starts_at == TUESDAY


@pytest.mark.parametrize(
    ("when", "why"),
    [
        ("hoje às 8h", "já passou"),
        ("amanhã às 22h", "expediente"),
        ("amanhã às 17h30", "expediente"),
        ("sábado", "expediente"),
        ("21/04 às 10h", "Tiradentes"),
        ("dia 10 às 10h", "Inventário"),
        ("amanhã às 14h30", "ocupado"),
    ],
)
def test_a_slot_that_cannot_be_had_gets_the_reason_and_three_that_can(chat, when, why):
    ClosedDay.objects.create(company_id=1, day="2027-03-10", name="Inventário")
    demos.book(Demo(starts_at=TUESDAY))
    reply = chat.say("7", when)
    assert why in reply
    assert len(offered(reply)) == 3
    assert offered(reply)[1] in chat.say("2", "sim")
    assert Demo.objects.count() == 2


def test_no_returns_to_the_first_step(chat):
    chat.say("7", "amanhã 14h", "não")
    assert chat.state is State.DEMO_FLOW_S1


def test_another_time_at_the_confirmation_is_confirmed_anew(chat):
    assert "9 de março de 2027, às 15h" in chat.say("7", "amanhã 14h", "sim, mas às 15h")
    assert not Demo.objects.exists()


def test_an_unknown_contact_goes_on_to_the_lead_flow(chat):
    chat.say("7", "amanhã 14h", "sim")
    assert chat.state is State.LEAD_FLOW_S1
    assert "Quer agendar" not in chat.say(*LEAD[1:])
    assert Demo.objects.get().lead == Lead.objects.get()


def test_cancelling_that_lead_flow_keeps_the_demo(chat):
    assert "continua marcada" in chat.say("7", "amanhã 14h", "sim", "cancelar")
    assert Demo.objects.get().state == "scheduled"


def test_the_customer_moves_and_cancels_by_chat(chat):
    chat.say(*LEAD, "sim", "amanhã 14h", "sim")
    chat.say("preciso remarcar a demonstração", "amanhã 14h30", "sim")
    assert Demo.objects.get().starts_at == TUESDAY.replace(minute=30)
    chat.say("quero cancelar a demonstração")
    assert Demo.objects.get().state == "cancelled"
    assert "Não encontrei" in chat.say("quero cancelar a demonstração")


def test_a_slot_taken_before_the_yes_is_not_booked_twice(chat):
    chat.say("7", "amanhã 14h")
    Chat("other").say("7", "amanhã 14h", "sim")
    assert "ocupado" in chat.say("sim")
    assert Demo.objects.count() == 1


def test_a_slot_taken_between_deciding_and_committing_is_not_booked_twice(chat, monkeypatch):
    chat.say("7", "amanhã 14h")
    decide = Gatte.decide

    def decide_then_lose_the_slot(self, incoming):
        decision = decide(self, incoming)
        if not Demo.objects.exists():
            demos.book(Demo(starts_at=TUESDAY.replace(minute=30)))
        return decision

    monkeypatch.setattr(Gatte, "decide", decide_then_lose_the_slot)
    assert "ocupado" in chat.say("sim")
    assert (Demo.objects.count(), chat.turn.attempts) == (1, 1)


def test_a_firm_that_closes_after_midnight_books_and_answers_then(chat, clock):
    OpeningHours.objects.update(opens=time(18), closes=time(2))
    ClosedDay.objects.create(company_id=1, day="2027-03-10", name="Reforma")
    assert "de segunda a sexta, das 18h às 2h" in chat.say("7")
    assert "Reforma" in chat.say("quinta à 1 da madrugada")
    chat.say("sábado às 00:30", "sim")
    assert Demo.objects.get().starts_at == datetime(2027, 3, 13, 0, 30, tzinfo=ZONE)

    clock.move_to(datetime(2027, 3, 13, 1, 55, tzinfo=ZONE), tick=False)
    late = Chat("5541987990002")
    assert "18h" not in late.say("quero falar com um atendente")
    assert late.escalation.sla_due_at == datetime(2027, 3, 15, 18, 10, tzinfo=ZONE)
    clock.move_to(datetime(2027, 3, 13, 2, tzinfo=ZONE))
    assert "15 de março de 2027, às 18h" in Chat("5541987990003").say("quero um atendente")
