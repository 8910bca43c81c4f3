import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.contacts.rules.phones import Address, AddressKind, display, read


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("5541987991234", "+5541987991234"),
        ("554187991234", "+5541987991234"),
        ("(41) 98799-1234", "+5541987991234"),
        ("+55 41 9 8799-1234", "+5541987991234"),
        ("041 8799-1234", "+5541987991234"),
        ("0 15 41 98799-1234", "+5541987991234"),
        ("554187991234@s.whatsapp.net", "+5541987991234"),
        ("(55) 98799-1234", "+5555987991234"),
        ("(41) 3333-1234", "+554133331234"),
        ("+351 912 345 678", "+351912345678"),
        ("+51 987 654 321", "+51987654321"),
        ("14155552671@s.whatsapp.net", "+14155552671"),
    ],
)
def test_a_phone_has_one_key(typed, key):
    assert read(typed) == Address(AddressKind.PHONE, key)


@pytest.mark.parametrize("typed", ["Cliente-42", "12345", "98799-1234", "419.879.912-34", ""])
def test_anything_else_is_an_api_id(typed):
    assert read(typed) == Address(AddressKind.API, typed)
    assert display(read(typed)) == typed


def test_an_id_is_never_a_phone():
    assert read("5541987991234", as_id=True) == Address(AddressKind.API, "5541987991234")
    assert read("5541987991234@lid").kind is AddressKind.WHATSAPP


@pytest.mark.parametrize("shown", ["(41) 98799-1234", "(11) 3333-1234", "+351 912 345 678"])
def test_phones_are_shown_as_people_write_them(shown):
    assert display(read(shown)) == shown


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["", "+", "55", "+55"]), st.text("0123456789", min_size=8, max_size=13))
def test_a_key_and_its_display_read_back_as_the_same_address(prefix, digits):
    address = read(prefix + digits)
    assert read(address.key) == read(display(address)) == address
