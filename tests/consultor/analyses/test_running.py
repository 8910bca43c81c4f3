import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.tables.reading import read
from consultor.rules.analyses import catalog, expressions, literals, plain, running, samples
from consultor.rules.analyses.proposals import fitting
from consultor.rules.analyses.spec import Needs, Request
from consultor.rules.analyses.wording import money
from tests.consultor.analyses.sheets import TODAY, Analysis, sheet

SALES = """
    Produto;Preço unitário;Qtd;Desconto (%);UF;Data
    a;10,00;3;10%;SP;15/01/2026
    b;0,10;3;0%;são paulo;28/02/2026
    c;7,00;0;0%;RJ;15/03/2025
"""


def pareto(value="Qtd", **more):
    return Analysis("pareto", SALES, columns={"category": "produto", "value": value}, **more)


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("PRECO UNITARIO*qtd*(1 - Desconto (%))", "27.3"),
        ("[Preço unitário] + Qtd * 2", "29.1"),
        ("-Qtd / 0,5 - 1", "-15"),
    ],
)
def test_a_role_can_be_arithmetic_over_headers(formula, total):
    assert pareto(formula)["total"] == Decimal(total)


@pytest.mark.parametrize("formula", ["Qtd *", "(Qtd", "Qtd ** 2", "abs(Qtd)", "2023", "(" * 500])
def test_anything_but_arithmetic_over_headers_is_refused(formula):
    with pytest.raises(Needs) as refusal:
        pareto(formula)
    assert refusal.value.roles == ("value",)


def test_a_row_that_divides_by_zero_is_listed():
    assert "divisão por zero" in pareto("Preço unitário / Qtd").excluded[4]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text('ab 1,.+-*/()[]"%', max_size=12))
def test_any_formula_is_parsed_or_refused(text):
    try:
        node = expressions.parse(text, ["a", "a b"])
    except Needs:
        return
    assert set(expressions.headers_in(node)) in ({"a"}, {"a b"}, {"a", "a b"})


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.decimals(-(10**9), 10**9, places=2))
def test_money_reads_back_in_either_convention(value):
    assert literals.number(money(value)) == literals.number(f"{value:,.2f}") == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10.000", "10000"),
        ("0.035", "0.035"),
        ("12,5%", "0.125"),
        ("R$ 2 mil", "2000"),
        ("(5)", "-5"),
    ],
)
def test_parameters_are_read_as_people_type_them(text, value):
    assert literals.number(text) == Decimal(value)


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        (["uf=Sao Paulo"], [3]),
        (["UF!=sp"], [3, 4]),
        (["UF=SP", "UF=RJ"], [2, 4]),
        (["Preço unitário>7"], [2]),
        (["Preço unitário>=7", "Qtd<3"], [4]),
        (["Preço unitário=0.1"], [3]),
        (["Data=2026"], [2, 3]),
        (["Data<=01/2026"], [2, 4]),
        (["Data>2026-01-15"], [3]),
    ],
)
def test_filters_choose_rows(where, rows):
    assert pareto(where=where).behind("total") == rows


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("UF=MG", "SP; são paulo; RJ"),
        ("Cidade=X", "Cidade"),
        ("UF", "COLUNA=VALOR"),
        ("Qtd>x", "número"),
    ],
)
def test_a_bad_filter_names_the_cause(where, cause):
    with pytest.raises(Needs, match=cause):
        pareto(where=[where])


def test_rows_with_missing_or_unreadable_values_are_listed():
    analysis = Analysis("pareto", "category;value|a;1|b;dez|c;|;4|d;2|e;3")
    assert analysis["total"] == 6
    assert analysis.result.rows_used == 3
    assert list(analysis.excluded) == [3, 4, 5]
    assert "“dez”" in analysis.excluded[3]


def test_only_the_ambiguity_of_used_columns_is_an_assumption():
    table = sheet("c;v;other|a;3.000;1.000|b;2.000;4.000")
    fitting(table, TODAY)
    result = running.run(Request("pareto", {"category": "c", "value": "v"}), table, TODAY)
    assert result.figures["total"] == "5000"
    assert [("“v”" in text, "“other”" in text) for text in result.assumptions] == [(True, False)]


def test_a_missing_column_is_asked_for():
    with pytest.raises(Needs, match="vencimento") as request:
        Analysis("aging", "amount|10")
    assert request.value.roles == ("due",)


def test_a_misspelt_parameter_is_not_ignored():
    with pytest.raises(Needs, match="as_of"):
        Analysis("aging", "due;amount|15/01/2026;10", asof="2026-01-01")


def test_values_too_large_to_multiply_are_refused():
    with pytest.raises(Needs):
        Analysis("abc", "i;v|a;999999999999", columns={"item": "i", "value": "v*v*v*v"})


def test_rates_are_compared_in_points():
    before, after = (
        Analysis("absenteeism", hours_lost=h, hours_scheduled="200").result for h in ("8", "6")
    )
    changes = {change.figure: change for change in running.compare(before, after)}
    assert changes["hours_lost"].relative == "-0.25"
    assert changes["absenteeism_rate"].sentence == "Absenteísmo: de 4% para 3% (-1 p.p.)."


@pytest.mark.parametrize("method", catalog.METHODS)
def test_each_sample_sheet_is_recognised_runs_and_opens_onto_its_rows(method, tmp_path):
    path = tmp_path / "sample.csv"
    path.write_bytes(samples.sheet(method))
    table = read(path)
    request = {request.method: request for request in fitting(table, TODAY).offered[:2]}[method]
    result = running.run(request, table, TODAY)
    assert result.rows_used + len(result.rows_excluded) == table.cells.height
    assert 1 <= len(result.findings) <= 3
    assert result.findings[0] in plain.render(result)
    assert {point.key for point in result.chart.points} <= {*result.figures, *result.row_keys}
    assert all(result.not_defined[name] for name, value in result.figures.items() if value is None)
    keys = [*result.row_keys[:2], *list(result.figures)[:2]]
    assert any([running.rows_behind(request, table, TODAY, key) for key in keys])  # noqa: C419


def test_english_headers_are_recognised():
    best = fitting(sheet("Customer;DueDate;InvoiceAmount|Acme;1/15/2026;10.50"), TODAY).offered[0]
    assert best == Request(
        "aging", {"due": "DueDate", "amount": "InvoiceAmount", "party": "Customer"}
    )


def test_the_web_process_can_import_the_analyses_without_polars():
    code = (
        "import sys; from consultor.rules.analyses import proposals, running, samples;"
        "sys.exit('polars' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
