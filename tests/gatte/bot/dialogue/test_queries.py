import pytest

from gatte.models import Customer, Ticket
from gatte.tickets.services import tickets
from tests.fake_claude import orders
from tests.gatte.chatting import TICKET, Chat


@pytest.fixture
def customer(db):
    customer = Customer.objects.create(name="Padaria Sol", document="11222333000181")
    customer.services.create(name="LC Web")
    customer.services.create(name="TEF antigo", is_active=False)
    customer.certificates.create(name="e-CNPJ A1", expires_on="2027-09-30")
    customer.certificates.create(name="e-CPF A3", expires_on="2027-01-15")
    return customer


@pytest.mark.parametrize("typed", ["BR-{}", "br {}", "como está o protocolo {}?"])
def test_a_protocol_gives_its_status_however_it_is_typed(chat, typed):
    chat.say(*TICKET)
    assert "aberto" in chat.say(typed.format(Ticket.objects.get().protocol[3:]))


def test_bare_digits_are_a_protocol_once_one_was_asked_for(chat):
    chat.say(*TICKET, "8")
    assert "aberto" in chat.say(Ticket.objects.get().protocol[3:])


def test_someone_elses_protocol_gets_the_same_answer_as_a_missing_one(chat):
    Chat("other").say(*TICKET)
    assert chat.say("oi", Ticket.objects.get().protocol) == chat.say("BR-0000000001")


def test_a_verified_contact_sees_the_companys_tickets(chat, customer):
    colleague = Chat("colleague")
    customer.contacts.add(chat.contact, colleague.contact)
    colleague.say(*TICKET)
    assert Ticket.objects.get().protocol in chat.say("quais são os meus chamados abertos?")


def test_an_accountants_ticket_shows_to_none_of_their_customers(chat, customer):
    accountant = Chat("accountant")
    other = Customer.objects.create(name="Outra", document="52998224725")
    accountant.contact.customers.add(customer, other)
    chat.contact.customers.add(customer)
    accountant.say(*TICKET)
    assert not tickets.visible_to(chat.contact).exists()


def test_a_verified_contact_is_told_active_services_and_expiry_dates(chat, customer, fake_claude):
    chat.contact.customers.add(customer)
    fake_claude.says(orders(("query", "services")))
    assert (
        chat.say("oi", "o que está valendo pra mim?")
        == "Serviços ativos de *Padaria Sol*:\n• LC Web"
    )
    assert len(fake_claude.requests) == 1
    reply = chat.say("quando vence o meu certificado?")
    assert "e-CNPJ A1: válido até 30/09/2027" in reply
    assert "e-CPF A3: *venceu* em 15/01/2027" in reply


@pytest.mark.parametrize(
    "question", ["quais serviços eu tenho ativos", "quando vence meu certificado"]
)
def test_a_cnpj_alone_proves_nothing(chat, customer, question):
    reply = chat.say(f"{question}? CNPJ 11.222.333/0001-81")
    assert "verificados" in reply
    assert "Padaria Sol" not in reply
