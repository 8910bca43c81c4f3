"""Two contacts become one, and nothing of either is lost."""

import json
import zipfile
from collections import Counter

import pytest
from django.apps import apps
from django.urls import reverse

from balcao.core.errors import Conflict
from balcao.core.jobs.models import Milestone
from balcao.core.jobs.services import starters
from balcao.core.models import Message, Thread, TransitionLog
from balcao.core.records.services import merging
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import assistants, intake, turns
from balcao.core.turns.services.messages import Draft
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.merging.services import merges
from gatte.models import Contact, Customer, Escalation, Identity, Label, Lead, ReadMark, Ticket
from gatte.privacy.services import privacy
from gatte.sales.services import leads
from gatte.tickets.services import tickets
from tests.core.api.calling import PHONE, Caller, problem
from tests.core.console.browsing import Visitor
from tests.gatte.channels.conftest import evolution, line, meta
from tests.gatte.chatting import LEAD, TICKET, Chat

__all__ = ["evolution", "line", "meta"]

OTHER = "5511955550000"
SPELLINGS = [("5215512345678", "525512345678"), ("541123456789", "5491123456789")]


@pytest.fixture
def other(chat):
    return Chat(OTHER)


def census():
    return Counter({m._meta.label: m._base_manager.count() for m in apps.get_models(True)})


def test_two_busy_contacts_lose_only_what_they_had_twice(chat, other, agent, supervisor):
    customer = Customer.objects.create(name="Padaria", document="11222333000181")
    for each in (chat, other):
        each.say(*TICKET, "5", "Mercado Lima", f"caixa para {each.contact.address}", "sim")
        each.say("quero um atendente")
        each.contact.customers.add(customer)
        ReadMark.objects.create(user=agent, contact=each.contact)
    held = escalations.perform(other.escalation, Move("claim", agent))
    chat.escalation.labels.add(Label.objects.create(name="urgente"))
    Escalation.objects.filter(pk=held.pk).update(snoozed_at=held.created_at)
    furthest = leads.perform(other.contact.leads.get(), Move("mark_contacted", agent))
    before = census()

    into = merges.merge(other.contact, chat.contact, supervisor)

    assert before - census() == dict.fromkeys(
        ["gatte.Contact", "core.Thread", "gatte.ReadMark", "gatte.Contact_customers"], 1
    )
    assert into.thread.messages.count() == before["core.Message"]
    assert (into.tickets.count(), into.escalations.count(), into.leads.count()) == (2, 2, 2)
    assert into.escalations.get(ended_at=None, snoozed_at=None, labels__name="urgente") == held
    assert into.conversations.get(closed_at=None) == held.conversation
    lead = leads.open_for(into).get()
    assert lead == furthest
    assert PHONE in lead.interest
    assert OTHER in lead.interest
    assert f"#{lead.pk}" in into.leads.get(state=Lead.State.LOST).outcome_reason


def test_the_bot_stays_silent_for_someone_whom_an_agent_holds(chat, other, agent):
    other.say("quero um atendente")
    escalations.perform(other.escalation, Move("claim", agent))
    chat.say(*LEAD[:2])
    merges.merge(other.contact, chat.contact, None)
    assert chat.say("alguém aí?") is None
    assert chat.state == State.HUMAN


def test_the_api_merges_and_both_addresses_keep_working(gateway, supervisor, webhook_receiver):
    webhook_receiver.subscribe("contact.merged")
    gateway.say("oi", PHONE, id="1")
    gateway.say("bom dia", "site-7", id="1", name="Marina")
    boss = Caller(supervisor, "gatte")

    merged = boss.post("contacts/merge/", contact="site-7", into="(41) 98799-1234").json()

    assert (merged["contact"], merged["display_name"]) == (PHONE, "Marina")
    assert set(merged["addresses"]) == {f"+{PHONE}", "site-7"}
    assert gateway.say("menu", "site-7").json()["replies"]
    for address in (PHONE, "site-7"):
        said = boss.results("messages/", contact=address, author="contact")
        assert [each["text"] for each in said] == ["oi", "bom dia", "menu"]
    assert [each["data"] for each in webhook_receiver.received()] == [
        {"contact": "site-7", "into": PHONE}
    ]
    assert problem(boss.post("contacts/merge/", contact="site-7", into=PHONE)) == (400, "into")
    assert problem(boss.post("contacts/merge/", contact="nobody", into=PHONE)) == (404,)
    assert problem(boss.post("contacts/merge/", contact=PHONE)) == (400, "into")


def test_a_turn_that_was_being_decided_is_answered_once(chat, other, monkeypatch):
    bot = assistants.named("gatte")
    decide = bot.decide

    def merged_meanwhile(incoming):
        monkeypatch.setattr(bot, "decide", decide)
        decision = decide(incoming)
        merges.merge(other.contact, chat.contact, None)
        return decision

    chat.say("oi")
    turn = other.post("4")
    monkeypatch.setattr(bot, "decide", merged_meanwhile)
    turns.take(other.contact.thread_id)
    turns.take(chat.contact.thread_id)
    assert turn.messages.filter(author="bot", thread=chat.contact.thread).count() == 1


