"""Titles, statements, cash and margins."""

from consultor.rules.analyses.catalog.roles import (
    AS_OF,
    CATEGORY,
    DATE,
    FLAG,
    ISSUED,
    ITEM,
    KEEP_STATUS,
    NOT_VALUE,
    NUMBER,
    PRICE,
    QUANTITY,
    TEXT,
    USE_DIRECTION,
    VALUE,
    role,
)
from consultor.rules.analyses.spec import Method, Param
from consultor.rules.analyses.statuses import VOID

_FIXED = role("fixed_costs?", "custos fixos", NUMBER, "custos fixos, custo fixo, fixed", blank=True)
_UNIT_PRICE = role("price?", "preço unitário", NUMBER, PRICE)
_VARIABLE = role("variable_cost?", "custo variável unitário", NUMBER, "variavel, variable")
_VOLUME = role("volume?", "volume", NUMBER, QUANTITY)
_ECONOMICS = (
    Param("fixed_costs", "Custos fixos do período", NUMBER),
    Param("price", "Preço unitário", NUMBER),
    Param("variable_cost", "Custo variável unitário, em reais ou % do preço", NUMBER),
    Param("volume", "Volume vendido no período", NUMBER),
)

AGING = Method(
    "aging",
    "Aging de contas a receber e a pagar",
    "Dias de atraso = data-base − vencimento; saldo somado em a vencer, 1 a 30, 31 a 60, "
    "61 a 90 e mais de 90 dias",
    (
        role("due", "data de vencimento", DATE, "vencimento, due, venc, vencto, vcto, vence"),
        role("paid?", "valor pago", NUMBER, "pago, recebido, paid, received", blank=True),
        role(
            "amount",
            "valor",
            NUMBER,
            f"{VALUE}, saldo, balance, pagar, receber, aberto",
            unlike=NOT_VALUE,
        ),
        role("issued?", "data de emissão", DATE, ISSUED, blank=True),
        role(
            "settled?",
            "data de pagamento",
            DATE,
            "pagamento, settled, recebimento, baixa, quitacao, liquidacao, pago, recebido, "
            "pagto, pgto, paid, payment",
            blank=True,
        ),
        role(
            "party?",
            "cliente ou fornecedor",
            CATEGORY,
            "cliente, customer, fornecedor, supplier, sacado, devedor, client, vendor, party, "
            "credor, favorecido, pagador",
            blank=True,
        ),
    ),
    (
        AS_OF,
        Param(
            "side",
            "A receber (receivable) ou a pagar (payable)",
            TEXT,
            "",
            ("receivable", "payable"),
        ),
        KEEP_STATUS,
        USE_DIRECTION,
    ),
    leaves_out=VOID,
)
DRE = Method(
    "dre",
    "DRE gerencial",
    "Resultado líquido = receita bruta − deduções − custos − despesas ± resultado financeiro "
    "− tributos sobre o lucro",
    (
        role(
            "code?",
            "código da conta",
            TEXT,
            "cd conta, codigo conta, cod conta, account code, codigo, code",
            blank=True,
            implied=True,
        ),
        role(
            "account",
            "conta",
            CATEGORY,
            "ds conta, conta, account, rubrica, contas, categoria, category, classificacao, "
            "subcategoria, natureza, grupo",
            unlike="bancaria, banco, corrente, bank, caixa, origem, destino",
        ),
        role("amount", "valor", NUMBER, f"vl conta, {VALUE}, saldo", unlike=NOT_VALUE, blank=True),
        role(
            "date?",
            "data de competência",
            DATE,
            "competencia, fim exerc, mes, month, data, date",
        ),
        role(
            "scale?",
            "escala dos valores",
            TEXT,
            "escala moeda, escala, scale",
            blank=True,
            implied=True,
        ),
    ),
    (
        Param("mapping", "Classificação das contas, como Conta=linha; Conta=linha", TEXT),
        Param("scale", "Escala dos valores", TEXT, "", ("unidade", "mil", "milhao")),
        KEEP_STATUS,
        USE_DIRECTION,
    ),
    leaves_out=VOID,
)
CASH_FLOW = Method(
    "cash_flow",
    "Fluxo de caixa",
    "Saldo do dia = saldo inicial + entradas acumuladas − saídas acumuladas",
    (
        role("date", "data", DATE, "data, date, dia, dt, posted, pagamento, vencimento"),
        role(
            "inflow?",
            "entrada",
            NUMBER,
            "entrada, entradas, credito, inflow, credit, in",
            blank=True,
        ),
        role(
            "outflow?",
            "saída",
            NUMBER,
            "saida, saidas, debito, outflow, debit, out",
            blank=True,
        ),
        role(
            "amount?",
            "valor com sinal",
            NUMBER,
            "valor, amount, value, vlr, vl, montante, quantia",
            unlike=f"{NOT_VALUE}, saldo",
            blank=True,
        ),
        role(
            "direction?",
            "tipo (entrada ou saída)",
            TEXT,
            "tipo, natureza, type, d c, c d",
            blank=True,
        ),
        role(
            "description?",
            "histórico",
            TEXT,
            "historico, descricao, description, categoria, memo, lancamento, lancamentos, "
            "detalhes, details, payee, category",
            blank=True,
        ),
        role(
            "balance?",
            "saldo",
            NUMBER,
            "saldo final, saldo atual, saldo acumulado, closing balance, saldo, saldos, balance",
            unlike="anterior, inicial, devedor, aberto, bloqueado, opening, previous, beginning",
            advisory=True,
        ),
        role(
            "account?",
            "conta bancária",
            CATEGORY,
            "conta bancaria, conta corrente, bank account, conta, account, banco, bank, carteira",
            unlike="contabil, plano, destino, saldo",
            advisory=True,
        ),
    ),
    (
        Param("opening_balance", "Saldo inicial", NUMBER),
        Param("transfers", "Históricos de transferências entre contas próprias", TEXT),
        Param("reverse", "Inverter os lados de um razão ou de uma fatura de cartão", FLAG, "sim"),
        KEEP_STATUS,
        USE_DIRECTION,
    ),
    leaves_out=VOID,
)
BREAK_EVEN = Method(
    "break_even",
    "Ponto de equilíbrio",
    "Quantidade de equilíbrio = custos fixos ÷ (preço − custo variável unitário)",
    (_FIXED, _UNIT_PRICE, _VARIABLE, _VOLUME),
    (*_ECONOMICS, KEEP_STATUS),
    needs_table=False,
    leaves_out=VOID,
)
WHAT_IF = Method(
    "what_if",
    "Simulação de cenários",
    "Resultado = volume × (preço − custo variável unitário) − custos fixos, na base e em "
    "cada cenário",
    (_FIXED, _UNIT_PRICE, _VARIABLE, _VOLUME),
    (
        *_ECONOMICS,
        Param("price_change", "Mudança no preço", TEXT),
        Param("volume_change", "Mudança no volume", TEXT),
        Param("variable_cost_change", "Mudança no custo variável", TEXT),
        Param("fixed_costs_change", "Mudança nos custos fixos", TEXT),
        Param("margin_change", "Mudança na margem, em % ou p.p.", TEXT),
        Param("scenarios", "Cenários, como Alta: price +5%, volume -2%; Baixa: volume -10%", TEXT),
        KEEP_STATUS,
    ),
    needs_table=False,
    leaves_out=VOID,
)
DRIVER_TREE = Method(
    "driver_tree",
    "Árvore de drivers do resultado",
    "Variação da margem = efeito volume + efeito preço + efeito mix + efeito custo",
    (
        role("item", "item", CATEGORY, ITEM),
        role("period", "período", CATEGORY, "periodo, period, mes, month, ano, year, trimestre"),
        role("quantity", "quantidade", NUMBER, QUANTITY),
        role("price", "preço unitário", NUMBER, PRICE),
        role("cost?", "custo unitário", NUMBER, "custo unitario, unit cost, custo, cost"),
    ),
    (
        Param("before", "Período de base", TEXT),
        Param("after", "Período comparado", TEXT),
        KEEP_STATUS,
        USE_DIRECTION,
    ),
    leaves_out=VOID,
    ranks="quantity",
)
