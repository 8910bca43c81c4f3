import pytest

from gatte.contacts.services import contacts
from gatte.models import Contact, Customer, Ticket
from tests.core.console.browsing import Visitor, url


@pytest.fixture
def customer(db):
    return Customer.objects.create(name="Padaria Sol", document="11222333000181")


def identity(kind, key):
    return {"identities-TOTAL_FORMS": 2, "identities-1-kind": kind, "identities-1-key": key}


def test_an_added_contact_is_the_one_who_later_writes(ana, customer):
    ana.add(Contact, address="(41) 98799-1234", name="Marina", customers=[customer.pk])
    contact = contacts.find("554187991234")
    assert (contact.name, contact.customers.get()) == ("Marina", customer)


def test_adding_a_known_phone_points_to_its_contact(ana, contact):
    assert "already belongs to <a" in ana.add(Contact, address="41 8799-1234", name="Outra").text
    assert Contact.objects.get().name == ""


def test_linking_a_customer_verifies_a_contact(ana, contact, customer):
    assert ana.list(Contact, verified="yes").rows == []
    ana.open(contact).submit(customers=[customer.pk])
    assert ana.list(Contact, verified="yes").rows == [contact]


@pytest.mark.parametrize(
    "typed", ["(41) 98799-1234", "554187991234", "+55 41 987991234", "99-1234"]
)
def test_a_phone_is_found_however_it_is_typed(ana, contact, ticket, typed):
    contacts.find_or_create("5511912345678")
    assert ana.list(Contact, q=typed).rows == [contact]
    assert ana.list(Ticket, q=typed).rows == [ticket]


def test_a_protocol_is_found_however_it_is_typed(ana, ticket):
    digits = ticket.protocol.removeprefix("BR-")
    assert ana.list(Ticket, q=f"br{digits[:4]}.{digits[4:]}").rows == [ticket]


def test_a_second_phone_reaches_the_same_contact(ana, contact):
    ana.open(contact).submit(**identity("phone", "(11) 91234-5678"))
    assert contacts.find("5511912345678") == contact


@pytest.mark.parametrize(
    ("typed", "error"), [("1234", "needs its area code"), ("11 91234 5678", "already belongs")]
)
def test_a_second_phone_must_be_real_and_free(ana, contact, typed, error):
    contacts.find_or_create("5511912345678")
    assert error in ana.open(contact).submit(**identity("phone", typed)).text
    assert contact.identities.count() == 1


def test_a_contacts_own_address_stays(sonia, contact):
    assert "cannot be removed" in sonia.open(contact).submit(**{"identities-0-DELETE": "on"}).text
    assert contacts.find(contact.address) == contact


def test_a_cnpj_is_typed_and_found_with_punctuation(ana):
    ana.add(Customer, name="Padaria Sol", document="11.222.333/0001-81")
    customer = Customer.objects.get(document="11222333000181")
    assert ana.list(Customer, q="11.222.333/0001").rows == [customer]
    ana.open(customer).submit(name="Padaria Lua")
    assert Customer.objects.get(document="11222333000181").name == "Padaria Lua"


@pytest.mark.parametrize(
    ("typed", "error"),
    [("11.222.333/0001-81", "already exists"), ("11.222.333/0001-80", "not a valid CNPJ")],
)
def test_a_repeated_or_wrong_cnpj_is_refused(ana, customer, typed, error):
    assert error in ana.add(Customer, name="Outra", document=typed).text
    assert Customer.objects.count() == 1


def test_deleting_a_customer_names_no_table_of_links(admin_user, contact, customer):
    contact.customers.add(customer)
    page = Visitor(admin_user).get(url(Customer, "delete", customer.pk)).text
    assert "Padaria Sol" in page
    assert "contact-customer" not in page.lower()


def test_a_certificate_filter_shows_the_date_that_it_found(ana):
    shop = Customer.objects.create(name="Ótica Visão", document="11222333000181")
    for day in ("2026-01-05", "2027-03-01", "2027-03-20", "2027-03-30", "2029-01-01"):
        shop.certificates.create(name="e-CNPJ", expires_on=day)
        shop.services.create(name=day)
    for chosen, shown in (("", "01/01/2029"), ("expired", "01/03/2027"), ("soon", "20/03/2027")):
        page = ana.list(Customer, certificate=chosen, o="5")
        assert (shown in page.text, page.rows[0].service_count) == (True, 5)
