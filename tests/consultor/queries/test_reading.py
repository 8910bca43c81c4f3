"""Questions, and the queries that the local reader makes of them."""

from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import questions as benchmark
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import periods, reading, running
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Total
from tests.consultor.analyses.sheets import sheet

TODAY = date(2026, 1, 15)
SALES = sheet(
    """Pedido;Data;Cliente;UF;Vendedor;Produto;Qtd;Valor;Custo;Status
    1;05/03/2024;Casa Forte;PR;Ana Paula;Tinta Azul;2;100,50;60,00;Entregue
    1;05/03/2024;Casa Forte;PR;Ana Paula;Furadeira;1;300,00;210,00;Entregue
    2;15/02/2025;Depósito Sul;SP;Bruno;Tinta Verde;4;220,00;120,00;Cancelado
    3;20/03/2025;Obras Litoral;MG;Ana Lúcia;Furadeira;3;900,00;630,00;Entregue
    4;20/12/2025;Casa Forte;PR;Bruno;Furadeira;5;1.500,00;990,00;Entregue"""
)
LINES = sheet("orderID;productID;unitPrice;quantity|10;1;2,50;4|10;2;9,00;1|11;1;2,50;3")
PRODUCTS = sheet(
    "productID;productName;unitsInStock;reorderLevel;discontinued|1;Chai;3;10;0|2;Tofu;40;5;1"
)
STATEMENT = sheet(
    """Data;Histórico;Valor;Saldo|01/03/2025;SALDO ANTERIOR;500,00;500,00
    02/03/2025;UBER *TRIP;-20,00;480,00|13/03/2025;UBER *EATS;-30,00;450,00
    14/03/2025;PIX RECEBIDO ANA;200,00;650,00"""
)
CASH = sheet("Data;Categoria;D/C;Valor|21/03/2025;Vendas;C;900,00|22/03/2025;Aluguel;D;300,00")
BILLS = sheet(
    """Cliente;DT_EMISSAO;DT_VENC;DT_PAGTO;VLR_TOTAL;Contestada
    Sol;01/03/2025;31/03/2025;05/04/2025;10,50;Sim|Lua;15/03/2025;14/04/2025;;20,00;Não"""
)
MONTHS = sheet("Ano;Mês;Loja;Faturamento|2024;Março;A;10,50|2025;Março;A;20,00|2025;Abril;B;5,00")
ERP = sheet(
    """DT_VENDA;RAZAO_SOCIAL;DESC_PROD;QTDE;VLR_UNIT;VLR_TOTAL;CUSTO_UNIT;PAGTO
    21/03/2025;Alfa;Cal;2;5,50;11,00;3,10;débito|22/03/2025;Beta;Areia;1;9,50;9,50;4,20;pix
    23/03/2025;Beta;Cal;3;5,50;16,50;3,10;crédito"""
)
STAFF = sheet(
    """Nome;Cargo;Idade;Salário;Hrs Extras;Faltas no Ano
    Ana;Analista;35;10,50;4;2|Bia;Gerente;50;20,50;0;7"""
)
SUMMARY = sheet("Loja;Receita;Despesas;Meta;Nº Pedidos;Devoluções|Sul;90,50;40,10;80,10;12;3")
STAYS = sheet(
    """Data;Procedimento;Diárias;Valor da Diária;Desconto %
    21/03/2025;Banho;2;50,50;10|22/03/2025;Banho;3;40,50;0"""
)
STOCK = sheet("Produto;Estoque;Preço de Custo;Preço de Venda|Gaze;0;1,50;3,50|Soro;8;2,50;3,10")
BOOK = sheet(
    """Data;Tipo;Categoria;Valor;Pago|21/02/2025;Receita;Serviços;900,50;Sim
    22/03/2025;Despesa;Impostos;90,50;Não"""
)
WASHES = sheet(
    """DT_LAVAGEM;Equipe;QTD_FARDOS;GASOLINA_LT;Valor
    21/02/2025;Azul;12;30;90,50|22/03/2025;Verde;7;20;60,50|23/03/2025;Azul;9;25;70,50"""
)
SHOP = sheet(
    """data;email_cliente;produto;preco_unitario;qtd;valor_frete;transportadora
    21/02/2025;a@example.com;Café;10,50;2;5,10;Jadlog|22/03/2025;a@example.com;Arroz;8,50;1;4,10;Loggi
    23/03/2025;b@example.com;Café;10,50;3;6,10;Loggi"""
)
TILL = sheet(
    """Pedido;CPF;Valor Total;Frete;Transportadora|1;111.444.777-35;10,50;2,10;Loggi
    2;111.444.777-35;20,50;3,10;Jadlog|3;529.982.247-25;5,50;1,10;Loggi"""
)
NAMELESS = sheet("Tipo de Cliente;Transportadora;Valor|Frota;Loggi;10,50|Frota;Jadlog;20,50")
NO_BALANCE = "Histórico!=SALDO ANTERIOR"


