from datetime import date

import pytest

from consultor.rules import planner
from consultor.rules.actions import Pin
from consultor.rules.brief import Brief, Sheet

BRIEF = Brief(date(2027, 3, 8), adapter=None, sheets=[Sheet(1, "vendas.csv")])


@pytest.mark.parametrize(
    ("text", "is_undone", "rest"),
    [
        ("fixa isso", False, ""),
        ("Pode fixar essa resposta, por favor?", False, ""),
        ("Ótimo! Guarda essa resposta como evidência.", False, ""),
        ("põe no deck", False, ""),
        ("coloca esse gráfico na apresentação", False, ""),
        ("salva o resultado nas evidências", False, ""),
        ("margem por produto, e põe no deck", False, "margem por produto"),
        ("qual o total? fixa isso e faz o diagnóstico", False, "qual o total? faz o diagnóstico"),
        ("desafixa", True, ""),
        ("tira essa resposta do deck", True, ""),
    ],
)
def test_a_request_to_pin_is_taken_out_of_its_message(text, is_undone, rest):
    [pin], left = planner.pins(text, BRIEF)
    assert (type(pin), pin.is_undone, left) == (Pin, is_undone, rest)


@pytest.mark.parametrize(
    "text",
    [
        "a despesa é fixa",
        "tem despesa variável e fixa",
        "a equipe é pequena, fixa, e ganha pouco",
        "põe o cartão da Ana no quadro",
        "põe a logo no deck",
        "não fixa isso",
        "tira isso",
    ],
)
def test_other_words_pin_nothing(text):
    assert planner.pins(text, BRIEF) == ((), text)