def test_a_message_that_found_its_contact_just_before_the_merge_follows_it(
    gateway, chat, other, monkeypatch
):
    stale = contacts.find(OTHER)
    merges.merge(stale, chat.contact, None)
    monkeypatch.setattr(contacts, "find", lambda *address, **how: stale)
    assert gateway.say("oi", OTHER, name="Marina").json()["replies"]
    assert chat.contact.thread.messages.count() == 2
    with pytest.raises(Conflict, match=r"merged|mesclado"):
        tickets.create(Ticket(contact=stale, description="Ligou"))


def test_a_row_that_cannot_move_and_holds_something_stops_the_merge(chat, other):
    for each in (chat, other):
        each.say("oi")
    with pytest.raises(Conflict, match="convers"):
        merging.repoint(other.contact, chat.contact)


def test_an_object_and_a_null_make_the_object(contact):
    for kept, other in (({"a": 1}, None), (None, {"a": 1})):
        contact.custom_fields = kept
        merging.fill_in(contact, Contact(pk=0, custom_fields=other), "custom_fields")
        assert contact.custom_fields == {"a": 1}


def test_each_reply_goes_to_the_phone_that_asked(line):
    line.say("oi", sender=PHONE)
    line.receive(line.fake.text("bom dia, tudo bem por aí", sender=OTHER))
    merges.merge(contacts.find(OTHER), contacts.find(PHONE), None)
    line.wait(10)
    line.say("menu", sender=PHONE)
    assert [each.to.partition("@")[0] for each in line.fake.sent] == [PHONE, OTHER, PHONE]


@pytest.mark.parametrize("pair", SPELLINGS)
def test_both_spellings_are_one_contact_and_each_is_answered_as_given(line, pair):
    for phone in pair:
        line.say("menu", sender=phone)
    assert Contact.objects.count() == 1
    assert [each.to.partition("@")[0] for each in line.fake.sent] == list(pair)


@pytest.mark.parametrize("pair", SPELLINGS)
def test_an_upgrade_merges_the_pairs_that_it_finds(db, pair):
    lone = f"+{pair[0][:-1]}0"
    for key in (*(f"+{each}" for each in pair), lone):
        old = contacts.create(phones.Address(phones.AddressKind.PHONE, key), key)
        intake.post(old.thread_id, Draft("oi"))
    Milestone.objects.all().delete()

    starters.load_starters()

    one = contacts.find(f"+{pair[0]}")
    assert (one.address, one.thread.messages.count()) == (f"+{pair[1]}", 2)
    assert contacts.find(lone).address == lone
    assert Contact.objects.count() == Identity.objects.count() == 2


def test_export_and_erasure_reach_what_the_merged_contact_was_known_by(chat, other, supervisor):
    Contact.objects.filter(pk=chat.contact.pk).update(name="Zu", email="zu@example.com")
    Contact.objects.filter(pk=other.contact.pk).update(name="Zuleica Quaresma", email="z@q.example")
    other.say("oi")
    privacy.export(other.contact, supervisor).close()
    neighbour = Chat("neighbour")
    neighbour.say("a Zuleica Quaresma (z@q.example, 11 95555-0000) indicou")
    into = merges.merge(other.contact, chat.contact, supervisor)

    with zipfile.ZipFile(privacy.export(into, supervisor)) as archive:
        records = json.loads(archive.read("data.json"))["records"]
    assert records["gatte.formercontact"][0]["name"] == "Zuleica Quaresma"
    privacy.erase(into, supervisor)

    assert (
        Message.objects.get(author="contact").text == "a [apagado] ([apagado], [apagado]) indicou"
    )
    assert Thread.objects.count() == 1
    logged = TransitionLog.objects.filter(record_type="gatte.contact")
    assert [each.name for each in logged] == ["erase"]


def test_a_supervisor_finds_the_duplicate_compares_and_merges(chat, other, supervisor):
    Contact.objects.update(email="marina@example.com")
    Contact.objects.filter(pk=other.contact.pk).update(name="Marina Souza")
    sonia, start = Visitor(supervisor), reverse("gatte:contact-merge", args=[chat.contact.pk])
    for asked in ({}, {"q": "souza marina"}, {"q": "95555"}):
        assert f"?other={other.contact.pk}" in sonia.get(start, **asked).text
    assert "Merge for good" in sonia.get(start, other=other.contact.pk).text

    chosen = {"other": other.contact.pk, "into": other.contact.pk}
    pages = [sonia.client.post(f"{start}confirm/", chosen, follow=True).text for _ in range(2)]

    assert "now one" in pages[0]
    assert "(41) 98799-1234 · marina@example.com" in pages[0]
    assert "already merged" in pages[1]
    assert Contact.objects.get() == other.contact
    old_chat = sonia.get(reverse("gatte:contact", args=[chat.contact.pk]))
    assert old_chat.path == reverse("gatte:contact", args=[other.contact.pk])
