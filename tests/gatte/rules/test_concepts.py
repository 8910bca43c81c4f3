import pytest

from gatte.rules.concepts import read


@pytest.mark.parametrize(
    ("text", "concept"),
    [("pifou", "fault"), ("n tá imprimindo", "fails"), ("e-CNPJ", "certificate")],
)
def test_words_and_phrases_carry_their_concept(text, concept):
    assert concept in read(text).concepts


def test_a_message_without_a_word_of_the_trade_is_marked():
    assert "no_trade" in read("como faz gelatina").concepts
    assert "no_trade" not in read("como faz sangria").concepts