def short(query):
    """Such as `sum(Valor) by Cliente if UF=PR in 2025 down top 5`."""

    def conditions(filters):
        return " ".join(
            f"{f.column}{f.operator.replace('contains', '~')}{f.value}" for f in filters
        )

    def total(part):
        return (
            f"{part.how}({part.of}{' if ' * bool(part.filters)}{conditions(part.filters)})".replace(
                "( ", "("
            )
        )

    def measure(each):
        per = total(each.per) if isinstance(each.per, Total) else each.per
        return total(each) + (f"/{per}" if per else "") + "%" * each.is_percent

    order = query.order
    parts = {
        "": ", ".join(map(measure, query.measures)),
        "by ": ",".join([*query.groups, *filter(None, [query.grain])]),
        "if ": conditions(query.filters),
        "in ": query.period and periods.name(query.period),
        "vs ": query.versus and periods.name(query.versus),
        "having ": " ".join(each.operator + each.value for each in query.having),
        "down " if order and order.descending else "up ": order and order.by,
        "each " if query.limit_each else "top ": query.limit,
        "with ": query.share and "share",
        "plus ": query.project,
        "on ": query.join and query.join.column,
    }
    return " ".join(f"{name}{part}" for name, part in parts.items() if part)


def ask(text, *tables):
    """Follow-ups come after " > ". Whatever is read must also run."""
    sheets, last = dict(enumerate(tables or [SALES], 1)), None
    for each in text.split(" > "):
        understood = reading.read(each, sheets, TODAY, last)
        last = understood.query and (understood.dataset, understood.query)
    if query := understood.query:
        running.run(
            query, sheets[understood.dataset], TODAY, query.join and sheets[query.join.dataset]
        )
    return understood


def cases(table, lines):
    pairs = (line.split(" → ") for line in lines.strip().splitlines())
    tables = table if isinstance(table, tuple) else (table,)
    return [pytest.param(tables, text.strip(), read, id=text.strip()) for text, read in pairs]


