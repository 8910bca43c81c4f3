import pytest

from gatte.rules.spelling import standardise


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Vc n tá aí?", "voce nao esta ai"),
        ("qro flr c/ algm pfv", "quero falar com alguem por favor"),
        ("ATENDEEEENTE", "atendente"),
        ("atendnete", "atendente"),
        ("atendete", "atendente"),
        ("sertificado", "certificado"),
        ("reclamaçãoo", "reclamacao"),
        ("erro 5000", "erro 5000"),
    ],
)
def test_chat_spelling_becomes_standard(typed, standard):
    assert standardise(typed) == standard


@pytest.mark.parametrize("word", ["pessoal", "atendendo", "chamando", "algum", "contatar"])
def test_a_real_word_is_not_taken_for_a_slip(word):
    assert standardise(word) == word
