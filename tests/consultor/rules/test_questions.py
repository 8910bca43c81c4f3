import pytest

from consultor.rules import questions


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Quantos caminhões você tem?", "Qual é o tamanho da frota hoje?"),
        ("Qual seu tipo de carga?", "Que mercadorias vocês transportam?"),
        ("Qual o faturamento mensal?", "Quanto a empresa fatura por mês, mais ou menos?"),
        ("Quantos funcionários?", "Poderia me dizer quantas pessoas trabalham aí?"),
    ],
)
def test_a_reworded_question_is_the_same_question(first, again):
    assert questions.is_repeat(again, [first])


@pytest.mark.parametrize("other", ["Quantas rotas estão ativas?", "Qual é o custo mensal?"])
def test_a_question_on_something_else_is_new(other):
    assert not questions.is_repeat(
        other, ["Quantos caminhões você tem?", "Qual o faturamento mensal?"]
    )


def test_only_the_first_new_question_stays():
    message = "Entendi.\n1) Quantos caminhões?\n2) Qual a carga? Quantas rotas?\nSeguimos."
    assert questions.limit(message, ["E o prazo?"], ["Qual o tamanho da frota?"]) == (
        "Entendi.\n2) Qual a carga?\nSeguimos.",
        "Qual a carga?",
    )


def test_an_actions_question_is_asked_when_the_message_has_none():
    assert (
        questions.limit("Certo.", ["Qual a carga? E a rota?"], [])[0] == "Certo.\n\nQual a carga?"
    )