@pytest.mark.parametrize(
    ("tables", "text", "expected"),
    cases(
        SALES,
        """
        margem por produto → sum([Valor] - [Custo])/sum(Valor)% by Produto
        compara 2024 com 2025 → sum(Valor) in 2025 vs 2024
        ticket médio por mês → sum(Valor)/distinct(Pedido) by month
        os 5 maiores clientes do Paraná → sum(Valor) by Cliente if UF=PR down measure top 5
        faz um gráfico de vendas → sum(Valor) by month
        faturamneto do sudeste → sum(Valor) if UF=SP UF=MG
        quanto vendemos de tinta → sum(Valor) if Produto~tinta
        quantas furadeiras o Bruno vendeu → sum(Qtd) if Produto=Furadeira Vendedor=Bruno
        quantos pedidos em mar/25 → distinct(Pedido) in março de 2025
        média mensal de vendas em 2025 → sum(Valor)/month in 2025
        vendas dos últimos 3 meses → sum(Valor) in outubro a dezembro de 2025
        vendas de fevereiro a março → sum(Valor) in fevereiro a março de 2025
        vendas aos sábados → sum(Valor) if Data=sábado
        quem comprou menos → sum(Valor) by Cliente up measure top 1
        produto mais vendido → sum(Qtd) by Produto down measure top 1
        melhor vendedor de cada estado → sum(Valor) by UF,Vendedor down measure each 1
        qual a maior venda → max(Valor)
        quantos pedidos e quanto faturamos → distinct(Pedido), sum(Valor)
        clientes acima de 1 mil → sum(Valor) by Cliente having >1000
        vendas entre 200 e 2000 → sum(Valor) if Valor>=200 Valor<=2000
        taxa de cancelamento → count(if Status=Cancelado)/count()%
        quanto o PR representa das vendas → sum(Valor if UF=PR)/sum(Valor)%
        participação de cada UF → sum(Valor) by UF with share
        lucro (valor - custo) sem SP e MG → sum([Valor] - [Custo]) if UF!=SP UF!=MG
        compara PR e SP → sum(Valor) by UF if UF=PR UF=SP
        qual UF cresceu mais de 2024 para 2025 → sum(Valor) by UF in 2025 vs 2024 down change top 1
        quais UFs caíram em março → sum(Valor) by UF in março de 2025 vs fevereiro de 2025 up change
        projeta os próximos 3 meses → sum(Valor) by month plus 3
        vendas por UF > e só em 2025? → sum(Valor) by UF in 2025
        vendas por UF > por mês → sum(Valor) by month
        vendas por UF > abre por produto → sum(Valor) by UF,Produto
        vendas por UF > sem os cancelados → sum(Valor) by UF if Status!=Cancelado
        vendas por UF > só os 2 primeiros → sum(Valor) by UF down measure top 2
        vendas por UF > e o custo? → sum(Custo) by UF
        vendas do Bruno > e a Ana Paula? → sum(Valor) if Vendedor=Ana Paula
        vendas do Bruno em 2025 > tira o filtro → sum(Valor)
        vendas do Bruno > quantos clientes temos? → distinct(Cliente)
        vendas de 2024 > e em março? → sum(Valor) in março de 2024
        vendas de 2025 > compara com 2024 → sum(Valor) in 2025 vs 2024
        vendas de fevereiro > e no mês seguinte? → sum(Valor) in março de 2025
        vendas em março > qual o total por UF? → sum(Valor) by UF
        top 2 clientes > quanto representam? → sum(Valor) by Cliente down measure top 2 with share
        vendemos mais em 2024 ou 2025? → sum(Valor) in 2025 vs 2024
        segundo maior cliente → sum(Valor) by Cliente down measure top 2
        volume de vendas por UF → sum(Valor) by UF
        custo unitário por produto → sum(Custo)/sum(Qtd) by Produto
        quanto o custo representa das vendas → sum(Custo)/sum(Valor)%
        custo dividido pelo total → sum(Custo)/sum(Valor)
        o que o Bruno mais vende → sum(Valor) by Produto if Vendedor=Bruno down measure top 1
        clientes que não compraram furadeira → count(if Produto=Furadeira) by Cliente having =0
        valor médio > top 5 clientes do PR → sum(Valor) by Cliente if UF=PR down measure top 5
        o custo representa quantos % das vendas → sum(Custo)/sum(Valor)%
        UFs que perderam receita em 2025 sobre 2024 → sum(Valor) by UF in 2025 vs 2024 up change
        ganhamos clientes de 2024 para 2025? → distinct(Cliente) in 2025 vs 2024
        qual é a UF que mais comprou em produtos → sum(Valor) by UF down measure top 1
        quanto ganhamos em 2025 em relação a 2024 → sum(Valor) in 2025 vs 2024
        """,
    )
    + cases(
        WASHES,
        """
        quantos fardos lavamos em 2025 → sum(QTD_FARDOS) in 2025
        fardos lavados por equipe → sum(QTD_FARDOS) by Equipe
        produção em fardos por equipe → sum(QTD_FARDOS) by Equipe
        qual equipe produziu mais fardos → sum(QTD_FARDOS) by Equipe down measure top 1
        equipes que levaram mais de 10 fardos → sum(QTD_FARDOS) by Equipe having >10
        consumo de gasolina por mês → sum(GASOLINA_LT) by month
        consumo de combustível → sum(GASOLINA_LT)
        """,
    )
    + cases(
        SHOP,
        """
        quantos clientes únicos → distinct(email_cliente)
        quantos emails diferentes → distinct(email_cliente)
        quem gastou mais → sum([preco_unitario] * [qtd]) by email_cliente down measure top 1
        faturamento sem frete → sum([preco_unitario] * [qtd])
        vendas por produto sem o frete → sum([preco_unitario] * [qtd]) by produto
        """,
    )
    + cases(
        sheet("Cliente;E-mail do cliente;Valor|Sol;sol@example.com;9,50|Lua;;4,50|Lua;;2,50"),
        """
        valor por cliente → sum(Valor) by Cliente
        valor por e-mail → sum(Valor) by E-mail do cliente
        quantos clientes sem e-mail → distinct(Cliente) if E-mail do cliente=
        """,
    )
    + cases(
        TILL,
        """
        quantos clientes diferentes → distinct(CPF)
        quem é o cliente que mais comprou → sum(Valor Total) by CPF down measure top 1
        quem comprou mais → sum(Valor Total) by CPF down measure top 1
        """,
    )
    + cases(
        ERP,
        """
        valor por cliente → sum(VLR_TOTAL) by RAZAO_SOCIAL
        custo por mês → sum([CUSTO_UNIT] * [QTDE]) by month
        custo unitário médio → mean(CUSTO_UNIT)
        quanto entrou no pix → sum(VLR_TOTAL) if PAGTO=pix
        vendas no cartão → sum(VLR_TOTAL) if PAGTO=débito PAGTO=crédito
        qual produto sai mais → sum(QTDE) by DESC_PROD down measure top 1
        """,
    )
    + cases(
        sheet("Produto;Qtd. Faturada;Valor da Venda|Boné;2;10,50|Tênis;1;90,50"),
        """
        produto mais vendido → sum(Qtd. Faturada) by Produto down measure top 1
        média de peças por venda → mean(Qtd. Faturada)
        vendas de boné → sum(Valor da Venda) if Produto=Boné
        """,
    )
    + cases(
        sheet(
            """Cliente;Serviço;Vendas;Meta;Pagamento;Dias de Atraso;Status
            Ana;Corte;10,50;20,50;Dinheiro;0;Pago|Bia;Escova;30,50;20,50;Pix;12;Atrasado
            Ana;Escova;30,50;20,50;Pix;0;Pago"""
        ),
        """
        clientes que não fizeram corte → count(if Serviço=Corte) by Cliente having =0
        qual serviço dá mais dinheiro → sum(Vendas) by Serviço down measure top 1
        quantas vendas → count()
        % da meta por serviço → sum(Vendas)/sum(Meta)% by Serviço
        atraso médio → mean(Dias de Atraso)
        total em atraso → sum(Vendas) if Status=Atrasado
        inadimplência por cliente → sum(Vendas) by Cliente if Status=Atrasado
        """,
    )
    + cases(
        sheet(
            "Fornecedor;Comprador;Insumo;Qtd;Custo Unitário|Alfa;Zé;Ovo;2;1,50|Beta;Zé;Sal;1;2,50"
        ),
        """
        quanto gastamos → sum([Custo Unitário] * [Qtd])
        de quem compramos → sum([Custo Unitário] * [Qtd]) by Fornecedor
        preço do ovo → sum([Custo Unitário] * [Qtd])/sum(Qtd) if Insumo=Ovo
        """,
    )
    + cases(
        sheet("Produto;Tipo;Qtd;Custo Unitário|Cal;Entrada;5;1,50|Cal;Saída;2;1,50"),
        "saldo por produto → sum([Qtd] * [Tipo]) by Produto",
    )
    + cases(
        STAFF,
        """
        total de faltas → sum(Faltas no Ano)
        quantos funcionários entre 30 e 40 anos → count() if Idade>=30 Idade<=40
        hora extra por cargo → sum(Hrs Extras) by Cargo
        menor salário entre os analistas → min(Salário) if Cargo=Analista
        """,
    )
    + cases(
        SUMMARY,
        """
        receita x meta por loja → sum(Receita), sum(Meta) by Loja
        ticket médio → sum(Receita)/sum(Nº Pedidos)
        quantas vendas → sum(Nº Pedidos)
        """,
    )
    + cases(
        STAYS,
        """
        faturamento → sum([Valor da Diária] * [Diárias] * (1 - [Desconto %]))
        quantos atendimentos → count()
        quantos procedimentos → count()
        quantos tipos de procedimento → distinct(Procedimento)
        """,
    )
    + cases(
        STOCK,
        """
        produto mais caro → mean(Preço de Venda) by Produto down measure top 1
        produtos com estoque abaixo de 5 → sum(Estoque) by Produto if Estoque<5
        """,
    )
    + cases(
        BOOK,
        """
        despesas não pagas → sum(Valor) if Pago!=Sim Tipo=Despesa
        % dos impostos na receita → sum(Valor if Categoria=Impostos)/sum(Valor if Tipo=Receita)%
        """,
    )
    + cases(
        STATEMENT,
        f"""
        quanto gastei com uber → sum(-[Valor]) if Histórico~uber Valor<0 {NO_BALANCE}
        quanto entrou → sum(Valor) if Valor>0 {NO_BALANCE}
        gastos acima de 25 → sum(-[Valor]) if Valor<-25 Valor<0 {NO_BALANCE}
        entradas e saídas → sum(Valor if Valor>0), sum(-[Valor] if Valor<0) if {NO_BALANCE}
        """,
    )
    + cases(
        CASH,
        """
        despesas por categoria → sum(Valor) by Categoria if D/C=D
        saldo por mês → sum([Valor] * [D/C]) by month
        valor total → sum(Valor) by D/C
        """,
    )
    + cases(
        BILLS,
        """
        quanto tenho a receber → sum(VLR_TOTAL) if DT_PAGTO=
        total vencido → sum(VLR_TOTAL) if DT_PAGTO= DT_VENC<15/01/2026
        prazo médio de pagamento → mean([DT_PAGTO] - [DT_EMISSAO])
        quantas faturas não foram contestadas → count() if Contestada!=Sim
        quantos títulos pagos com atraso → count() if DT_PAGTO!= [DT_PAGTO] - [DT_VENC]>0
        """,
    )
    + cases(
        MONTHS,
        """
        faturamento de março → sum(Faturamento) if Ano=2025 Mês=Março
        faturamento da loja A por ano → sum(Faturamento) by Ano if Loja=A
        """,
    )
    + cases(
        (LINES, PRODUCTS),
        """
        faturamento por produto → sum([unitPrice] * [quantity]) by productName on productID
        quantas unidades de Chai vendemos → sum(quantity) if productName=Chai on productID
        quantos produtos descontinuados → count() if discontinued=1
        quantos produtos abaixo do mínimo → count() if [unitsInStock] - [reorderLevel]<0
        """,
    ),
)
def test_a_question_becomes_a_query(tables, text, expected):
    understood = ask(text, *tables)
    assert (understood.query and short(understood.query)) == expected, understood.question


