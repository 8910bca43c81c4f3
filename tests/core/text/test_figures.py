from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.core.text.figures import numbers, unsupported


def test_brazilian_spellings_of_a_value_are_one_number():
    assert numbers("R$ 1.500,00, ou 1500, ou 1.500") == {Decimal(1500)}
    assert numbers("2,5% em 3.2") == {Decimal("2.5"), Decimal("3.2")}


def test_a_lists_numbering_is_no_figure():
    assert unsupported("1. Pague R$ 90\n2. Espere 5 dias", "São R$ 90,00") == {Decimal(5)}


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("O erro 539 indica nota em duplicidade.", "deu erro 539 aqui"),
        ("São R$ 1.500,00.", "1500 reais"),
        ("São R$ 1.500.", "mil e quinhentos reais"),
        ("São dois mil e trezentos reais.", "R$2.300,00"),
        ("São R$ 2 milhões.", "2.000.000 de reais, ou 2 milhões de reais"),
        ("Sai por R$ 89,90.", "Básico | 89,90"),
        ("Sai por R$ 120.", "O plano custa 120 por mês"),
        ("Abrimos às 8h.", "Abre 08:00"),
        ("Das 08:30 às 18:00", "de 8h30 a 18 horas"),
        ("Das 8h às 18h", "das 8 às 18"),
        ("Leva 90 minutos.", "Dura 1h30"),
        ("Leva de 5 dias a 10 dias.", "de 5 a 10 dias úteis"),
        ("Entre 5 e 10 dias.", "entre cinco e dez dias"),
        ("Até R$ 20.", "de R$ 10 a 20"),
        ("Você tem *30* dias.", "prazo de 30 (trinta) dias"),
        ("A garantia é de um ano.", "12 meses de garantia"),
        ("Dez por cento.", "10% de multa"),
        ("Em 12x.", "em até 12 parcelas"),
        ("São 18 lojas.", "abrimos 18 novas lojas"),
        ("São 18 lojas.", "Lojas: 18"),
        ("São 18.", "dezoito lojas"),
        ("Vence em 5 de março de 2027.", "05/03/2027"),
        ("Ligue (11) 4002-8922.", "11 4002 8922"),
        ("Um minuto, mil desculpas: são duas coisas.", ""),
    ],
)
def test_what_the_source_said_may_be_said_another_way(text, source):
    assert unsupported(text, source) == set()


@pytest.mark.parametrize(
    "text",
    [
        *("R$ 18", "R$18,00", "18 reais", "dezoito reais", "US$ 18", "Custa 18 por mês", "18 mil"),
        *("18%", "18 por cento", "18 dias", "*18* dias", "dezoito dias", "18 meses", "às 18h"),
        *("18:00", "18x", "18 GB", "18 usuários"),
    ],
)
def test_a_count_is_no_ground_for_another_kind(text):
    assert unsupported(text, "Atendemos 18 lojas.")


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Custa R$ 539.", "deu erro 539"),
        ("São 18 lojas.", "R$ 18"),
        ("Respondemos em 8 horas.", "das 8h às 18h"),
        ("Abrimos às 8h30.", "das 8h às 18h, há 30 anos"),
        ("Leva 2 dias.", "2 horas"),
        ("Leva de 5 a 10 dias.", "5 lojas, 10 dias"),
        ("São R$ 30.", "R$ 30 mil"),
        ("São trinta mil clientes.", "30 clientes"),
        (f"A chave é {'3' * 43}4.", "3" * 44),
    ],
)
def test_a_figure_that_changes_its_meaning_is_refused(text, source):
    assert unsupported(text, source)


def test_loosely_a_short_answer_may_gain_its_unit_but_never_change_it():
    said = "18\nfaturo de 30 a 40 mil com 12 caminhões"
    assert not unsupported("Margem de 18%, R$ 30 mil e 12 veículos.", said, loosely=True)
    assert unsupported("Margem de 12% e R$ 35 mil.", said, loosely=True) == {12, 35000}


PIECES = [
    *("R$", "1", "18", "1.500,00", "2,5", "08:30", "h", "%", "mil", "dois", "e", "a", "às"),
    *("entre", "dias", "lojas", "de", "-", "(", ")", "*", "٣", "²", "k"),
]


@given(st.lists(st.sampled_from([*PIECES, " ", " ", "\n"]), max_size=12).map(" ".join) | st.text())
def test_any_text_supports_itself(text):
    assert unsupported(text, text) == set()
