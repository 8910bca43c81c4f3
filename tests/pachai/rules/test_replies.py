import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pachai.rules import inference, replies, vetting
from pachai.rules.situation import Decided, Situation
from tests.pachai.samples import CLOSING, OPTIONS, PAINS, PAUSE, VAGUE, heard

LAST = Decided(2, "O frete assusta", "Preço sem surpresa", "Mostrar o frete antes")
PATHS = [
    ["oi"],
    [VAGUE],
    PAINS,
    OPTIONS,
    [PAUSE],
    [*PAINS, CLOSING],
    [*PAINS, CLOSING, "sim"],
    [*PAINS, CLOSING, "não"],
]


def situation(*texts, verdicts=(), **more):
    history = heard(*texts)
    return Situation("Loja", "", verdicts, history, inference.infer(history), **more)


def reply(*texts, **more):
    return replies.reply(situation(*texts, **more))


def test_exploring_picks_up_the_words_and_asks_one_question():
    said = reply(f"Oi, bom dia! {VAGUE}")
    assert "“Tenho uma ideia meio vaga sobre o cadastro”" in said
    assert said.count("?") == 1


def test_an_acknowledgement_is_never_quoted():
    assert "“" not in reply("oi, tudo bem?")
    assert "afeta as vendas" in reply(*PAINS, "ok, entendi")


def test_converging_compares_the_users_own_options():
    said = reply(*PAINS, *OPTIONS)
    assert "encurtasse o formulário" in said
    assert "login pelo celular" in said


@pytest.mark.parametrize(
    "question",
    [
        "Qual opção seria melhor?",
        "quais alternativas eu teria",
        "O que você acha que eu poderia testar?",
        "Será que vale a pena comparar os dois?",
    ],
)
def test_a_question_is_never_named_as_an_option(question):
    for earlier in ([*PAINS, *OPTIONS], [*PAINS, OPTIONS[0]], [question, question]):
        assert question.rstrip("?") not in reply(*earlier, question)


def test_the_check_offers_the_form_and_a_no_goes_back_to_the_conversation():
    assert "formulário de veredito" in reply(*PAINS, CLOSING)
    assert "?" not in reply(*PAINS, CLOSING, "sim")
    declined = reply(*PAINS, CLOSING, "não")
    assert "formulário" not in declined
    assert declined.endswith("?")


def test_the_check_favours_none_of_several_options():
    said = reply(*PAINS, *OPTIONS, CLOSING)
    assert "afeta as vendas" in said
    assert "login" not in said


def test_a_return_recalls_the_topic_and_the_last_verdict_and_asks_what_changed():
    said = reply(*PAINS, PAUSE, "voltei", verdicts=[Decided(1, "a", "b"), LAST], is_return=True)
    assert all(part in said for part in ("afeta as vendas", LAST.pain, "nº 2", "mudou"))
    assert "pausar" not in said


def test_only_the_first_reply_recalls_the_last_verdict():
    assert LAST.decision in reply(VAGUE, verdicts=[LAST], is_first_message=True)
    assert LAST.pain not in reply(VAGUE, verdicts=[LAST])


@pytest.mark.parametrize("texts", PATHS)
def test_the_same_situation_never_gets_the_same_reply(texts):
    said = []
    for _ in range(45):
        said.append(reply(*texts, replies=said))
    assert len(set(said)) == len(said)


@settings(max_examples=60)
@given(st.lists(st.text() | st.sampled_from([*PAINS, *OPTIONS, CLOSING, PAUSE]), min_size=1))
def test_any_history_gets_a_short_reply_with_at_most_one_question(texts):
    for is_return in (False, True):
        said = reply(*texts, is_return=is_return)
        assert 0 < len(said) < 450
        assert said.count("?") <= 1


@pytest.mark.parametrize(
    "text",
    [
        "Registrei o seu veredito.",
        "Pronto, veredito registrado!",
        "A decisão foi tomada: encurtar o cadastro.",
        "Veredito: encurtar o cadastro.",
        "Está decidido, vamos encurtar. Algo mais?",
        "Vou registrar isso para você, tudo bem?",
        "O veredito nº 3 está registrado.",
        "Minha decisão é encurtar.",
        '{"dor": "cadastro"}',
        "Isso derruba 35% das vendas. Quem sente?",
        "Isso custa trinta mil por mês. Quem sente?",
        "",
    ],
)
def test_a_model_may_not_decide_record_or_invent(text):
    with pytest.raises(ValueError, match=r"chat message|figure|for the user"):
        vetting.check(text, "Perdemos 12 clientes. Está decidido", frozenset([2]))


@pytest.mark.parametrize(
    "text",
    [
        "Você falou em 12 clientes. Quem são eles?",
        "Isso está decidido para você? Se sim, registre no formulário de veredito.",
        "Você disse “está decidido”. É isso mesmo?",
        "O veredito nº 2 foi registrado com outra dor. O que mudou?",
        "A decisão é sua. Nada foi registrado ainda.",
    ],
)
def test_a_model_may_ask_quote_and_recall(text):
    assert vetting.check(text, "Perdemos 12 clientes. Está decidido", frozenset([2])) is None
