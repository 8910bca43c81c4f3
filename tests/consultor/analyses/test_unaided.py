"""Files as firms have them, with no column named: on the command line, and in the chat."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from consultor.rules.analyses import proposals, running, soundness
from consultor.rules.brief import Source
from tests.consultor.analyses.sheets import TODAY, sheet

STATEMENT = """Data;Descrição;Valor;Saldo|14/03/2025;Saldo Anterior;;1.000,00
15/03/2025;Aluguel;-600,00;400,00|16/03/2025;Pix recebido;100,00;500,00"""
FLOW = "opening_balance closing_balance lowest_balance"
TITLES = """Cliente;Vencimento;Valor;Situação|Sol;15/01/2025;100;Pago|Lua;15/01/2025;20;Não pago
Céu;15/01/2025;3;Pago parcialmente|Mar;15/01/2025;4000;Cancelado"""
PAYABLES = "Fornecedor;Vencimento;Valor|Aço Sul;15/01/2025;100|Luz;15/02/2025;20"
SALES = "Produto;Valor;Status|A;10;Entregue|B;900;Cancelado|C;5;Entregue|C;70;Devolvido"
SIGNED = "Data;Histórico;Lançamento;Valor|15/03/2025;Venda;C;1000|16/03/2025;Aluguel;D;300"
LEDGER = """Data;Categoria;Conta Bancária;Valor|15/03/2025;Vendas;Itaú;1000
16/03/2025;Aluguel;Itaú;-300"""
ORDERS = """Pedido;Data do pedido;Entrega à transportadora;Entrega ao cliente
P1;13/03/2025;14/03/2025;20/03/2025"""
WEIGHTS = "Produto;Venda|A;10|B;900|C;5"
SPENDING = """Data;Histórico;Valor;Saldo|13/03/2025;Saldo anterior;50;50|14/03/2025;Pix;1000;1050
15/03/2025;Aluguel;-600;450|16/03/2025;Luz;-300;150"""

LEDGER_OF_CASH = """Data;Histórico;Débito;Crédito;Saldo|14/03/2025;Saldo anterior;;;1.000,00 D
15/03/2025;Pagamento de aluguel;;600;400,00 D|16/03/2025;Recebimento;100;;500,00 D"""
BILL = """Data;Descrição;Valor|13/03/2025;Táxi;20|14/03/2025;Pagamento recebido;-900
15/03/2025;Bar;5"""


def csv(text):
    return "\n".join(line.strip() for line in text.replace("|", "\n").splitlines()) + "\n"


@pytest.fixture
def analyze(tmp_path):
    def run(method, text, *options, name="dados.csv"):
        (path := tmp_path / name).write_text(csv(text))
        out = io.StringIO()
        call_command("analyze", str(path), "--method", method, "--json", *options, stdout=out)
        return json.loads(out.getvalue())

    return run


def figures(result, names):
    return [float(result["figures"][name]) for name in names.split()]


@pytest.mark.parametrize(
    "text",
    [
        STATEMENT,
        "Data;Descrição;Valor;Saldo|15/03/2025;Aluguel;-600;400|16/03/2025;Pix;100;500",
        "Data;Descrição;Valor;Saldo|16/03/2025;Pix;100;500|15/03/2025;Aluguel;-600;400",
        STATEMENT.replace("-600", "600"),
        # Newest first, with a day's rows in either order.
        """Data;Lançamento;Valor;Saldo|16/03/2025;Pix;100;500|15/03/2025;Luz;-200;400
        15/03/2025;Aluguel;-400;600|15/03/2025;SALDO ANTERIOR;;1000""",
        """Data;Lançamento;Valor;Saldo|16/03/2025;Pix;100;500|15/03/2025;Aluguel;-400;600
        15/03/2025;Luz;-200;400""",
        """Data;Histórico;Valor|15/03/2025;Saldo do dia;400|15/03/2025;Aluguel;-600
        16/03/2025;Pix;100|16/03/2025;S A L D O;500|16/03/2025;Saldo bloqueado;7""",
        """data;lançamento;valor (R$);saldo (R$)|15/03/2025;Saldo de salário;-600;
        15/03/2025;SALDO TOTAL DISPONÍVEL DIA;;400|16/03/2025;Pix;100;""",
        """Data;Histórico;Crédito (R$);Débito (R$);Saldo (R$)|;SALDO ANTERIOR;;;1.000,00
        15/03/2025;Aluguel;;-600,00;400,00|16/03/2025;Pix;100,00;;500,00""",
        """Date;Details;Withdrawals;Deposits;Balance|2025-03-14;Balance brought forward;;;1000
        2025-03-15;Rent;600;;400|2025-03-16;Sale;;100;500""",
        """Dt;Histórico;Vlr;Deb_Cred|14/03/2025;Saldo inicial;1000;C|15/03/2025;Aluguel;600;D
        16/03/2025;Pix;100;C""",
        """Data;Conta;Histórico;Valor;Saldo|14/03/2025;Itaú;Saldo anterior;;700
        15/03/2025;Itaú;Aluguel;-600;100|15/03/2025;BB;Saldo anterior;;300
        16/03/2025;BB;Pix;100;400""",
        """Data;Banco;Histórico;Valor;Saldo|15/03/2025;Itaú;Aluguel;-600;100
        16/03/2025;BB;Pix;100;400""",
        """Data;Conta;Valor;Saldo|15/03/2025;Aluguel;-600;400|16/03/2025;Vendas;100;500""",
        """Data;Histórico;Valor;Saldo|14/03/2025;Saldo anterior;;300|16/03/2025;Pix;100;400
        14/03/2025;Saldo anterior;;700|15/03/2025;Aluguel;-600;100""",
        """Data;Histórico;Valor;Saldo|15/03/2025;Transferência entre contas;-600;400
        16/03/2025;Pix;100;500""",
        STATEMENT.replace(";Saldo|", ";saldos (R$)|"),
        LEDGER_OF_CASH,
        LEDGER_OF_CASH.replace(" D", ""),
        """Item;jan/25;fev/25|Saldo inicial;1000;400|Entradas;0;100|Saídas;600;0
        Saldo final;400;500""",
        """Data;Histórico;Valor;Status|14/03/2025;Saldo inicial;1000;|15/03/2025;Aluguel;-600;Pago
        15/03/2025;Luz;-900;Não pago|16/03/2025;Pix;100;Recebido|16/03/2025;Pix;70;Cancelado""",
    ],
)
def test_a_statement_opens_at_its_balance_in_any_layout(analyze, text):
    result = analyze("cash_flow", text)
    assert figures(result, FLOW) == [1000, 500, 400]
    assert not [each for each in result["notices"] if "não conferem" in each]


def test_a_missing_movement_is_told_by_the_balance_column(analyze):
    notices = " ".join(analyze("cash_flow", STATEMENT.replace(";500,00", ";450,00"))["notices"])
    assert "linha 4, de 16/03/2025, o arquivo diz R$ 450,00, e a conta dá R$ 500,00" in notices


@pytest.mark.parametrize(
    "text",
    [
        "Data;Histórico;Valor|15/03/2025;Aluguel;-600|16/03/2025;Pix;100",
        """Data;Conta;Histórico;Valor|14/03/2025;BB;Saldo anterior;5|15/03/2025;Itaú;Aluguel;-600
        16/03/2025;BB;Pix;100""",
    ],
)
def test_with_an_unknown_opening_nothing_is_called_an_overdraft(analyze, text):
    result = analyze("cash_flow", text)
    assert "negativo" not in " ".join(result["findings"])
    assert result["figure_labels"]["lowest_balance"]["label"] == "Menor acumulado"


def test_a_period_opens_at_the_balance_that_the_one_before_left(analyze):
    assert figures(analyze("cash_flow", STATEMENT, "--where", "Data>=16/03/2025"), FLOW)[0] == 400


@pytest.mark.parametrize(
    ("method", "text", "options", "expected"),
    [
        ("cash_flow", SIGNED, "", {"inflow": 1000, "outflow": 300}),
        ("cash_flow", SIGNED, "--param use_direction=não", {"inflow": 1300}),
        ("cash_flow", STATEMENT, "--param opening_balance=0", {"closing_balance": -500}),
        ("cash_flow", LEDGER_OF_CASH, "--param reverse=não", {"closing_balance": -500}),
        ("cash_flow", SIGNED.replace("Venda", "Pagamento da Ana"), "", {"inflow": 1000}),
        (
            "cash_flow",
            "Data;Histórico;Valor|13/03/2025;Pagamento da Ana;500|14/03/2025;Receita Federal;-20",
            "",
            {"inflow": 500},
        ),
        (
            "dre",
            "Conta;Orçado jan/25;Realizado jan/25;Orçado fev/25;Realizado fev/25|Vendas;9;70;9;5",
            "",
            {"gross_revenue": 75},
        ),
        ("cash_flow", BILL, "", {"inflow": 900, "outflow": 25}),
        ("cash_flow", BILL.replace("Táxi", "Saldo final da obra"), "", {"outflow": 25}),
        ("cash_flow", "Dia;E/S;Quanto|13/03/2025;E;70|14/03/2025;S;9", "", {"outflow": 9}),
        ("pareto", BILL, "", {"total": 25}),
        ("pareto", "Histórico;Valor|Saldo inicial;900|Venda;70|Luz;-9|Gás;-4", "", {"total": 13}),
        ("abc", "Serviço;Tipo;Valor|Corte;Débito;50|Barba;Crédito;30", "", {"total": 80}),
        ("abc", "Produto;Preço;jan/25;fev/25|A;50,00;1;2|B;2,50;4;0", "", {"total": 160}),
        ("pareto", "Produto;Estoque jan/25;Estoque fev/25|A;10;7|B;5;1", "", {"total": 8}),
        ("pareto", "Produto;Estoque nov;Estoque jan|A;10;7|B;5;1", "", {"total": 8}),
        ("aging", TITLES, "", {"total_open": 23}),
        ("aging", TITLES, "--param keep_status=cancelada", {"total_open": 4023}),
        ("aging", TITLES, "--where Situação=Pago", {"total_open": 100}),
        ("aging", "Due;Amount;Paid|2025-01-15;100;Yes|2025-01-15;7;No", "", {"total_open": 7}),
        ("aging", "Vencimento;Valor;Pago|15/01/2025;100;1|15/01/2025;7;0", "", {"total_open": 7}),
        ("aging", "Vencimento;Valor;Saldo|15/01/2025;100;40", "", {"total_open": 40}),
        (
            "aging",
            "Vencimento;Valor;Tipo|15/01/2025;100;A pagar|15/01/2025;7;A receber",
            "",
            {"total_open": 7},
        ),
        ("pareto", SALES, "", {"total": 15}),
        ("pareto", SALES, "--param keep_status=todas", {"total": 985}),
        ("pareto", WEIGHTS, "", {"top_share": 0.983607}),
        ("pareto", "Nº;Filial;Perdido|101;A;10|102;B;900|103;C;5", "", {"total": 915}),
        ("pareto", "Motivo;Pedido;Idade|A;7001;30|A;9120;41|B;15;52", "", {"total": 3}),
        ("pareto", "Motivo da devolução;Status|A;Devolvido|A;Devolvido|B;Pago", "", {"total": 3}),
        ("pareto", SPENDING, "", {"total": 900, "top_share": 0.666667}),
        ("abc", SALES, "", {"total": 15}),
        ("abc", "Produto;Valor;Status|A;10;Pago|B;9;Pago|A;-4;Devolvido", "", {"total": 15}),
        ("abc", "Produto;Valor;Tipo|A;10;Venda|B;9;Venda|A;4;Devolução", "", {"total": 15}),
        ("abc", "Produto;Qtd;Valor;E/S|A;1;10;S|B;1;5;S|A;9;70;E", "", {"total": 15}),
        ("channels", "Canal;Valor;Cancelado|Site;10;N|Loja;5;N|Loja;9;S", "", {"revenue": 15}),
        ("dre", LEDGER, "", {"net_result": 700}),
        ("dre", "Conta;Categoria;Valor|Itaú;Vendas;1000|BB;Aluguel;300", "", {"net_result": 700}),
        (
            "dre",
            "Categoria;Tipo;Valor|Banho;Receita;1000|Xampu;Despesa;300",
            "",
            {"net_result": 700},
        ),
        ("dre", "Categoria;Valor|Vendas;1000|Despesas;300", "", {"net_result": 700}),
        ("dre", "Conta;Débito;Crédito|Vendas;;1000|Aluguel;300;", "", {"net_result": 700}),
        ("lead_time", ORDERS, "", {"mean_days": 7}),
        (
            "lead_time",
            """order_status;order_purchase_timestamp;order_delivered_carrier_date;"""
            """order_estimated_delivery_date;order_delivered_customer_date
            delivered;2025-03-13;2025-03-14;2025-03-30;2025-03-20
            canceled;2025-03-13;2025-03-14;2025-03-30;2025-03-29""",
            "",
            {"mean_days": 7},
        ),
        (
            "otif",
            """Pedido;Prazo;Entrega;Status|1;13/03/2025;13/03/2025;Entregue|1;13/03/2025;;Cancelado
            2;13/03/2025;;Cancelado""",
            "",
            {"otif_rate": 1},
        ),
    ],
)
def test_a_method_minds_statuses_directions_and_headers(analyze, method, text, options, expected):
    result = analyze(method, text, *options.split())
    assert figures(result, " ".join(expected)) == list(expected.values())


@pytest.mark.parametrize(
    ("method", "text", "cause"),
    [
        ("lead_time", "Abertura;Entrega 1;Entrega 2|13/03/2025;14/03/2025;20/03/2025", "de fim"),
        ("pareto", "Produto;Norte;Sul|A;10;70|B;900;2|C;5;31", "Indique"),
    ],
)
def test_columns_in_doubt_are_asked_for(analyze, method, text, cause):
    with pytest.raises(CommandError, match=cause):
        analyze(method, text)


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", PAYABLES), ("contas_a_pagar.csv", PAYABLES.replace("Forn", "X"))]
)
def test_payables_are_described_as_payables(analyze, name, text):
    assert "R$ 120,00 a pagar" in analyze("aging", text, name=name)["findings"][0]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (SPENDING, ["cash_flow", "pareto"]),
        (STATEMENT, ["cash_flow"]),
        ("Data;Descrição;Valor|13/03/2025;Bolo;10|14/03/2025;Pão;4", ["pareto"]),
        ("Produto;Valor|A;0|B;0", []),
        ("Produto;Valor|A;1|A;2", []),
        ("Nome;Telefone|Ana;41999990000|Bia;41988880000", []),
        ("Vencimento;Valor;Status|15/01/2025;100;Pago|15/01/2025;7;Pago", []),
    ],
)
def test_nothing_empty_or_absurd_is_offered(text, offered):
    table = sheet(text)
    found = proposals.fitting(table, TODAY).offered
    assert [each.method for each in found] == offered
    for each in found:
        assert soundness.judge(running.run(each, table, TODAY)) is soundness.Verdict.SOUND


@pytest.mark.parametrize(
    ("text", "finding", "notice"),
    [
        (STATEMENT, "de R$ 1.000,00 a R$ 500,00", "“Saldo” conferem"),
        (SIGNED, "saíram R$ 300,00", "“D” é saída"),
        (TITLES, "R$ 23,00 em aberto", "de fora por ter “Pago” em “Situação”"),
        (SALES, "R$ 10,00 de R$ 15,00", "“Cancelado” e “Devolvido”"),
        (WEIGHTS, "“B” vem em primeiro", "valor = Venda"),
        (LEDGER, "resultado líquido de R$ 700,00", "conta = Categoria"),
        (ORDERS, "mediana é de 7 dias", "Entrega ao cliente"),
    ],
)
def test_an_upload_says_what_it_did_in_the_chat_and_in_the_evidence(work, text, finding, notice):
    answer = work.drop("dados.csv", csv(text)).answer
    row = work.session.evidence.get(source=Source.COMPUTED)
    assert finding in answer
    assert finding in row.text
    assert notice in answer
    assert notice in row.origin


def test_payables_are_no_evidence_of_customers_who_do_not_pay(work):
    work.say("Temos muita inadimplência, os clientes atrasam.", "calcula a inadimplência")
    work.act(["update_kanban"])
    answer = work.drop("dados.csv", csv(PAYABLES)).answer

    assert "A maior dívida vencida é com Aço Sul" in answer
    assert "receber" not in answer
    assert not work.session.evidence.get(source=Source.COMPUTED).cards.exists()
    assert work.session.evidence.filter(source=Source.REQUEST, label="Inadimplência").exists()


def test_an_ofx_says_where_its_balances_come_from(analyze):
    entries = "".join(
        f"<STMTTRN><TRNTYPE>OTHER<DTPOSTED>202503{day}<TRNAMT>{amount}<FITID>{day}<MEMO>Pix</STMTTRN>"
        for day, amount in ((15, "-600.00"), (16, "100.00"))
    )
    text = f"""OFXHEADER:100|DATA:OFXSGML|VERSION:102||<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS>
    <CURDEF>BRL<BANKACCTFROM><BANKID>1<ACCTID>7</BANKACCTFROM><BANKTRANLIST>{entries}</BANKTRANLIST>
    <LEDGERBAL><BALAMT>500.00<DTASOF>20250316</LEDGERBAL></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>"""
    result = analyze("cash_flow", text, name="extrato.ofx")
    assert figures(result, FLOW) == [1000, 500, 400]
    assert "a partir do que o banco informa" in result["notices"][-1]


def test_a_count_of_months_is_not_offered(work):
    work.drop("margens.csv", "Loja;Margem jan/25;Margem fev/25\nA;10%;12%\nB;5%;6%\n")
    assert not work.session.datasets.get().as_preview.proposals