@pytest.mark.parametrize(
    ("table", "text", "named"),
    [
        (SALES, "quanto a Mariana vendeu", "“Mariana”"),
        (SALES, "quanto vendemos para a Vale", "“Vale”"),
        (SALES, "vendas da Bruna", "“Bruno”"),
        (SALES, "vendas da Ana", "“Ana Lúcia” ou “Ana Paula”"),
        (SALES, "vendas por canal", "“canal”"),
        (SALES, "vendas à vista", "“à vista”"),
        (SALES, "qual equipe vendeu mais", "“equipe”"),
        (SALES, "quantas devoluções", "“devoluções”"),
        (SALES, "clientes que não compraram", "num período"),
        (SALES, "clientes que só compraram furadeira", "quem só"),
        (SALES, "quem não vendeu em março > e em abril?", "pergunta inteira"),
        (STAFF, "funcionários com mais de 5 anos de casa", "“anos de casa”"),
        (SALES, "Bruno x cliente", "é uma coluna"),
        (sheet("Operador;Produzido;Refugo|Zé;40;2"), "melhor operador", "“Produzido”"),
        (SUMMARY, "taxa de devolução por loja", "sobre qual coluna"),
        (sheet("Cultura;Custo Total|Soja;10,50"), "receita por cultura", "“receita”"),
        (SALES, "qual vendedor caiu mais", "quais períodos"),
        (SALES, "por que as vendas caíram?", "porquê"),
        (SALES, "desvio padrão do valor", "“desvio padrão”"),
        (SALES, "vendas " * 81, "80 palavras"),
        (BILLS, "margem por cliente", "coluna de custo"),
        (WASHES, "quantos fardos secamos", "“secamos”"),
        (WASHES, "fardos não lavados", "“não”"),
        (WASHES, "produção por equipe", "“produção”"),
        (WASHES, "produção e valor por equipe", "“produção”"),
        (NAMELESS, "quantos clientes únicos", "identifica “clientes”"),
        (NAMELESS, "quem é o cliente que mais gastou", "identifica “cliente”"),
        (NAMELESS, "quem comprou mais", "“quem”"),
        (sheet("Fornecedor;CNPJ;Valor|Sol;11.222.333/0001-81;9,50"), "por cliente", "“cliente”"),
        (TILL, "faturamento sem frete", "“Valor Total - Frete”"),
        (STATEMENT, "qual o saldo", "não se soma"),
    ],
)
def test_what_was_not_understood_is_asked_by_name(table, text, named):
    understood = ask(text, table)
    assert understood.query is None
    assert named in understood.question


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("vendas da Ana\nLúcia", "sum(Valor) if Vendedor=Ana Lúcia"),
        ("vendas da Ana\na segunda", "sum(Valor) if Vendedor=Ana Paula"),
        ("vendas da Bruna\nsim", "sum(Valor) if Vendedor=Bruno"),
        ("vendas por canal\nUF", "sum(Valor) by UF"),
        ("vendas à vista em 2025\nignora", "sum(Valor) in 2025"),
        ("qual UF subiu\nde 2024 para 2025", "sum(Valor) by UF in 2025 vs 2024 down change"),
    ],
)
def test_a_reply_completes_the_question(text, expected):
    assert short(ask(text).query) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("vendas de março", "março de 2025"),
        ("vendas do mês passado", "01/12/2025 a 31/12/2025"),
        ("vendas da Litoral", "“Obras Litoral”"),
        ("faturamneto", "“faturamento”"),
        ("quantos clientes compraram furadeira e tinta azul", "um ou outro"),
        ("quem comprou furadeira e tinta azul", "um ou outro"),
    ],
)
def test_a_guess_is_said(text, said):
    assert said in " ".join(ask(text).remarks)


