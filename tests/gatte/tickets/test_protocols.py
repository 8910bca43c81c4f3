import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.tickets.rules import protocols


def test_generated_protocols_have_ten_digits_and_differ():
    made = {protocols.generate() for _ in range(50)}
    assert len(made) == 50
    assert all(re.fullmatch(r"BR-[0-9]{10}", protocol) for protocol in made)


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("BR-4820193756", "4820193756"),
        ("como tá o br 482 019 3756?", "4820193756"),
        ("*Br4820193756*", "4820193756"),
        ("BR – 48201.93756", "4820193756"),
        ("BR-4820193756 2 dias sem resposta", "4820193756"),
        ("BR-482019 2 dias sem resposta", "482019"),
        ("meu protocolo é o nº 4820193756", "4820193756"),
        ("protoclo: 4820", "4820"),
        ("chamado #77123", "77123"),
        ("br 123 456", "123456"),
        ("fico na BR-116, protocolo BR-0020193756", "0020193756"),
    ],
)
def test_a_protocol_is_found_however_it_is_typed(text, digits):
    assert protocols.find(text) == protocols.find_bare(text) == f"BR-{digits}"


@pytest.mark.parametrize(
    "text",
    [
        "a loja fica na BR-116",
        "BR 277 km 12",
        "rodovia BR 101 450",
        "BR-376 1500, galpão 2",
        "(41) 98799-1234",
        "5541987991234",
        "abre um chamado 41 98799-1234",
        "ana@loja.com.br 41987991234",
        "chamado de 05.01.2027",
        "abri em outubro de 2026",
        "4",
    ],
)
def test_roads_phones_and_dates_are_not_protocols(text):
    assert protocols.find(text) is None
    assert protocols.find_bare(text) is None


@pytest.mark.parametrize("text", ["4820193756", "é o 48201 93756", "anotei 4820193756 no papel"])
def test_digits_alone_count_only_when_asked_for(text):
    assert protocols.find(text) is None
    assert protocols.find_bare(text) == "BR-4820193756"


@settings(derandomize=True, deadline=None)
@given(
    st.text("0123456789", min_size=10, max_size=10),
    st.sampled_from(["BR-", "br", "Br ", "protocolo BR "]),
    st.sampled_from(["", " ", ".", "-"]),
    st.integers(1, 9),
)
def test_any_protocol_survives_being_split(digits, prefix, separator, cut):
    typed = f"oi, {prefix}{digits[:cut]}{separator}{digits[cut:]} por favor"
    assert protocols.find(typed) == f"BR-{digits}"
