from datetime import datetime

import pytest
from django.core.exceptions import ValidationError

from balcao.core.errors import Conflict, Invalid
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.models import BotText, Contact, Customer, Demo, Lead, Ticket
from gatte.rules.states import State
from gatte.services import contacts, demos, leads, tickets
from tests.gatte.chatting import LEAD, TICKET, ZONE
from tests.threads import at_once


@pytest.fixture
def waiting_ticket(chat, agent):
    chat.say(*TICKET)
    ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
    return tickets.perform(ticket, Move("ask_customer", agent, "Qual é a versão do PDV?"))


def test_the_customer_is_told_of_each_change_and_staff_see_who_made_it(chat, agent):
    chat.say(*TICKET)
    ticket = Ticket.objects.get()
    for name, words in [
        ("start", "em atendimento"),
        ("resolve", "resolvido"),
        ("close", "encerrado"),
    ]:
        tickets.perform(ticket, Move(name, agent))
        assert words in chat.last_received
    assert [(row.target, row.user) for row in transitions.history(ticket)] == [
        ("in_progress", agent),
        ("resolved", agent),
        ("closed", agent),
    ]


def test_a_stale_copy_cannot_transition_again(chat, agent):
    chat.say(*TICKET)
    stale = Ticket.objects.get()
    tickets.perform(stale, Move("start", agent))
    with pytest.raises(Conflict):
        tickets.perform(stale, Move("start", agent))


@pytest.mark.parametrize(
    "said", [["é a 3.2"], ["3"], ["bom dia", "a versão nova, que dá erro ao abrir"]]
)
def test_the_customers_answer_becomes_a_comment(chat, waiting_ticket, said):
    assert "Qual é a versão do PDV?" in chat.last_received
    chat.say(*said)
    waiting_ticket.refresh_from_db()
    assert waiting_ticket.state == "in_progress"
    assert waiting_ticket.comments.get(from_customer=True).text == said[-1]


def test_asking_for_another_ticket_is_no_answer(chat, waiting_ticket):
    chat.say("quero abrir outro chamado")
    assert chat.state is State.TICKET_FLOW_S3


def test_editing_leaves_a_newer_state_alone_and_alerts_on_critical(chat, agent, alerts):
    chat.say(*TICKET)
    stale = Ticket.objects.get()
    tickets.perform(stale, Move("start", agent))
    stale.priority = "critical"
    tickets.edit(stale, ["priority"])
    assert Ticket.objects.get().state == "in_progress"
    assert alerts.get().event == "ticket.critical"


def test_losing_a_lead_needs_a_reason_and_lets_the_contact_have_a_new_one(chat, agent):
    chat.say(*LEAD)
    with pytest.raises(Invalid):
        leads.perform(Lead.objects.get(), Move("lose", agent))
    assert leads.perform(Lead.objects.get(), Move("lose", agent, "preço")).outcome_reason == "preço"
    chat.say("5", "certificado digital")
    assert Lead.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_overlapping_demos_booked_at_once_leave_one(clock):
    starts = [datetime(2027, 3, 9, 14, minute, tzinfo=ZONE) for minute in (0, 15, 30, 45)]
    at_once([lambda start=start: demos.book(Demo(starts_at=start)) for start in starts])
    assert Demo.objects.count() == 1


def test_the_customer_is_told_when_staff_move_their_demo(chat, agent):
    chat.say(*LEAD, "sim", "amanhã 14h", "sim")
    later = datetime(2027, 3, 10, 9, tzinfo=ZONE)
    demos.perform(Demo.objects.get(), Move("reschedule", agent, starts_at=later))
    assert "10 de março de 2027, às 9h" in chat.last_received


@pytest.mark.django_db(transaction=True)
def test_three_spellings_of_a_phone_at_once_are_one_contact():
    spellings = ["5541987991234", "554187991234", "(41) 98799-1234"]
    found = at_once([lambda each=each: contacts.find_or_create(each) for each in spellings])
    assert set(found) == {Contact.objects.get()}


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("11.222.333/0001-81", "11222333000181"),
        ("12.abc.345/01de-35", "12ABC34501DE35"),
        ("529.982.247-25", "52998224725"),
    ],
)
def test_a_document_is_stored_bare(db, typed, stored):
    customer = Customer(name="Loja", document=typed)
    customer.full_clean()
    assert customer.document == stored


@pytest.mark.parametrize("typed", ["11.222.333/0001-80", "00000000000000", "111.111.111-11", "x"])
def test_a_wrong_document_is_refused(db, typed):
    with pytest.raises(ValidationError, match="document"):
        Customer(name="Loja", document=typed).full_clean()


@pytest.mark.parametrize("text", ["Aberto: {protocol} {senha}", "Chamado aberto!"])
def test_a_bot_text_cannot_invent_a_placeholder_or_drop_the_protocol(db, text):
    row = BotText.objects.get(key="TICKET_OPENED")
    row.text = text
    with pytest.raises(ValidationError, match=r"\{(senha|protocol)\}"):
        row.full_clean()