@pytest.mark.parametrize(
    ("table", "text", "line"),
    [
        (SALES, "quais clientes não compraram em março de 2025", ["Casa Forte", "Depósito Sul"]),
        (SALES, "clientes do PR sem compras desde janeiro de 2026", ["Casa Forte"]),
        (SALES, "quem não vendeu furadeira em 2025", ["Ana Paula"]),
    ],
)
def test_who_did_not_buy_is_listed(table, text, line):
    result = running.run(ask(text, table).query, table, TODAY, None)
    assert sorted(next(iter(each.values())) for each in result.table) == line


def test_a_freight_that_was_not_added_is_said():
    assert "“valor_frete” é uma coluna à parte" in " ".join(ask("total sem frete", SHOP).remarks)


def test_a_discount_in_percent_is_totalled_in_money():
    result = running.run(ask("total de desconto", STAYS).query, STAYS, TODAY, None)
    assert float(result.table[0]["measure:0"]) == 10.1


def test_purchases_are_not_answered_from_the_sheet_of_sales():
    table = sheet("Data;Cliente;Valor|21/03/2025;Sol;10,50")
    table.sheets, table.sheet = ["Vendas", "Compras"], "Vendas"
    assert "“Compras”" in ask("quanto comprei?", table).question
    assert short(ask("qual cliente comprou mais", table).query).startswith("sum(Valor) by Cliente")


