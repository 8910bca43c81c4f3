"""Tables in markup, and files that are no table."""

from decimal import Decimal

import pytest

from balcao.core.tables.values import Limits, Options, Unreadable

HEAD = "<tr><th>Região</th><th>Valor</th></tr>"
FIRST, SECOND = "<tr><td>São Paulo</td><td>1.250,50</td></tr>", "<tr><td>Pará</td><td>20</td></tr>"
PAGE = f"<html><body><h1>Vendas</h1><table>{HEAD}{FIRST}{SECOND}</table></body></html>"
EXCEL_2003 = (
    '<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>'
    '<Workbook xmlns="{0}" xmlns:ss="{0}"><Worksheet ss:Name="Vendas"><Table>'
    '<Row><Cell ss:Index="2"><Data>Região</Data></Cell><Cell><Data>Valor</Data></Cell></Row>'
    '<Row ss:Index="4"><Cell/><Cell><Data>São Paulo</Data></Cell>'
    '<Cell><Data ss:Type="Number">1250.500</Data></Cell></Row>'
    '<Row><Cell ss:Index="2"><Data>Pará</Data></Cell><Cell><Data ss:Type="Number">20</Data></Cell>'
    "</Row></Table></Worksheet></Workbook>"
).format("urn:schemas-microsoft-com:office:spreadsheet")


@pytest.mark.parametrize(
    "content",
    [
        *(PAGE.encode(name) for name in ("utf-8-sig", "cp1252", "utf-16")),
        PAGE.replace("<body>", '<meta charset="iso-8859-1"><body>'),
        PAGE.replace("</td>", "").replace("</tr>", "").upper().replace("SÃO PAULO", "São Paulo"),
        PAGE.replace("São Paulo", "<b>S&atilde;o</b>&nbsp;<br>Paulo<script>x</script>"),
        PAGE.replace("São Paulo", "<font>" * 400 + "São Paulo"),
        PAGE.replace("Pará", "<table><tr><td>Pará</td></tr></table>"),
        PAGE.replace("<td>1.250,50", '<td x:num="1250.5">1.251'),
        PAGE.replace(HEAD, f"<tr><td colspan=2>Relatório</td></tr>{HEAD}"),
        PAGE.replace(HEAD, f"<thead>{HEAD[4:-5]}</thead>"),
        PAGE.replace(SECOND, f"{SECOND}<tr><td>Total</td><td>1.270,50</td></tr>"),
        f"<table>{HEAD}</table><table>{FIRST}{SECOND}</table>",
        f"<table>{HEAD}{FIRST}</table><p>Página 2</p><table>{HEAD}{SECOND}</table>",
        f"<table><tr><td>Menu</td><td><table>{HEAD}{FIRST}{SECOND}</table></td></tr></table>",
        f"<table><tr><td>Empresa:<td>Acme<tr><td>Ano:<td>2025</table>{PAGE}",
        f"<table><tr><td>Empresa:<td>Acme</table>{PAGE}",
        f"Relatório de vendas<br>{PAGE}",
        EXCEL_2003,
    ],
)
def test_a_table_in_markup_is_read_like_any_other(table_of, content):
    table = table_of(content)
    assert table.categories("Região").str.to_lowercase().to_list() == ["são paulo", "pará"]
    assert table.numbers("Valor").to_list() == [Decimal("1250.5"), 20]


def test_a_label_that_spans_rows_applies_to_each_and_an_amount_counts_once(table_of):
    table = table_of(
        "<table><tr><td>Loja<td>Item<td>Frete<tr><td rowspan=2>Sul<td>Pão<td rowspan=2>5,00"
        "<tr><td>Café<tr><td>Norte<td>Sal<td>1,00</table>"
    )
    assert table.cells["Loja"].to_list() == ["Sul", "Sul", "Norte"]
    assert table.numbers("Frete").to_list() == [5, None, 1]


def test_a_pages_other_tables_are_its_sheets(table_of):
    content = PAGE + "<table><tr><td>Item<td>Qtd<tr><td>Pão<td>1</table>"
    assert "Tabela 1, Tabela 2" in table_of(content).notes[0]
    assert table_of(content, options=Options("Tabela 2")).headers == ["Item", "Qtd"]


def test_a_span_cannot_pass_the_limits(table_of):
    with pytest.raises(Unreadable, match="limite"):
        table_of(PAGE.replace("<td>Pará", "<td colspan=9999999>Pará"), limits=Limits(max_columns=9))


