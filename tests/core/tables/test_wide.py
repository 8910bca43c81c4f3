from datetime import date
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from balcao.core.tables.values import ROW, Kind, Limits, Options, Unreadable

LONG = Options(long_form=True)
BODY = "\nPão;1;2\nCafé;3;4\n"
PAIRS = "\nPão;1;10;2;20\nCafé;3;30;4;40\n"
MONTHS = [("Pão", "01/2025"), ("Pão", "02/2025"), ("Café", "01/2025"), ("Café", "02/2025")]


def cells(table):
    return table.cells.drop(ROW).rows()


@pytest.mark.parametrize(
    "content",
    [
        "Item;jan/25;fev/25" + BODY,
        "Item;Janeiro de 2025;FEV. 2025" + BODY,
        "Item;01/2025;02/2025" + BODY,
        "Item;2025-01;2025-02" + BODY,
        "Item;31/01/2025;28/02/2025" + BODY,
        "Item;2025-01-01;2025-02-01" + BODY,
        "Item;Valor jan/25;Valor fev/25" + BODY,
        "Vendas de 2025\nEmitido em 5 de janeiro de 2026\nItem;Jan;Fev" + BODY,
        ";2025;\nItem;Jan;Fev" + BODY,
        "Item;2025;\n;Jan;Fev" + BODY,
        "Item;2025;2025\nItem;Jan;Fev" + BODY,
        "Item;jan/25;fev/25\n;R$;R$" + BODY,
        "Item;jan/25;fev/25;mar/25\nPão;1;2;\nCafé;3;4;\n",
        "Item;jan/25;fev/25;Total;Média\nPão;1;2;3;1,5\nCafé;3;4;7;3,5\nTotal;4;6;10;5\n",
        "<table><tr><th rowspan=2>Item<th colspan=2>2025<tr><th>Jan<th>Fev"
        "<tr><td>Pão<td>1<td>2<tr><td>Café<td>3<td>4</table>",
    ],
)
def test_months_as_columns_give_the_long_form(table_of, content):
    table = table_of(content, options=LONG)
    assert table.headers == ["Item", "Mês", "Valor"]
    assert cells(table) == [(*row, value) for row, value in zip(MONTHS, "1234", strict=True)]
    assert table.kind("Mês") is Kind.DATE
    assert any("viraram linhas" in note for note in table.notes)


@pytest.mark.parametrize(
    "content",
    [
        "Item;jan/25;;fev/25;\n;Previsto;Real;Previsto;Real" + PAIRS,
        ";jan/25;jan/25;fev/25;fev/25\nItem;Previsto;Real;Previsto;Real" + PAIRS,
        ";jan/25;;fev/25\nItem;Previsto;Real;Previsto;Real" + PAIRS,
        "Item;2025;;;\n;Jan;;Fev;\n;Previsto;Real;Previsto;Real" + PAIRS,
        "Item;Previsto jan/25;Real jan/25;Previsto fev/25;Real fev/25" + PAIRS,
        "Item;Previsto;;Real;\n;jan/25;fev/25;jan/25;fev/25\nPão;1;2;10;20\nCafé;3;4;30;40\n",
        "Item;jan/25;;fev/25;;Total;\n;Previsto;Real;Previsto;Real;Previsto;Real\n"
        "Pão;1;10;2;20;3;30\nCafé;3;30;4;40;7;70\n",
    ],
)
def test_each_measure_under_a_month_is_a_column(table_of, content):
    table = table_of(content, options=LONG)
    assert table.headers == ["Item", "Mês", "Previsto", "Real"]
    assert cells(table) == [(*row, n, n + "0") for row, n in zip(MONTHS, "1234", strict=True)]


@pytest.mark.parametrize(
    ("content", "months", "said"),
    [
        ("Item;Jan;Fev" + BODY, ["Jan", "Fev"], "ficaram como texto"),
        ("Gerado em 05/01/2026\nItem;Jan;Fev" + BODY, ["Jan", "Fev"], "ficaram como texto"),
        ("Safra 2025\nItem;Dez;Jan" + BODY, ["Dez", "Jan"], "ficaram como texto"),
        ("Vendas 2025\nItem;Jan;Fev" + BODY, ["01/2025", "02/2025"], "valeu 2025"),
        ("Item;Ano;Jan;Fev\nPão;2024;1;2\nPão;2025;3;4\n", ["01/2024", "02/2024"], "“Ano”"),
        (";2024;2025\nItem;Dez;Jan" + BODY, ["12/2024", "01/2025"], "linhas 1 a 2"),
        (";2024;;2025;\nItem;Jan;Fev;Jan;Fev" + PAIRS, ["01/2024", "02/2024"], "linhas 1 a 2"),
        ("Item;Jan;Fev;Total\nPão;1;2;3\nCafé;3;4;9\n", ["Jan", "Fev"], "linha 3: informa 9,00"),
        ("Item;Meta;Jan;Fev\nPão;9;1;2\nCafé;9;3;4\n", ["Jan", "Fev"], "“Meta”: o valor se repete"),
    ],
)
def test_what_is_assumed_of_a_wide_sheet_is_said(table_of, content, months, said):
    table = table_of(content, options=LONG)
    assert table.cells["Mês"].head(2).to_list() == months
    assert any(said in note for note in table.notes)