def test_the_sheet_that_has_the_words_answers_and_the_newest_wins_a_tie():
    assert ask("vendas por vendedor", SALES, CASH).dataset == 1
    assert ask("vendas por vendedor", SALES, SALES).dataset == 2


def test_a_methods_request_gives_its_rows_and_what_was_not_used():
    scope = reading.scope(
        "curva ABC por cliente só de 2025 no PR, em azul-marinho", SALES, TODAY, "curva ABC"
    )
    assert (scope.groups, scope.period.start, scope.filters[0].value) == (
        ("Cliente",),
        date(2025, 1, 1),
        "PR",
    )
    assert "marinho" in scope.unused


def test_the_lexicon_only_names_its_own_concepts():
    concepts = lexicon.concepts()
    named = {
        n for it in concepts.values() for n in (*it.near, *it.rows, *it.never, *it.who, *it.ratio)
    }
    assert named - {"any"} <= concepts.keys()


WORDS = sorted(
    {" ".join(phrase) for phrase in lexicon.grammar()}
    | {"0", "3", "10%", "2025", "março", "31/02/2025", "9999", "mês passado", "próximos 2 anos"}
)
SUBJECTS = "vendas valor custo qtd margem cliente uf PR Bruno tinta cancelado data mês dias saldo"
SUBJECTS += " gastei uber pagamento atraso prazo loja produto estoque pedidos caro"
PHRASES = st.lists(st.sampled_from(WORDS) | st.sampled_from(SUBJECTS.split()), max_size=7).map(
    " ".join
)
TABLES = st.sampled_from([(SALES,), (STATEMENT,), (CASH,), (BILLS,), (MONTHS,), (LINES, PRODUCTS)])


