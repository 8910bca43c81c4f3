"""Tickets, contacts, unread marks and canned replies in the inbox."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.models import Author, Message
from gatte.contacts.services import contacts
from gatte.conversations.rules.states import State
from gatte.desk.services import canned
from gatte.models import CannedReply, Contact, Escalation, Ticket
from gatte.templatetags.deadlines import sla
from tests.core.turns.views.polling import HTMX
from tests.gatte.chatting import NOW, TICKET
from tests.gatte.desk.views.test_inbox import INBOX, PERSON, asks, listed, url


def post(client, record, route, **fields):
    return client.post(url(record, route), fields, headers=HTMX)


def after(minutes):
    return NOW + timedelta(minutes=minutes)


@pytest.fixture
def ticket(chat):
    chat.say(*TICKET)
    return Ticket.objects.get()


def test_tickets_are_ordered_by_priority_and_then_deadline(desk, agent):
    def make(priority, minutes, **fields):
        return Ticket.objects.create(priority=priority, sla_due_at=after(minutes), **fields)

    paused = make("critical", 1, state="waiting_customer", assignee=agent)
    low, later, sooner = make("low", 1), make("high", 90), make("high", 30)
    make("critical", 1, state="resolved")
    assert listed(desk, kind="tickets") == [sooner, later, low]
    assert listed(desk, kind="tickets", tab="mine") == [paused]
    assert listed(desk, kind="tickets", tab="all") == [sooner, later, low, paused]


def test_an_answered_conversation_gives_way_to_one_whose_deadline_runs(desk):
    answered, unanswered = asks("a"), asks("b")
    post(desk, answered, "escalation-reply", text="Olá")
    assert listed(desk, tab="all") == [unanswered, answered]


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"sla_due_at": after(300)}, ("5 h left", "")),
        ({"sla_due_at": after(12)}, ("12 min left", "warning")),
        ({"sla_due_at": after(-3 * 24 * 60)}, ("3 d overdue", "danger")),
        ({"resolved_at": NOW, "sla_breached_at": NOW}, ("SLA missed", "")),
        ({"resolved_at": NOW, "sla_due_at": after(-5)}, None),
        ({}, None),
    ],
)
def test_the_countdown_says_how_a_ticket_stands(time_machine, fields, shown):
    time_machine.move_to(NOW, tick=False)
    standing = sla(Ticket(**fields))
    assert (standing and (standing.text, standing.tone)) == shown


def test_each_agent_has_their_own_unread_count(desk, chat, other_agent):
    def unread():
        return desk.get(INBOX).context["needs"].unread

    chat.say(PERSON)
    assert unread() == 1
    for seen in (10**12, 0):
        post(desk, chat.contact, "contact-read", seen=seen)
        assert unread() == 0
    chat.say("alguém?")
    assert unread() == 1
    post(desk, chat.contact, "contact-read", seen=10**12)
    desk.force_login(other_agent)
    assert unread() == 1


def test_a_comment_posted_twice_is_sent_once_with_its_file(desk, ticket):
    for _ in range(2):
        file = SimpleUploadedFile("passos.txt", b"1")
        sent = post(desk, ticket, "ticket-comment", text="Veja o anexo", id="d", file=file)
        assert sent.status_code == 204
    assert ticket.comments.count() == ticket.attachments.count() == 1
    assert Message.objects.filter(text__contains="Veja o anexo").count() == 1
    assert post(desk, ticket, "ticket-comment", text="Outro", id="d").status_code == 409


def test_a_private_comment_and_its_file_do_not_reach_the_customer(desk, ticket):
    last = Message.objects.latest("pk").pk
    file = SimpleUploadedFile("log.txt", b"1")
    post(desk, ticket, "ticket-comment", text="interno", mode="note", file=file)
    assert {each.author for each in Message.objects.filter(pk__gt=last)} == {Author.NOTE}


def test_a_ticket_with_no_contact_only_takes_notes(desk):
    ticket = Ticket.objects.create(description="Ligou reclamando")
    assert post(desk, ticket, "ticket-comment", text="oi").status_code == 400
    post(desk, ticket, "ticket-comment", text="retornar amanhã", mode="note")
    assert "retornar amanhã" in desk.get(url(ticket, "ticket")).text


def test_a_ticket_is_worked_from_its_page(desk, chat, ticket, other_agent):
    assert post(desk, ticket, "ticket-move", name="resolve").status_code == 409
    post(desk, ticket, "ticket-move", name="start")
    post(desk, ticket, "ticket-comment", text="Qual é a versão?", waits="on")
    chat.say("é a versão 12")
    post(desk, ticket, "ticket-edit", assignee=other_agent.pk)
    post(desk, ticket, "ticket-edit", priority="high")
    shown = desk.get(url(ticket, "ticket")).context["live"]
    assert shown["comments"].index("Qual é a versão?") < shown["comments"].index("é a versão 12")
    assert "In progress · bruno" in shown["heading"]
    assert Ticket.objects.get().priority == "high"


def test_taking_over_keeps_the_answers_and_only_one_agent_can(desk, chat, agent, other_agent):
    chat.say(*TICKET[:2])
    assert listed(desk, kind="contacts") == [chat.contact]
    assert "Marina Souza" in desk.get(url(chat.contact, "contact")).context["live"]["dossier"]
    post(desk, chat.contact, "contact-take-over")
    assert (chat.state, chat.escalation.agent) == (State.HUMAN, agent)
    assert desk.get(url(chat.contact, "contact")).url == url(chat.escalation)
    desk.force_login(other_agent)
    assert "ana has claimed" in post(desk, chat.contact, "contact-take-over").text


def test_an_agent_writes_first_to_a_new_number_once(desk, agent):
    reach = reverse("gatte:contact-reach")
    assert desk.post(reach, {"address": "98799"}).status_code == 400
    opened = desk.post(reach, {"address": "(41) 98799-1234", "name": "Rui"})
    contact = Contact.objects.get(address="5541987991234")
    assert opened["HX-Redirect"] == url(contact, "contact")
    for _ in range(2):
        post(desk, contact, "contact-write", text="Olá, Rui", id="d")
    assert Message.objects.get().text == "Olá, Rui"
    assert Escalation.objects.get().agent == agent


def test_a_ticket_opened_twice_from_a_conversation_is_one(desk, chat, agent):
    chat.say(PERSON)
    for _ in range(2):
        post(desk, chat.contact, "contact-ticket", description="TEF fora do ar", priority="high")
    ticket = Ticket.objects.get()
    assert (ticket.assignee, ticket.conversation) == (agent, chat.conversation)
    assert ticket.protocol in chat.last_received


def test_the_starter_replies_are_valid_and_an_unknown_variable_is_not(db):
    canned.load_starters()
    for reply in CannedReply.objects.all():
        reply.full_clean()
    with pytest.raises(ValidationError, match="nome"):
        CannedReply(shortcut="x", text="Olá, {nome}").full_clean()


def test_a_customers_braces_stay_text_in_a_canned_reply(desk):
    CannedReply.objects.create(shortcut="oi", text="{name}, sou {agent}")
    contact = contacts.find_or_create("x", display_name='{agent} {{ 7|add:7 }} "><script>')
    text = desk.get(url(contact, "contact")).text
    assert 'data-text="{agent} {{ 7|add:7 }} &quot;&gt;&lt;script&gt;, sou ana"' in text
