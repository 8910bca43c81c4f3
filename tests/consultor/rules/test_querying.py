"""Which messages are questions on data."""

from dataclasses import replace

import pytest

from consultor.rules import actions, planner
from consultor.rules.brief import Said, Sheet
from consultor.rules.queries.spec import Measure, Query
from tests.consultor.rules.starter import hear
from tests.consultor.rules.test_planner import CASE, NOW

HEADERS = ("Pedido", "Data", "Cliente", "UF", "Vendedor", "Produto", "Qtd", "Valor", "Status")
LOADED = replace(
    CASE, sheets=[Sheet(1, "vendas.csv", HEADERS)], open_question=CASE.adapter.questions[3].text
)
ANSWERED = replace(
    LOADED,
    open_question="",
    last_query=(1, Query(measures=(Measure(of="Valor"),))),
    history=[Said(True, "vendas por vendedor")],
)


def turn(text, brief):
    heard = hear(text, brief)
    return heard, planner.plan(heard, brief, NOW, lambda question: [])


def each(brief, texts):
    return [pytest.param(text.strip(), brief, id=text.strip()) for text in texts.split("|")]


@pytest.mark.parametrize(
    ("text", "brief"),
    each(
        LOADED,
        """margem por produto | lucro por produto | compara 2024 com 2025 | compara Bruno e Diego
        | os 5 maiores clientes do PR | faz um gráfico de vendas por mês | % de pedidos por UF
        | calcula o ticket médio por mês | faturamento por UF, tirando SP | qual o faturamento total
        | Qual vendedor caiu mais em março | projeta os próximos 3 meses | frete do nordeste
        | qual o total | quanto deu no total""",
    )
    + each(replace(LOADED, open_question=""), "contas vencidas | vendas canceladas")
    + each(replace(CASE, attached=["vendas.csv"]), "vendas por mês | quantos pedidos em março")
    + each(ANSWERED, "e só em 2025 | por mês | e a Ana | sem os cancelados | tira o filtro"),
)
def test_a_question_on_data_is_asked_whole_and_never_stored(text, brief):
    heard, planned = turn(text, brief)
    assert planned.actions == (actions.Ask(text),)
    assert not heard.learned.items


@pytest.mark.parametrize(
    ("text", "brief"),
    each(
        LOADED,
        """Faturamos 300 mil por mês | as vendas caíram muito em março | margem baixa
        | comissão por vendedor de 5% | quem compra mais é o mercado do bairro | por indicação
        | meta: aumentar as vendas por cliente | faz a curva ABC por cliente | calcula os KPIs
        | calcula o ticket médio | cria um cartão: ligar para os 5 maiores clientes
        | o que a gente decidiu? | qual o faturamento? | por que as vendas caíram?
        | como aumentar as vendas? | faz uma proposta para o maior cliente""",
    )
    + each(
        ANSWERED, "e o dono não delega | sem controle de estoque | marca um check-in sexta às 10h"
    ),
)
def test_the_rest_of_the_conversation_is_no_query(text, brief):
    assert not any(isinstance(each, actions.Ask) for each in turn(text, brief)[1].actions)


def test_with_no_sheet_it_asks_for_one_and_does_the_rest():
    _, planned = turn("faz o diagnóstico e um gráfico de vendas por mês", CASE)
    assert [type(each) for each in planned.actions] == [actions.Write]
    assert "um gráfico de vendas por mês" in planned.message
    assert "Anexe uma" in planned.message
