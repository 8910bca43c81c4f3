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


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("O custo fixo é 96 mil, a mensalidade é 390 e o custo variável é 85", "390"),
        ("fixo 96 mil, diária 250, variável 85", "250"),
        ("tenho 96 mil de custo fixo, cobro R$ 120 a sessão e gasto 85 por cliente", "120"),
        ("despesas fixas de 96 mil, cada aluno paga trezentos e o custo por aluno é 85", "300"),
        (
            "custo fixo de 96 mil, a consulta sai por 200, ticket de 310, custo variável de 85",
            "200",
        ),
    ],
)
def test_any_trades_word_for_a_price_will_do(text, price):
    found = quantities.stated(METHODS["break_even"], text, BRIEF)
    assert found == {"fixed_costs": "96 mil", "price": price, "variable_cost": "85"}
