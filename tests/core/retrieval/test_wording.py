import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.core.retrieval import wording


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("Oi, bom dia! Vcs abrem hj?", "vocês abrem hoje?"),
        ("GOSTARIA DE SABER O PREÇO", "o preço"),
        ("bom dia", "bom dia"),
        ("tem tamanho P?", "tem tamanho P?"),
        ("o modelo P-20 n liga", "o modelo P-20 não liga"),
    ],
)
def test_the_models_read_a_question_written_out_and_without_its_greeting(typed, tidy):
    assert wording.tidy(typed) == tidy


@pytest.mark.parametrize(
    ("one", "other"),
    [("NF-e", "nfe"), ("pq?", "Porque"), ("R$ 1.500", "r$1500"), ("p/ mim", "para mim")],
)
def test_spellings_of_one_question_share_a_form(one, other):
    assert wording.forms(one)[-1] == wording.forms(other)[-1]


def test_two_numbers_are_not_read_as_one():
    assert wording.forms("versão 1.2")[-1] != wording.forms("versão 12")[-1]


@given(st.text())
def test_a_greeting_changes_no_question(text):
    question = f"garantia {text} produto"
    assert wording.gist(f"Olá! {question}, por favor") == wording.gist(question)
