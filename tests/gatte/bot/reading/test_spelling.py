import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.bot.reading.spelling import standardise


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Vc n tá aí?", "voce nao esta ai"),
        ("qro flr c/ algm pfv", "quero falar com alguem por favor"),
        ("S", "sim"),
        ("ATENDEEEENTE", "atendente"),
        ("nãooo, obggg", "nao obrigado"),
        ("errrrro no acessssso, por favorrr", "erro no acesso por favor"),
        ("kkkkkkk", "kkk"),
        ("erro 5000", "erro 5000"),
    ],
)
def test_chat_spelling_becomes_standard(typed, standard):
    assert standardise(typed) == standard


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text() | st.text("aknrsq ", max_size=12))
def test_standard_spelling_stays_as_it_is(text):
    assert standardise(standardise(text)) == standardise(text)
