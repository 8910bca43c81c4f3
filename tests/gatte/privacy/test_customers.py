"""Erasing someone who is both a contact and a customer, by CPF."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import jobs
from balcao.core.models import WebhookEndpoint
from gatte.contacts.services import imports
from gatte.models import Contact, Customer, CustomerImport, Ticket
from gatte.tickets.services import tickets
from tests.core.api.calling import PHONE, Caller, problem
from tests.core.console.browsing import url
from tests.gatte.chatting import Chat
from tests.gatte.privacy.test_services import EMAIL, NAME, media, places_naming_her

__all__ = ["media"]

CPF, CNPJ = "529.982.247-25", "11222333000181"


@pytest.fixture
def customer(chat, media):
    Contact.objects.update(name=NAME)
    return Customer.objects.create(name=NAME, document="52998224725", email=EMAIL)


def previewed(user, row):
    job = imports.start(user, SimpleUploadedFile("c.csv", f"nome;cpf/cnpj\n{row}\n".encode()))
    jobs.run(job)
    return job


def test_one_erasure_takes_the_customer_too(customer, chat, sonia, supervisor, media):
    WebhookEndpoint.objects.create(name="CRM", url="https://crm.example", events=["ticket.changed"])
    said = f"{NAME}, CPF {CPF}, {EMAIL}"
    theirs = Ticket(contact=Chat("son").contact, customer=customer, description=said)
    theirs.custom_fields = {"titular": NAME}
    tickets.create(theirs)
    previewed(supervisor, f"{NAME};{CPF}")
    unrelated = previewed(supervisor, f"Padaria;{CNPJ}")
    assert {"files", "gatte_customerimport", "core_outboxentry"} <= places_naming_her(media)

    page = sonia.get(url(Contact, "erase", chat.contact.pk))
    assert CPF in page.text
    page.submit(understood="on", customers=customer.pk)

    assert places_naming_her(media) == set()
    assert Ticket.objects.get().description == "[apagado], CPF [apagado], [apagado]"
    assert not Customer.objects.exists()
    kept = CustomerImport.objects.values_list("pk", "state", "due_at")
    assert list(kept) == [(unrelated.pk, "preview", None)]


def test_the_api_erases_only_a_customer_who_may_be_that_person(customer, chat, supervisor):
    chat.contact.customers.create(name="Padaria", document=CNPJ)
    Customer.objects.create(name="Outra Pessoa", document="11144477735")
    boss = Caller(supervisor, "gatte")
    for document in (CNPJ, "11144477735", "x"):
        refused = boss.post("contacts/erase/", contact=PHONE, customers=[CPF, document])
        assert problem(refused) == (400, "customers")
    assert boss.post("contacts/erase/", contact=PHONE, customers=[CPF]).status_code == 204
    assert {each.name for each in Customer.objects.all()} == {"Padaria", "Outra Pessoa"}
