from decimal import Decimal

import pytest

from consultor.rules import restating

LOSS = "O plantão perde R$ 9 mil por mês."


@pytest.mark.parametrize(
    ("before", "after", "text", "is_linked", "expected"),
    [
        (LOSS, "O plantão perde R$ 12 mil", "Tratar: o plantão perde R$ 9 mil por mês", False,
         "Tratar: O plantão perde R$ 12 mil"),
        (LOSS, LOSS.replace("9", "12"), "Zerar os R$ 9.000,00", False, "Zerar os R$ 12.000"),
        (LOSS, LOSS.replace("9", "12"), "Zerar os R$ 19 mil", True, "Zerar os R$ 19 mil"),
        (LOSS, None, "Zerar os 9 mil", False, None),
        (LOSS, "O plantão dá prejuízo", "Zerar os 9 mil", True, None),
        ("12 caminhões", "15 caminhões", "Rastrear 12 caminhões", True, "Rastrear 15 caminhões"),
        ("Perdemos 10 clientes", "Perdemos 12 clientes", "Ver os 10 maiores", True,
         "Ver os 10 maiores"),
        ("30 dias", "45 dias", "Rever em 30 dias", False, "Rever em 30 dias"),
        ("Caiu desde 2026", None, "Orçamento de 2026", False, "Orçamento de 2026"),
        ("A margem é de 8%", "A margem é de 6,5%", "Sair dos 8%", True, "Sair dos 6,5%"),
        ("A diária é R$ 85", "A diária é R$ 90", "Rever os R$ 85 hoje", True,
         "Rever os R$ 90 hoje"),
    ],
)  # fmt: skip
def test_a_generated_text_takes_the_new_value_or_is_given_up(
    before, after, text, is_linked, expected
):
    change = restating.between(before, after, (None, None))
    assert restating.restate(text, change, is_linked=is_linked, held=()) == expected


def test_a_figure_that_another_item_states_stays():
    change = restating.between(LOSS, None, (None, None))
    assert restating.restate("Aluguel de 9 mil", change, is_linked=True, held={9000})


def test_an_amount_in_words_is_known_by_the_items_quantity():
    change = restating.between("nove mil", "doze mil", (Decimal(9000), Decimal(12000)))
    assert restating.restate("R$ 9.000", change, is_linked=False, held=()) == "R$ 12.000"
