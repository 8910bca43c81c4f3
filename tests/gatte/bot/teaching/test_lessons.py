import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.bot.reading.acts import Act
from gatte.bot.teaching.rules import lessons
from gatte.bot.teaching.rules.lessons import Lessons
from gatte.conversations.rules.intents import Intent

TAUGHT = Lessons([("quero ativar o módulo de comanda", Intent.CAPTURE_LEAD)])


@pytest.mark.parametrize(
    "text",
    [
        "Bom dia! QUERO ativar modulo de comanda, pfv",
        "módulo de comanda, quero ativar",
        "quero ativar o modulo de comnada",
        "quero ativar o módulo de comanda hoje",
    ],
)
def test_close_wording_is_recalled(text):
    assert TAUGHT.recall(text).act is Act.BUY


@pytest.mark.parametrize(
    "text",
    [
        "não quero ativar o módulo de comanda",
        "quero desativar o módulo de comanda",
        "quero ativar o módulo de estoque",
        "quero ativar o módulo de comanda, me passa pra um atendente",
        "comanda",
        "",
    ],
)
def test_wording_that_may_mean_something_else_is_not(text):
    assert TAUGHT.recall(text) is None


@settings(max_examples=50)
@given(st.text(max_size=40).filter(lessons.has_words))
def test_any_example_recalls_itself_unless_a_rule_reads_it(text):
    found = Lessons([(text, Intent.FAQ)]).recall(text)
    assert (found is None) == lessons.is_ruled(text)
    assert lessons.key(f" {text}!") == lessons.key(text)
