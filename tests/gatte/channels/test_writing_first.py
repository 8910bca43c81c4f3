"""A first message to someone who has never written, and choosing its channel."""

import pytest
from django.urls import reverse

from balcao.core.models import Author, Message
from gatte.channels.rules.causes import Cause
from gatte.conversations import services as conversations
from gatte.desk.services import outreach
from gatte.models import Channel, Contact, Ticket
from tests.core.api.calling import problem
from tests.core.turns.views.polling import HTMX
from tests.fake_whatsapp import CUSTOMER

WRITE = "gatte/contacts/messages/"
TYPED = "(41) 98799-1234"


def delivery_of(desk):
    return desk.results("gatte/messages/")[-1]["delivery"]


def inbox_of(ana, contact):
    return ana.get(reverse("gatte:contact", args=[contact.pk])).text


def press(ana, action, contact, **fields):
    return ana.client.post(reverse(f"gatte:{action}", args=[contact.pk]), fields, headers=HTMX)


def test_evolution_takes_a_first_message_and_its_answer_joins_the_chat(evolution, desk, agent):
    made = desk.post(WRITE, contact=TYPED, name="Marina", text="Seu pedido chegou")
    assert (made.status_code, made.json()["delivery"]["state"]) == (201, "pending")
    evolution.deliver()
    assert [(each.to, each.text) for each in evolution.fake.sent] == [
        (CUSTOMER, "Seu pedido chegou")
    ]
    assert delivery_of(desk)["state"] == "sent"
    evolution.say("que bom", sender="554187991234")
    assert (evolution.escalation.agent, len(evolution.fake.sent)) == (agent, 1)


def test_a_number_that_is_not_on_whatsapp_shows_as_failed(evolution, desk):
    evolution.fake.strangers.add(CUSTOMER)
    desk.post(WRITE, contact=TYPED, text="Olá")
    evolution.deliver()
    assert delivery_of(desk)["state"] == "failed"
    assert Cause.UNDELIVERABLE in delivery_of(desk)["cause"]


def test_meta_refuses_free_text_beforehand_and_nothing_is_left_behind(meta, desk, ana):
    refused = desk.post(WRITE, contact=TYPED, text="Olá")
    assert (problem(refused), refused.json()["detail"]) == ((409,), Cause.NEVER_WROTE)
    assert not Contact.objects.exists()
    contact = outreach.new_contact(TYPED, "")
    assert "Choose a template" in inbox_of(ana, contact)
    assert press(ana, "contact-write", contact, text="Olá").status_code == 409
    assert not Message.objects.exists()


def test_with_two_channels_the_agent_chooses_and_the_choice_lasts(meta, evolution, desk, ana):
    contact = outreach.new_contact(TYPED, "")
    assert problem(desk.post(WRITE, contact=TYPED, text="Olá")) == (409, "channel")
    assert "Choose which of the company" in inbox_of(ana, contact)
    assert press(ana, "contact-channel", contact, channel=evolution.channel.pk).status_code == 204
    assert press(ana, "contact-write", contact, text="um").status_code == 204
    refused = desk.post(WRITE, contact=TYPED, text="não vai", channel=meta.channel.pk)
    assert problem(refused) == (409,)
    desk.post(WRITE, contact=TYPED, text="dois")
    meta.say("escrevi para o outro número")
    desk.post(WRITE, contact=TYPED, text="três")
    meta.deliver()
    evolution.deliver()
    assert (evolution.fake.texts, meta.fake.texts) == (["um", "dois"], ["três"])


def test_a_notice_with_no_channel_chosen_fails_and_goes_once_one_is(meta, evolution, desk, ana):
    made = desk.post("gatte/tickets/", contact=CUSTOMER, description="Troca de óleo").json()
    comment = desk.post(f"gatte/tickets/{made['id']}/comments/", text="Está pronto", public=True)
    assert delivery_of(desk) == {"state": "failed", "cause": Cause.NOT_CHOSEN}
    page = reverse("gatte:ticket", args=[made["id"]])
    assert Cause.NOT_CHOSEN in ana.get(page).text
    contact = Ticket.objects.get().contact
    press(ana, "contact-channel", contact, channel=evolution.channel.pk)
    press(ana, "contact-retry", contact, message=comment.json()["message"])
    evolution.deliver()
    assert "Está pronto" in evolution.fake.texts[0]
    assert "tick is-sent" in ana.get(page).text


def test_once_a_channel_is_deleted_nothing_looks_sent(evolution, desk, ana):
    evolution.say("9")
    Channel.objects.get().delete()
    assert problem(desk.post(WRITE, contact=TYPED, text="Olá")) == (409,)
    conversations.notify(evolution.contact, "aviso")
    assert delivery_of(desk) == {"state": "failed", "cause": Cause.NO_CHANNEL}


def test_with_no_channel_the_bubble_says_that_it_is_only_stored(desk, ana):
    contact = outreach.new_contact(TYPED, "")
    assert "A message is only stored" in inbox_of(ana, contact)
    assert desk.post(WRITE, contact=TYPED, text="Olá").json()["delivery"] is None
    assert "Not sent by WhatsApp" in inbox_of(ana, contact)


def test_a_gateways_contact_is_left_to_it_unless_a_channel_is_chosen(evolution, gateway, desk):
    gateway.say("9")
    assert desk.post(WRITE, contact=TYPED, text="um").json()["delivery"] is None
    desk.post(WRITE, contact=TYPED, text="dois", channel=evolution.channel.pk)
    evolution.deliver()
    assert evolution.fake.texts == ["dois"]


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"contact": "98799"}, "contact"),
        ({"contact_type": "id"}, "contact"),
        ({"channel": 999}, "channel"),
        ({"quoted": 999}, "quoted"),
        ({"template": {"name": "retomar"}}, "template"),
    ],
)
def test_a_fault_is_named_and_stores_nothing(evolution, desk, given, field):
    assert problem(desk.post(WRITE, **{"contact": TYPED, "text": "Olá", **given})) == (400, field)
    assert evolution.said_by(Author.AGENT) == list(Contact.objects.all()) == []
