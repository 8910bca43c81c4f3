from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consultor.rules.analyses import literals
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.brief import Brief
from consultor.rules.listening import quantities

BRIEF = Brief(date(2027, 3, 8), adapter=None)
WHAT_IF = METHODS["what_if"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Custos fixos de R$ 12.500,00 e preço de 40", {"fixed_costs": "12.500,00", "price": "40"}),
        ("o custo variável é 60%", {"variable_cost": "60%"}),
        ("o preço é 50. E se eu baixar o preço em 5 reais?", {"price": "50"}),
        ("subimos o preço em 10%", {}),
    ],
)
def test_only_what_is_asserted_is_taken_as_the_base(text, expected):
    assert quantities.stated(WHAT_IF, text, BRIEF) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "e se o preço subir 7,5% e as vendas caírem 3%",
            {"price_change": "+7,5%", "volume_change": "-3%"},
        ),
        ("e se a margem cair 2 pontos", {"margin_change": "-2 p.p."}),
        ("e se a margem subir para 40%", {}),
    ],
)
def test_a_scenario_keeps_each_sign_and_tells_points_from_per_cent(text, expected):
    assert quantities.changes(WHAT_IF, text) == expected


@given(st.integers(1, 10**9), st.integers(0, 99))
def test_an_amount_is_taken_whole(reais, cents):
    written = f"{reais:,}".replace(",", ".") + f",{cents:02}"
    found = quantities.stated(WHAT_IF, f"O custo fixo é de R$ {written}.", BRIEF)
    assert literals.number(found["fixed_costs"]) * 100 == reais * 100 + cents
