import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from consultor.rules import listening
from consultor.rules.catalog import Domain
from consultor.rules.listening import learning
from tests.consultor.rules.starter import blank, learn, told

FLEET = "Quantos caminhões rodam hoje, entre próprios e agregados?"
CARGO = "Que tipo de carga vocês transportam?"


def facts(text, brief=None):
    return {fact.key: fact.value for fact in learn(text, brief).facts}


def statements(text):
    return [statement.text for statement in learn(text).statements]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("O cliente é a Transportes Serra Azul, de Lages", "Transportes Serra Azul"),
        ("aqui é o Marcos da Rota Sul, temos 12 caminhões", "Rota Sul"),
        ("a empresa se chama doce sabor e vende bolos", "doce sabor"),
        ("to atendendo a Bella Moda, uma loja virtual", "Bella Moda"),
        ("sou dona da Padaria Pão de Mel", "Padaria Pão de Mel"),
        ("sou a Marina e tenho uma padaria em Curitiba", ""),
        ("entrego para a Padaria Central", ""),
    ],
)
def test_the_firm_is_named_by_its_own_name(text, name):
    assert learn(text).company == name


@pytest.mark.parametrize(
    ("text", "sector"),
    [
        ("tenho 12 caminhões", "transporte"),
        ("minha cliente é dona de uma clínica odontológica", "saude"),
        ("somos um escritório de contabilidade que atende transportadoras", "servicos"),
        ("tenho uma fábrica de embalagens para padarias e restaurantes", "industria"),
        ("a transportadora atrasa tudo, e eu tenho uma loja virtual", "ecommerce"),
        ("quero um diagnóstico da minha padaria", "alimentacao"),
        ("vendo para construtoras", ""),
    ],
)
def test_the_sector_is_the_firms_own_trade(text, sector):
    assert learn(text).sector == sector


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("faturam uns R$ 620 mil por mês", {"faturamento": "uns R$ 620 mil por mês"}),
        ("fatura 1,2 milhão ao ano", {"faturamento": "1,2 milhão ao ano"}),
        ("somos doze pessoas e 3 lojas", {"funcionarios": "doze pessoas", "lojas": "3 lojas"}),
        ("ticket de R$ 89,90, margem de 8%", {"ticket_medio": "R$ 89,90", "margem": "8%"}),
        ("a inadimplência tá em 15%", {"inadimplencia": "15%"}),
        (
            "recebo em 45 dias e pago fornecedor em 28 dias",
            {"prazo_recebimento": "45 dias", "prazo_pagamento": "28 dias"},
        ),
        ("temos 4 fornos", {"fornos": "4 fornos"}),
        ("quero faturar 500 mil, hoje faturamos 300 mil", {"faturamento": "300 mil"}),
        ("temos 12 caminhões e 3 caminhões parados", {"frota": "12 caminhões"}),
        ("perdi 3 clientes", {}),
        ("o faturamento caiu 20%", {}),
        ("tem 3 meses que não vendo", {}),
    ],
)
def test_figures_are_kept_as_they_were_said(text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    "correction",
    ["na verdade são 15 caminhões", "não são 12 caminhões, são 15", "errei, são 15, não 12"],
)
def test_a_correction_replaces_the_earlier_value(correction):
    brief = told("transporte", "temos 12 caminhões e 20 funcionários")
    learned = learn(correction, brief)
    assert [(fact.key, fact.value) for fact in learned.facts] == [("frota", "15 caminhões")]
    assert not learned.statements


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        (FLEET, "uns 14", {"frota": "uns 14"}),
        (CARGO, "grãos e fertilizante", {"tipo_carga": "grãos e fertilizante"}),
        (FLEET, "não sei", {}),
        (CARGO, "ele não soube dizer", {}),
        (CARGO, "ok, pode seguir", {}),
        (CARGO, "faz um ishikawa", {}),
        (FLEET, "temos 20 funcionários", {"funcionarios": "20 funcionários"}),
        (CARGO, "os motoristas vivem pedindo demissão", {}),
    ],
)
def test_only_an_answer_is_saved_under_the_open_question(question, text, expected):
    assert facts(text, blank("transporte", open_question=question)) == expected


def test_each_complaint_is_a_statement_with_its_domain():
    learned = learn("Bom dia! Sou uma transportadora, as vendas não sobem e o caixa vive apertado.")
    assert [(each.text, each.domain) for each in learned.statements] == [
        ("as vendas não sobem", Domain.REVENUE),
        ("o caixa vive apertado", Domain.FINANCE),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "O pedido chega por WhatsApp, a Ana digita no sistema e a expedição despacha",
        "o gerente monta a escala, faz reunião toda segunda e coloca no quadro",
        "faz 3 meses que as vendas caem",
        "calcula o frete no olho",
    ],
)
def test_a_description_stays_whole_even_where_it_sounds_like_an_order(text):
    assert statements(text) == [text]


@pytest.mark.parametrize(
    "text",
    ["oi, tudo bem?", "gera o 5w2h", "quais são as hipóteses", "e se eu subir o preço 5%?", "ok"],
)
def test_greetings_requests_and_questions_state_nothing(text):
    assert statements(text) == []


def test_a_complaint_beside_a_request_is_kept():
    assert statements("as entregas atrasam demais, faz um ishikawa") == [
        "as entregas atrasam demais"
    ]


def test_a_very_long_message_keeps_its_complaint():
    filler = " ".join(f"A equipe visitou a feira número {n}." for n in range(400))
    found = statements(f"{filler} O estoque vive parado.")
    assert len(found) == learning.MOST_STATEMENTS
    assert found[-1] == "O estoque vive parado"


@pytest.mark.parametrize(
    ("text", "is_aside"),
    [
        ("bom dia", True),
        ("valeu, obrigado!", True),
        ("cadê o diagnóstico?", True),
        ("ok", False),
        ("obrigado, pode seguir", False),
        ("não sei", False),
        ("bom dia, as vendas caíram", False),
        ("pode gerar o 5w2h?", False),
        ("como faço pra vender mais?", False),
    ],
)
def test_an_aside_tells_nothing_and_asks_for_no_work(text, is_aside):
    assert listening.is_aside(text) is is_aside


PIECES = ["tenho", "12", "caminhões", "fatura", "R$ 3,5 mil", "não", "e", ",", "?", "\n", "Rota"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=20).map(" ".join))
def test_whatever_is_learned_was_typed(text):
    learned, typed = learn(text), "".join(text.split())
    for value in [*(f.value for f in learned.facts), *(s.text for s in learned.statements)]:
        assert all(word.strip(",:") in typed for word in value.split())
