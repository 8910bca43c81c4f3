from datetime import timedelta

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.records.services.transitions import Move
from gatte.desk.services import escalations
from gatte.models import Contact, Conversation, Customer, Demo, Escalation, Lead, Ticket
from gatte.sales.services import demos, leads
from gatte.tickets.services import tickets
from tests.core.console.browsing import Visitor, url
from tests.gatte.chatting import LEAD, NOW, TICKET, Chat


def serve(number, agent):
    """One customer who leaves a record of every kind."""
    chat = Chat(f"554198799000{number}")
    chat.say(*TICKET[:3])
    chat.say(TICKET[3], files=[SimpleUploadedFile("tela.png", b"png")])
    chat.say(TICKET[4], "menu", LEAD[0], *LEAD[2:4], "quero falar com um atendente")
    customer = Customer.objects.create(name="Padaria", document=f"1122233300018{number}")
    customer.certificates.create(name="A1", expires_on=NOW.date())
    chat.contact.customers.add(customer)
    tickets.perform(chat.contact.tickets.get(), Move("start", agent))
    leads.perform(chat.contact.leads.get(), Move("mark_contacted", agent))
    escalations.perform(chat.escalation, Move("claim", agent))
    demos.book(Demo(contact=chat.contact, host=agent, starts_at=NOW + timedelta(days=number)))


@pytest.mark.slow
def test_more_rows_take_no_more_queries(chat, agent, admin_user):
    root = Visitor(admin_user)
    serve(1, agent)
    before = {model: root.queries_to_list(model) for model in admin.site._registry}
    serve(2, agent)
    assert {model: root.queries_to_list(model) for model in before} == before


def test_every_record_has_a_page_and_every_list_can_be_searched(chat, agent, admin_user):
    root = Visitor(admin_user)
    serve(1, agent)
    for model, pages in admin.site._registry.items():
        if pages.search_fields:
            assert root.list(model, q="xyzzy 0'%²").rows == []
        if record := model.objects.first():
            assert root.open(record).response.context["original"] == record
    contact = Ticket.objects.get().contact
    for model in (Ticket, Lead, Demo, Escalation, Conversation):
        assert f"{url(model, 'changelist')}?contact=" in root.open(contact).text
        assert len(root.list(model, contact=contact.pk).rows) == 1
    assert root.list(Contact, customers=Customer.objects.get().pk).rows == [contact]
    assert "tela.png" in root.open(Ticket.objects.get()).text
