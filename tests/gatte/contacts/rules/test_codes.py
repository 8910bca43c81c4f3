import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatte.contacts.rules import codes, taxpayer_ids


@pytest.mark.parametrize("typed", ["048213", "048 213", "é 048-213.", "0 4 8 2 1 3", "cod:048213"])
def test_a_code_is_found_and_hidden_however_it_is_typed(typed):
    assert codes.find(typed) == "048213"
    assert not any(map(str.isdigit, codes.hide(typed)))


@pytest.mark.parametrize(
    "text", ["11.222.333/0001-81", "529 982 247 25", "BR-123456", "41 98799-1234", "R$ 100.000"]
)
def test_other_numbers_are_no_code(text):
    assert (codes.find(text), codes.hide(text)) == (None, text)


@pytest.mark.parametrize(
    ("text", "document"),
    [
        ("é o cnpj 11.222.333/0001-81, obrigado", "11222333000181"),
        ("CNPJ11222333000181", "11222333000181"),
        ("da loja 12.abc.345/01de-35", "12ABC34501DE35"),
        ("cpf 529 982 247 25", "52998224725"),
        ("11.222.333/0001-82", None),
    ],
)
def test_a_document_is_found_inside_a_sentence(text, document):
    assert taxpayer_ids.find(text) == document


@given(st.text("abc ,.:-\n", max_size=12), st.integers(0, 999_999), st.text("abc ,.\n", max_size=9))
def test_a_code_among_words_never_survives_hiding(before, number, after):
    assert f"{number:06d}" not in codes.hide(f"{before} {number:06d}{after}")
