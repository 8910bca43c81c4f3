import pytest
from django.core.exceptions import ValidationError

from gatte.contacts.services import contacts
from gatte.models import Contact, Customer
from tests.threads import at_once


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