@settings(max_examples=100, derandomize=True, deadline=None)
@given(PHRASES | st.text(max_size=30), st.sampled_from(["", "total por mês > "]), TABLES)
def test_any_text_gives_a_query_that_runs_or_a_question_back(text, before, tables):
    try:
        understood = ask(before + text.replace(" > ", " >"), *tables)
    except Needs as needs:
        refusal = str(needs)
    else:
        refusal = understood.question
        assert (understood.query is None) == bool(refusal)
    assert "{}" not in refusal.replace(text, "")


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.sampled_from(
        [
            "quanto vendemos em março de 2025",
            "os 2 maiores clientes do PR por quantidade",
            "margem por produto sem os cancelados",
            "qual vendedor caiu mais de 2024 para 2025",
        ]
    ),
    st.sampled_from(["Zuleica", "da Itaipava", "em Xerém", "exceto kombis", "por coloração"]),
    st.integers(0, 9),
)
def test_an_unknown_name_is_never_ignored(question, name, at):
    said = question.split()
    assert ask(question).query
    assert ask(" ".join([*said[:at], name, *said[at:]])).query is None


def test_the_open_questions_on_invented_sheets_stay_right():
    counts = benchmark.score(benchmark.SETS / "open.py", None, lambda line: None)
    assert sum(counts.values(), Counter()) == {benchmark.RIGHT: 70}
