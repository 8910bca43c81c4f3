import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

PUBLIC = Path(__file__).parents[4] / "shared" / "data" / "tables"
public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="The public tables are not here.")


def analyze(*arguments):
    out = StringIO()
    call_command("analyze", *map(str, arguments), stdout=out)
    return out.getvalue()


def result(name, method, *more, **columns):
    mapping = [f"--column={role}={header}" for role, header in columns.items()]
    return json.loads(analyze(PUBLIC / name, "--method", method, "--json", *mapping, *more))


def figures(found, names):
    return [found["figures"][name] for name in names.split()]


def test_a_few_numbers_need_no_file():
    text = analyze(
        "--method=break_even", "--param", "price=10", "variable_cost=6", "--param=fixed_costs=2.000"
    )
    assert "R$ 5.000,00 de receita" in text


def test_the_json_carries_the_readers_exclusions(tmp_path):
    path = tmp_path / "perdas.csv"
    path.write_text("Motivo;Horas\nA;10\nB;20\nTotal;30\n")
    found = json.loads(analyze(path, "--method=pareto", "--json"))
    assert (found["method"], found["figures"]["total"], found["rows_used"]) == ("pareto", "30", 2)
    assert [item["row"] for item in found["rows_excluded"]] == [4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--method=swot"], "pareto"),
        (["--method=pareto"], "envie uma planilha"),
        (["absent.csv", "--method=pareto"], "absent.csv"),
        (["--method=break_even", "--param=price"], "NOME=VALOR"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        analyze(*arguments)


@public
def test_ibm_receivables():
    found = result(
        "ibm_accounts_receivable.csv",
        "aging",
        "--param=as_of=2013-01-31",
        due="DueDate",
        amount="InvoiceAmount",
        issued="InvoiceDate",
        settled="SettledDate",
    )
    assert found["rows_used"] == 2466
    assert figures(found, "total_amount current days_1_30 days_31_60") == [
        "147703.18",
        "4820.19",
        "940.29",
        "86.39",
    ]


@public
def test_a_cvm_filing():
    found = result(
        "cvm_dre_2023.csv",
        "dre",
        "--where=DENOM_CIA=Jalles Machado S.A.",
        "--where=ORDEM_EXERC=ultimo",
        account="DS_CONTA",
        amount="VL_CONTA",
        code="CD_CONTA",
    )
    assert figures(found, "net_revenue gross_profit net_result") == [
        "1707488000.00",
        "547031000.00",
        "692329000.00",
    ]


@public
def test_northwind_sales():
    found = result(
        "northwind_order_details.csv",
        "abc",
        item="productID",
        value="unitPrice * quantity * (1 - discount)",
    )
    assert found["rows_used"] == 2155
    assert figures(found, "total count_a count_b count_c") == ["1265793.04", "36", "23", "18"]


@public
def test_northwinds_broken_orders_are_listed():
    found = result("northwind_orders.csv", "otif", promised="requiredDate", delivered="shippedDate")
    assert (found["rows_used"], len(found["rows_excluded"])) == (830 - 176, 176)


@public
def test_uci_absences():
    found = result(
        "uci_absenteeism.csv",
        "pareto",
        category="Reason for absence",
        value="Absenteeism time in hours",
    )
    assert (found["rows_used"], found["figures"]["total"]) == (740, "5124")
    assert [(row["category"], row["value"]) for row in found["table"][:3]] == [
        ("13", "842"),
        ("19", "729"),
        ("23", "424"),
    ]
    assert figures(result("uci_absenteeism.csv", "absenteeism"), "hours_lost absenteeism_rate") == [
        "5124",
        None,
    ]


def test_a_question_in_words_is_answered_or_asked_back(tmp_path):
    path = tmp_path / "vendas.csv"
    path.write_text("Data;Loja;Valor\n20/03/2025;Sul;10,50\n21/03/2025;Sul;4,00\n", "utf-8")
    found = json.loads(analyze(path, "--ask", "quanto a loja Sul vendeu em março", "--json"))
    assert found["figures"]["measure:0"] == "14.50"
    assert "março de 2025" in found["assumptions"][0]
    with pytest.raises(CommandError, match="“Norte”"):
        analyze(path, "--ask", "quanto a loja Norte vendeu")
    with pytest.raises(CommandError, match="na própria pergunta"):
        analyze(path, "--ask", "vendas", "--where", "Loja=Sul")
