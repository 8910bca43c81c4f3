"""A method with the groups, periods and filters that its request names."""

from types import SimpleNamespace

import pytest

from consultor.rules import narrowing
from consultor.rules.analyses import running
from consultor.rules.analyses.spec import Needs, Request
from consultor.rules.brief import Source
from consultor.rules.planner import scopes
from tests.consultor.analyses.sheets import TODAY, sheet

SALES = """Data;Cliente;Produto;UF;Qtd;Valor;Status
15/03/2024;Sol;Cimento;PR;1;9000;Entregue
15/03/2025;Lua;Cimento;PR;2;800;Entregue
15/04/2025;Sol;Areia;SC;30;150;Entregue
16/04/2025;Mar;Areia;PR;4;50;Entregue
17/04/2025;Mar;Areia;PR;5;7;Cancelado
"""
ORDERS = """Transportadora;Data do pedido;Data de entrega
Veloz;13/03/2025;15/03/2025|Veloz;14/04/2025;18/04/2025|Lenta;14/04/2025;24/04/2025"""
STAFF = "Setor;Admissão;Desligamento|Loja;15/03/2020;|Loja;15/03/2021;30/04/2025"
BANK = "Data;Histórico;Valor|15/03/2025;Aluguel;-600|16/04/2025;Pix;100"


def run(method, text, words):
    table = sheet(text)
    request = narrowing.narrow(Request(method), words, table, TODAY).request
    return running.run(request, table, TODAY)


@pytest.mark.parametrize(
    ("method", "text", "words", "figure", "value"),
    [
        ("abc", SALES, "por cliente só de 2025", "value_a", "800.00"),
        ("abc", SALES, "de abril de 2025", "total", "200.00"),
        ("abc", SALES, "do cliente Sol", "total", "9150.00"),
        ("pareto", SALES, "por quantidade, sem o PR", "total", "30"),
        ("pareto", SALES, "de 2025 incluindo os cancelados", "total", "1007.00"),
        ("lead_time", ORDERS, "só da Veloz", "mean_days", "3"),
        ("aging", "Vencimento;Valor|15/03/2025;7", "em 20/03/2025", "days_1_30", "7.00"),
        ("turnover", STAFF, "de 2025", "headcount_start", "2"),
        ("cash_flow", BANK, "com saldo inicial de R$ 5 mil", "closing_balance", "4500.00"),
    ],
)
def test_the_words_choose_rows_columns_and_parameters(method, text, words, figure, value):
    assert run(method, text, words).figures[figure] == value


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("por transportadora", [("Lenta", "10"), ("Veloz", "3")]),
        ("por mês", [("mar/2025", "2"), ("abr/2025", "7")]),
    ],
)
def test_a_method_with_no_group_of_its_own_runs_for_each(words, lines):
    result = run("lead_time", ORDERS, words)
    assert [(row["group"], row["median_days"]) for row in result.table] == lines
    assert result.figures["median_days"] == "4"


@pytest.mark.parametrize("words", ["por vendedor", "só da filial norte"])
def test_a_restriction_that_the_sheet_lacks_is_asked_about(words):
    with pytest.raises(Needs, match=r"vendedor|filial"):
        run("abc", SALES, words)


@pytest.mark.parametrize(
    ("request_", "scope"),
    [
        ("Pode fazer, por favor, a curva ABC de novo com base nessa planilha?", ""),
        ("só de 2025, faz a curva abc da Rota Sul", "só de 2025"),
        ("qual a análise ABC deste mês na loja Nova Base?", "deste mês na loja Nova Base"),
    ],
)
def test_the_rest_of_a_request_is_kept_whole(request_, scope):
    playbook = SimpleNamespace(method="abc", title="Curva ABC", aliases=["análise ABC"])
    assert scopes.of(request_, playbook, "Rota Sul") == scope


def test_a_narrowed_run_is_restated_and_is_evidence_of_its_own(work):
    work.drop("vendas.csv", SALES, "faz a curva ABC por cliente só de 2025")
    assert "Curva ABC (por Cliente, 2025)" in work.answer
    assert "1 de 3 itens e soma R$ 800,00" in work.answer

    assert "1 de 1 item e soma R$ 9.000,00" in work.say("e de 2024?").answer

    work.say("agora faz a curva ABC")
    assert "soma R$ 9.800,00" in work.answer
    labels = work.session.evidence.filter(source=Source.COMPUTED).values_list("label", flat=True)
    assert sorted(labels) == ["Curva ABC", *(f"Curva ABC (por Cliente, {y})" for y in (2024, 2025))]

    assert "vendedor" in work.say("faz a curva ABC por vendedor").answer
    assert labels.all().count() == 3


def test_a_results_advice_can_be_typed_back_after_an_attachment(work):
    book = "Data;Histórico;Valor;Pago?\n15/03/2025;Luz;-60;sim\n16/03/2025;Pix;7;não\n"
    assert "diga “incluindo os pendentes”" in work.drop("caixa.csv", book).answer
    work.say("incluindo os pendentes")
    assert "de R$ 100,00 a R$ 47,00" in work.say("saldo inicial de 100").answer


def test_the_date_that_ends_a_lead_time_is_answered_in_the_chat(work):
    orders = "Abertura;Entrega 1;Entrega 2\n13/03/2025;15/03/2025;20/03/2025\n"
    assert "diga “até”" in work.drop("os.csv", orders, "faz o lead time").answer
    assert "mediana é de 7 dias" in work.say("a entrega 2").answer
    assert "mediana é de 2 dias" in work.say("até Entrega 1").answer
