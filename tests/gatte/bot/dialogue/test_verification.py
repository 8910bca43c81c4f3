import re
from datetime import timedelta

import pytest

from balcao.core.jobs.services import sweeps
from balcao.core.models import OutboxEntry
from balcao.core.records.services.transitions import Move
from gatte.company.rules.texts import Text
from gatte.contacts.rules import codes
from gatte.conversations.rules.states import State
from gatte.models import Customer, Ticket, Verification
from gatte.tickets.services import tickets
from tests.fake_claude import orders
from tests.gatte.chatting import Chat

QUESTION = "quando vence o meu certificado?"
CNPJ, CPF, UNKNOWN = "11.222.333/0001-81", "529.982.247-25", "12.ABC.345/01DE-35"
REFUSED = Text.CODE_REFUSED.value


@pytest.fixture(autouse=True)
def bakery(db):
    customer = Customer.objects.create(
        name="Padaria Sol", document="11222333000181", email="dona@sol.example"
    )
    customer.certificates.create(name="e-CNPJ A1", expires_on="2027-09-30")
    return customer


@pytest.fixture
def code(smtp_server):
    """Reads the latest code from the mailbox."""
    return lambda: re.search(r"\d{6}", smtp_server.received()[-1].get_content())[0]


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06d}"


@pytest.mark.parametrize("opening", [(QUESTION, f"é {CNPJ}"), (f"{QUESTION} CNPJ {CNPJ}",)])
def test_the_right_code_links_the_contact_and_answers(chat, bakery, smtp_server, code, opening):
    assert "sol" not in chat.say(*opening).lower()
    assert [mail["To"] for mail in smtp_server.received()] == [bakery.email]
    assert "válido até 30/09/2027" in chat.say(f"o código é {code()}")
    assert list(chat.contact.customers.all()) == [bakery]


def test_wrong_codes_use_up_the_tries_until_another_is_sent(chat, code):
    chat.say(QUESTION, CNPJ)
    assert {chat.say(wrong(code())) for _ in range(codes.MOST_TRIES)} == {REFUSED}
    assert chat.say(code()) == REFUSED
    chat.say("não chegou, pode reenviar?")
    assert "30/09/2027" in chat.say(code())


def test_an_old_a_replaced_or_anothers_code_reveals_nothing(chat, code, clock):
    chat.say(QUESTION, CNPJ)
    first = code()
    assert Chat("other").say(QUESTION, CNPJ, first) == REFUSED
    assert chat.say("reenviar", first) == REFUSED
    clock.shift(codes.LIFETIME)
    assert chat.say(code()) == REFUSED
    assert not chat.contact.customers.exists()


def test_unknown_documents_and_missing_addresses_get_the_same_words(chat, smtp_server):
    Customer.objects.create(name="Sem E-mail", document="52998224725")
    talks = {
        tuple(Chat(f"id-{n}").say(text) for text in (QUESTION, document, "12345", "reenviar"))
        for n, document in enumerate((CNPJ, CPF, UNKNOWN))
    }
    assert len(talks) == 1
    assert {mail["To"] for mail in smtp_server.received()} == {"dona@sol.example"}


def test_codes_are_limited_by_contact_and_silently_by_customer(chat, smtp_server, monkeypatch):
    monkeypatch.setattr(codes, "MOST_FOR_A_CONTACT", 2)
    monkeypatch.setattr(codes, "MOST_FOR_A_CUSTOMER", 2)
    sent = chat.say(QUESTION, CNPJ, "reenviar")
    assert chat.say("reenviar") == Text.TOO_MANY_CODES.value
    assert Chat("other").say(QUESTION, CNPJ) == sent
    assert len(smtp_server.received()) == 2


def test_a_code_is_no_protocol_even_after_one_was_asked_for(chat, code):
    chat.say(QUESTION, CNPJ, "8")
    assert "30/09/2027" in chat.say(code())


def test_a_code_reaches_neither_claude_nor_the_stored_rows(chat, code, request):
    chat.say(QUESTION, CNPJ)
    secret = code()
    claude = request.getfixturevalue("fake_claude")
    claude.says(orders(("menu",)))
    chat.say(secret, f"digitei {secret} ali em cima, e agora o que faço")
    assert claude.requests
    assert secret not in str(claude.requests)
    sweeps.run()
    assert secret not in str(list(OutboxEntry.objects.values_list("payload")))
    assert secret not in str(list(Verification.objects.values_list("digest")))


def test_a_code_that_expires_unsent_is_never_sent(chat, smtp_server, clock):
    chat.say(QUESTION, CNPJ)
    clock.shift(codes.LIFETIME)
    sweeps.run()
    assert smtp_server.received() == []
    assert OutboxEntry.objects.get().payload == {}


@pytest.mark.parametrize("opening", [(QUESTION,), (QUESTION, CNPJ)])
def test_the_ways_out_work_at_both_steps(chat, smtp_server, opening):
    assert chat.say(*opening, "cancelar") == Text.FLOW_CANCELLED.value
    chat.say(*opening, "menu")
    assert chat.state is State.MENU
    chat.say(*opening, "atendente")
    assert chat.state is State.HUMAN


def test_cancelling_voids_the_code(chat, code):
    chat.say(QUESTION, CNPJ, "cancelar")
    assert chat.say(code()) == Text.CODE_TOO_LATE.value


def test_a_mistyped_document_is_asked_for_again(chat, smtp_server):
    assert chat.say(QUESTION, "11.222.333/0001-82") == Text.BAD_DOCUMENT.value
    assert "código" in chat.say(CNPJ)


def test_without_e_mail_an_agent_is_offered(chat):
    chat.say(f"{QUESTION} {CNPJ}", "sim")
    assert chat.state is State.HUMAN
    assert not Verification.objects.exists()


def test_a_verified_accountant_verifies_another_customer(chat, code):
    chat.contact.customers.create(name="Oficina Lua", document="52998224725")
    assert "Oficina Lua" in chat.say(QUESTION)
    chat.say(f"e o do {CNPJ}?")
    reply = chat.say(code())
    assert "30/09/2027" in reply
    assert "Oficina Lua" not in reply
    assert chat.contact.customers.count() == 2


def test_the_privacy_notice_is_in_a_contacts_first_reply_only(chat, clock):
    assert Text.PRIVACY_NOTICE.value in chat.say("oi")
    clock.shift(timedelta(days=1))
    reply = chat.say("oi")
    assert "assistente virtual" in reply
    assert Text.PRIVACY_NOTICE.value not in reply


def test_six_digits_still_answer_an_agents_question_after_verifying(chat, code, agent):
    chat.say(QUESTION, CNPJ)
    chat.say(code())
    ticket = tickets.create(Ticket(contact=chat.contact, description="Nota rejeitada"))
    tickets.perform(ticket, Move("start", agent))
    tickets.perform(ticket, Move("ask_customer", agent, "Qual é o número da nota?"))
    chat.say("104522")
    assert ticket.comments.last().text == "104522"