@pytest.mark.parametrize(
    ("content", "headers"),
    [
        ("Item;Jan;Fev\nAna;pago;pago\nBia;pago;aberto\n", ["Item", "Jan", "Fev"]),
        ("Item;Frete mar;Cash out" + BODY, ["Item", "Frete mar", "Cash out"]),
        ("Item;01/01/2025;02/01/2025" + BODY, ["Item", "01/01/2025", "02/01/2025"]),
        ("Item;Jan;Fev;Jan;Fev" + PAIRS, ["Item", "Jan", "Fev", "Jan (2)", "Fev (2)"]),
        ("Item;Qtd;Valor\nSal;isento;isento" + BODY, ["Item", "Qtd", "Valor"]),
        (";Relatório;\nItem;Qtd;Valor" + BODY, ["Item", "Qtd", "Valor"]),
        ("Item;Vendas;\n;Qtd;Valor" + BODY, ["Item", "Qtd", "Valor"]),
        (
            "Item;Sul;;Norte;\n;Qtd;R$;Qtd;R$" + PAIRS,
            ["Item", "Sul - Qtd", "Sul - R$", "Norte - Qtd", "Norte - R$"],
        ),
        ("Item;2024;;2025;\n;Qtd;Valor;Qtd;Valor" + PAIRS, ["Item", "Ano", "Qtd", "Valor"]),
        ("Item;Real;Meta\n;jan/25;fev/25" + BODY, ["Item", "Real - jan/25", "Meta - fev/25"]),
    ],
)
def test_other_headers_keep_their_meaning(table_of, content, headers):
    assert table_of(content, options=LONG).headers == headers


def test_a_workbooks_merged_header_and_stored_months_are_traced_to_the_files_rows(table_of):
    book, saved = Workbook(), BytesIO()
    for row in (
        ["Conta", date(2025, 1, 1), None, date(2025, 2, 1), None],
        [None, "Previsto", "Real", "Previsto", "Real"],
        ["Luz", 1.5, 2, 3, 4],
        ["Água", 5, 6, None, None],
        ["Total", 6.5, 8, 3, 4],
    ):
        book.active.append(row)
    for merged in ("A1:A2", "B1:C1", "D1:E1"):
        book.active.merge_cells(merged)
    book.save(saved)
    table = table_of(saved.getvalue(), options=LONG)
    assert table.cells["Mês"].to_list() == ["01/2025", "02/2025", "01/2025"]
    assert table.numbers("Previsto").to_list() == [1.5, 3, 5]
    assert [table.file_row(n) for n in (*table.cells[ROW], table.excluded[0].row)] == [3, 3, 4, 5]


def test_a_sheet_stays_as_written_unless_the_long_form_is_asked_for(table_of):
    assert table_of("Item;Jan;Fev" + BODY).headers == ["Item", "Jan", "Fev"]
    with pytest.raises(Unreadable, match="3 linhas"):
        table_of("Item;Jan;Fev" + BODY, options=LONG, limits=Limits(max_rows=3))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    values=st.lists(
        st.lists(st.integers(-9999, 9999), min_size=14, max_size=14), min_size=1, max_size=4
    ),
    start=st.integers(0, 11),
    count=st.integers(2, 14),
    is_stacked=st.booleans(),
)
def test_any_run_of_months_keeps_every_value_with_its_month(
    table_of, values, start, count, is_stacked
):
    names = "Jan Fev Mar Abr Mai Jun Jul Ago Set Out Nov Dez".split()  # noqa: SIM905
    months = [(2024 + n // 12, n % 12) for n in range(start, start + count)]
    top = [["Item", *(f"{names[month]}/{year}" for year, month in months)]]
    if is_stacked:
        years = [year if at == 0 or not month else "" for at, (year, month) in enumerate(months)]
        top = [["", *years], ["Item", *(names[month] for _, month in months)]]
    rows = [[f"P{at}", *row[:count]] for at, row in enumerate(values)]
    table = table_of("\n".join(";".join(map(str, row)) for row in top + rows), options=LONG)
    assert cells(table) == [
        (name, f"{month + 1:02}/{year}", str(value))
        for name, *row in rows
        for (year, month), value in zip(months, row, strict=True)
    ]
    assert table.cells[ROW].is_unique().all()
