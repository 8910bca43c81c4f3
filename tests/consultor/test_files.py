"""Statements, invoices and wide sheets, through the chat and the command."""

import json

import pytest

from consultor.models import Dataset
from consultor.rules.analyses.spec import Request
from consultor.services import analyses
from tests.consultor.analyses.test_command import analyze
from tests.core.tables import finance
from tests.core.tables.test_formats import PAGE

WIDE = "Produto;jan/25;fev/25;Total\nPão;10;20;30\nCafé;5;x;5\nSal;1;2;3\n"


@pytest.fixture
def figures(tmp_path):
    def figures(content, method, *arguments):
        (path := tmp_path / "a").write_text(content)
        result = json.loads(analyze(path, "--method", method, "--json", *arguments))
        return result["figures"], [each["row"] for each in result["rows_excluded"]]

    return figures


def test_a_statement_and_an_invoice_need_no_column_named(figures):
    cash, _ = figures(finance.ofx(), "cash_flow")
    assert (cash["inflow"], cash["outflow"]) == ("100.00", "600.00")
    assert figures(finance.nfe(), "abc")[0]["total"] == "40.00"


@pytest.mark.parametrize(
    ("arguments", "total", "left_out"),
    [
        ((), 38, [3]),
        (("--where", "Mês=01/2025"), 16, []),
        (("--column", "category=Produto", "value=Valor"), 38, [3]),
        (("--column", "category=Produto", "value=jan/25"), 16, []),
        (("--column", "category=Produto", "value=[jan/25] + Total"), 54, []),
        (("--column", "category=Produto"), 3, []),
        (("--column", "category=Produto", "--where", "jan/25>2"), 2, []),
    ],
)
def test_a_wide_sheet_answers_to_its_long_form_and_to_its_own_columns(
    figures, arguments, total, left_out
):
    found, rows = figures(WIDE, "pareto", *arguments)
    assert (float(found["total"]), rows) == (total, left_out)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("extrato.ofx", finance.ofx(), "R$ 600,00"),
        ("extrato.txt", finance.ofx().encode("utf-16"), "R$ 600,00"),
        ("notas.zip", finance.bundle(finance.nfe(), finance.nfe(2), finance.event(2)), "R$ 30,00"),
        ("vendas.xls", PAGE, "R$ 1.250,50"),
    ],
    ids=["ofx", "ofx as text", "zip", "html"],
)
def test_a_file_attached_in_the_chat_is_analysed(work, name, content, said):
    work.drop(name, content)
    assert said in work.answer
    assert work.session.datasets.get().state == Dataset.State.DONE


def test_prose_named_as_a_sheet_is_refused_and_not_analysed(work):
    work.drop("vendas.csv", "As vendas caíram muito em março.\nNinguém sabe dizer por quê.\n")
    assert "não uma tabela" in work.answer
    assert not work.session.analyses.filter(state="done").exists()


@pytest.mark.parametrize(
    ("value", "rows"),
    [
        ("Valor", [(2, "01/2025"), (2, "02/2025"), (3, "01/2025"), (4, "01/2025"), (4, "02/2025")]),
        ("jan/25", [(2, "10"), (3, "5"), (4, "1")]),
    ],
)
def test_a_wide_sheets_figure_opens_onto_the_files_own_rows(work, value, rows):
    dataset = work.drop("vendas.csv", WIDE).session.datasets.get()
    asked = Request("abc", {"item": "Produto", "value": value})
    analysis, _ = analyses.request(work.session, work.user, asked, dataset)
    work.write()
    analysis.refresh_from_db()
    found = analyses.rows_behind(analysis, "total", 0, 9)
    assert [(row.row, row.cells[1]) for row in found.rows] == rows


def test_a_wide_sheets_notices_name_the_files_own_rows(tmp_path):
    (path := tmp_path / "a").write_text(WIDE)
    assert "(linha 3, “x”)" in analyze(path, "--ask", "qual o valor total?")
    path.write_text("Item;jan/25;fev/25\nSaldo inicial;9;8\nEntradas;1;1\nSaídas;2;2\n")
    assert "vem da linha 2." in analyze(path, "--method", "cash_flow")


@pytest.mark.parametrize(("method", "key"), [("abc", "total"), ("aging", "total_open")])
def test_a_result_that_counted_every_row_still_opens_onto_them_all(work, method, key):
    titles = (
        "Cliente;Vencimento;Valor;Status;Tipo\nA;15/01/2025;1;Pago;Receita\n"
        "B;15/01/2025;2;Cancelado;Receita\nC;15/01/2025;4;Aberto;Despesa\n"
        "D;15/01/2025;8;Aberto;Receita\n"
    )
    dataset = work.drop("a.csv", titles).session.datasets.get()
    analysis, _ = analyses.request(work.session, work.user, Request(method), dataset)
    work.write()
    analysis.refresh_from_db()
    assert analyses.rows_behind(analysis, key, 0, 9).count < 3
    del analysis.result["notices"]
    assert analyses.rows_behind(analysis, key, 0, 9).count == 4