def test_amounts_marked_as_debit_or_credit_are_signed(table_of):
    marked = ["100,00 D", "1.100,00C", "R$ 5 d", "-2,50 D", "3,00 (C)", "D 4,00", "0,00", "-1,00 C"]
    table = table_of("Valor;Apto\n" + "".join(f"{cell};101 D\n" for cell in marked))
    assert table.numbers("Valor").to_list() == [-100, 1100, -5, -2.5, 3, -4, 0, None]
    assert "D (débito) foi lido como negativo" in table.notes[-1]
    assert table.kind("Apto") == "text"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("A reunião começou tarde, e o Rui saiu.\nFalamos do frete, que subiu muito.\n", "corrido"),
        ("Ata\n\nO frete subiu muito neste ano.\n\nNinguém sabe dizer por quê.\n", "corrido"),
        ("Prezados,\nSegue o pedido; favor conferir os itens.\nAtenciosamente,\nRui\n", "corrido"),
        ("Olá, tudo bem?\nSegue em anexo, conforme combinado.\nAbraço, Rui\n", "corrido"),
        ("Problemas do mês\n\nO frete subiu muito.\n\nNinguém sabe por quê.\n", "corrido"),
        ("# Plano\n\n- cotar pneus\n- ligar para o Rui\n", "não uma tabela"),
        ("import os\n\ndef soma(a, b):\n    return a + b\n", "código"),
        ("int a = 1;\nint b = 2;\nprintf(a);\n", "código"),
        ("INSERT INTO t VALUES (1,'a');\nINSERT INTO t VALUES (2,'b');\n", "código"),
        ("nome: loja\nitens:\n  - a\nporta: 80\n", "código"),
        ("2025-03-01 10:00:00,123 INFO subiu\n2025-03-01 10:00:01,456 ERROR caiu\n", "log"),
        ('h - - [01/Mar/2025:10:00:00 -0300] "GET /" 200\n' * 3, "log"),
        ("01/03/2025 10:00 - Ana: bom dia\n01/03/2025 10:01 - Rui: oi, tudo bem\n", "conversa"),
        ("Item      Qtd    Valor\nPão       1      2,00\nSal       2      3,00\n", "separador"),
        ("Ata da reunião\nFalamos do caixa\nO Rui vai ao banco\nFicou para março\n", "corrido"),
        ("10:00:01 iniciou\n10:00:02 conectou ao banco\n10:00:03 fim\n", "log"),
        ("!Type:Bank\nD03/10/2025\nT-100.00\n^\n", "QIF"),
        ("|0000|017|0|01012025|\n|0001|0|\n|9999|3|\n", "SPED"),
        ("[1, 2, 3]", "JSON"),
        ("[\n  [1, 2],\n  [3, 4]\n]", "JSON"),
        ("<pedidos>\n<pedido>1</pedido>\n<pedido>2</pedido>\n</pedidos>", "XML"),
        ("<!doctype html><p>Olá, mundo</p>\n<p>Até, logo</p>", "HTML sem tabela"),
        ("\n%PDF-1.7\n1 0 obj\n", "PDF"),
    ],
)
def test_what_is_not_a_table_is_refused_as_what_it_is(table_of, content, cause):
    with pytest.raises(Unreadable, match=cause):
        table_of(content)


@pytest.mark.parametrize(
    "content",
    [
        "Cidade\nSão Paulo\nFoz do Iguaçu\n",
        "Fornecedor\nMoinho Sul Ltda.\nSilva, Souza e Cia. S.A.\n",
        "Motivo da devolução\nO produto chegou com defeito.\nO cliente desistiu da compra.\n",
        "O que houve\n" + "O produto chegou com defeito.\n" * 2,
        "E-mail\nana@example.com\nrui@example.com\n",
        "Quando\n01/03/2025 10:00\n02/03/2025 11:30\n",
        "Relatório de perdas\n\nMotivo\nAvaria\nAtraso\n",
        "Motivo\nAvaria; caixa aberta\nAtraso\n",
        "Tipo de venda\nProduto\nServiço\n",
        "2025-03-01 10:00:00,Ana Silva,1\n2025-03-01 11:00:00,Rui Costa,2\n",
        "Valor\n100,00 D\n50,00 C\n",
        "nome, valor\nAna, 10\nRui, 20\n",
        "Quando,Nível\n2025-03-01 10:00:00,INFO\n2025-03-01 10:00:01,ERROR\n",
        "[Data];[Valor]\n01/03/2025;1\n02/03/2025;2\n",
        "Cliente;Queixa\nAna;O frete subiu, e ninguém me avisou.\nRui;Não gostei do que veio.\n",
    ],
)
def test_a_list_or_a_wordy_table_is_still_read(table_of, content):
    assert table_of(content).cells.height == 2
