"""What the desk holds back, keeps or lets an agent undo."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Author, Message
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from gatte.conversations.rules.states import State
from gatte.models import Channel, Conversation, Escalation, Ticket
from tests.gatte.chatting import TICKET
from tests.gatte.desk.views.test_actions import post, ticket
from tests.gatte.desk.views.test_inbox import PERSON, asks, escalation, move, reply, state_of, url

__all__ = ["escalation", "ticket"]


@pytest.mark.parametrize("way", ["contact-take-over", "contact-write", "phone", "no way"])
def test_a_forms_answers_are_kept_on_every_way_to_a_person(desk, chat, way):
    chat.say(*TICKET[:3])
    if way == "phone":
        draft = Draft("Oi", channel=f"{Channel.PREFIX}1")
        messages.write(chat.contact.thread_id, chat.conversation.pk, Author.AGENT, draft)
        move(desk, chat.escalation, "claim")
    elif way != "no way":
        post(desk, chat.contact, way, text="Olá")
    if way != "no way":
        chat.contact.refresh_from_db()
        assert (chat.contact.name, chat.contact.email) == TICKET[1:3]
    post(desk, chat.contact, "contact-ticket", description="PDV", priority="low")
    assert Ticket.objects.values_list("name", "email").get() == TICKET[1:3]
    if chat.escalation:
        move(desk, chat.escalation, "hand_back")
        chat.say("4")
        assert chat.state == State.TICKET_FLOW_S3


def test_an_unfilled_variable_never_reaches_the_customer(desk, chat, ticket):
    def refusal(record, route):
        return post(desk, record, route, text="O protocolo é {protocol}, {first_name}").text

    assert "{first_name}, {protocol}" in refusal(chat.contact, "contact-write")
    assert "{protocol}" in refusal(ticket, "ticket-comment")
    chat.say(PERSON)
    assert "{protocol}" in refusal(chat.escalation, "escalation-reply")
    assert not Message.objects.filter(text__contains="{").exists()
    assert reply(desk, chat.escalation, 'envie {"id": 1} ou {x}').status_code == 204
    assert reply(desk, chat.escalation, "falta {protocol}", mode="note").status_code == 204


def test_a_close_is_undone_by_its_holder_until_a_newer_chat_opens(
    desk, chat, escalation, agent, other_agent
):
    move(desk, escalation, "claim"), move(desk, escalation, "close")
    desk.force_login(other_agent)
    assert post(desk, escalation, "escalation-reopen").status_code == 403
    desk.force_login(agent)
    post(desk, escalation, "escalation-reopen")
    assert chat.say("5") is None
    assert (chat.escalation.agent, chat.escalation.rating) == (agent, None)
    move(desk, escalation, "close")
    chat.say(PERSON)
    assert post(desk, escalation, "escalation-reopen").status_code == 409
    assert "undo-close" not in desk.get(url(escalation)).text


@pytest.mark.parametrize("model", [Escalation, Conversation])
def test_closing_several_holds_those_with_an_unseen_message(desk, ana, chat, escalation, model):
    def close_all():
        return ana.list(model).act("close", *model.objects.all()).text

    quiet = asks("b")
    move(desk, escalation, "claim"), move(desk, quiet, "claim")
    chat.say("espera, tem mais uma coisa")
    assert "written again" in close_all()
    assert (state_of(escalation), state_of(quiet)) == ("claimed", "closed")
    post(desk, chat.contact, "contact-read", seen=10**9)
    close_all()
    assert state_of(escalation) == "closed"


@pytest.mark.parametrize("answer", ["voltou a travar hoje cedo", ""])
def test_resolving_over_an_unseen_answer_is_held_on_every_page(desk, ana, chat, ticket, answer):
    post(desk, ticket, "ticket-comment", text="Funcionou?", waits="on")
    [shown] = re.findall(r'data-message="(\d+)"', desk.get(url(ticket, "ticket")).text)
    page = ana.open(ticket)
    chat.say(answer, files=[] if answer else [SimpleUploadedFile("erro.png", b"png")])
    assert "written again" in post(desk, ticket, "ticket-move", name="resolve", seen=shown).text
    assert "written again" in page.press("resolve").text
    assert "written again" in ana.list(Ticket).act("resolve", ticket).text
    post(desk, ticket, "ticket-read", seen=10**18)
    ana.list(Ticket).act("resolve", ticket)
    assert Ticket.objects.get().state == "resolved"


def test_waiting_for_the_answer_sends_one_message_once(desk, ticket, agent):
    before = Message.objects.count()
    for _ in range(2):
        post(desk, ticket, "ticket-comment", text="Qual é a versão?", waits="on", id="d")
    asked = Ticket.objects.get()
    assert (asked.state, asked.assignee, asked.sla_due_at) == ("waiting_customer", agent, None)
    assert (Message.objects.count(), asked.comments.count()) == (before + 1, 1)
    post(desk, ticket, "ticket-move", name="resolve")
    assert "Reopen" in post(desk, ticket, "ticket-comment", text="E agora?", waits="on").text
    assert (
        post(desk, ticket, "ticket-comment", text="x", waits="on", mode="note").status_code == 204
    )


def test_the_loser_of_a_claim_is_told_a_name(desk, escalation, agent, other_agent):
    agent.first_name, agent.last_name = "Ana", "Prado"
    agent.save()
    move(desk, escalation, "claim")
    desk.force_login(other_agent)
    for lost in (move(desk, escalation, "claim"), reply(desk, escalation, "oi")):
        assert lost.text == "Ana Prado has claimed this conversation."
