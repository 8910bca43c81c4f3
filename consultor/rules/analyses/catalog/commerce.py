"""What sells, to whom and through where."""

from consultor.rules.analyses.catalog.roles import (
    CATEGORY,
    CHANNEL,
    DATE,
    ITEM,
    KEEP_STATUS,
    NOT_VALUE,
    NUMBER,
    QUANTITY,
    RATE,
    TEXT,
    USE_DIRECTION,
    VALUE,
    role,
)
from consultor.rules.analyses.spec import Method, Param
from consultor.rules.analyses.statuses import VOID

_FUNNEL = (
    role("stage?", "etapa alcançada", CATEGORY, "etapa, stage, fase, estagio"),
    role("count?", "quantidade na etapa", NUMBER, f"{QUANTITY}, count"),
    role("channel?", "canal", CATEGORY, CHANNEL, blank=True),
    role("date?", "data de entrada", DATE, "entrada, criacao, created, data, date", blank=True),
)
_STAGES = (
    Param("stages", "Etapas em ordem, separadas por ponto e vírgula", TEXT),
    Param("counts", "O que a quantidade conta", TEXT, "reached", ("reached", "current")),
)
_PERIODS = ("month", "quarter", "year")


PARETO = Method(
    "pareto",
    "Análise de Pareto",
    "Participação acumulada = soma dos valores até a categoria, em ordem decrescente ÷ total",
    (
        role(
            "category",
            "categoria ou motivo",
            CATEGORY,
            "motivo, reason, causa, cause, defeito, defect, categoria, category, ocorrencia, "
            f"reclamacao, assunto, tipo, type, {ITEM}, descricao, historico, description",
        ),
        role(
            "value?",
            "valor",
            NUMBER,
            f"{VALUE}, custo, cost, gasto, despesa, prejuizo, perda, horas, hours, minutos, "
            f"{QUANTITY}, ocorrencias, frequencia, count",
            unlike=NOT_VALUE,
        ),
    ),
    (KEEP_STATUS, USE_DIRECTION),
    leaves_out=VOID,
    ranks="value",
)
ABC = Method(
    "abc",
    "Curva ABC",
    "Participação acumulada do valor líquido por item; cortes em 80% (A) e 95% (B)",
    (
        role("item", "item", CATEGORY, f"{ITEM}, cliente, customer, fornecedor, supplier"),
        role("value", "valor", NUMBER, VALUE, unlike=NOT_VALUE),
    ),
    (
        Param("cut_a", "Corte da classe A", RATE, "80%"),
        Param("cut_b", "Corte da classe B", RATE, "95%"),
        KEEP_STATUS,
        USE_DIRECTION,
    ),
    leaves_out=VOID,
    ranks="value",
)
FUNNEL = Method(
    "funnel",
    "Funil de vendas",
    "Conversão da etapa = oportunidades que a alcançaram ÷ oportunidades que alcançaram a anterior",
    _FUNNEL,
    _STAGES,
    takes_stage_dates=True,
)
AARRR = Method(
    "aarrr",
    "Métricas AARRR",
    "Taxa da etapa = clientes que a alcançaram ÷ clientes que alcançaram a anterior",
    (
        role(
            "acquisition?",
            "data de aquisição",
            DATE,
            "aquisicao, acquisition, cadastro, signup",
            blank=True,
        ),
        role(
            "activation?",
            "data de ativação",
            DATE,
            "ativacao, activation, activated",
            blank=True,
        ),
        role("retention?", "data de retenção", DATE, "retencao, retention, retorno", blank=True),
        role("revenue?", "data da primeira receita", DATE, "receita, revenue, compra", blank=True),
        role(
            "referral?",
            "data de indicação",
            DATE,
            "indicacao, referral, recomendacao",
            blank=True,
        ),
        *_FUNNEL,
    ),
    _STAGES,
    takes_stage_dates=True,
)
CAC_LTV = Method(
    "cac_ltv",
    "CAC e LTV",
    "CAC = gasto ÷ clientes novos; LTV = ticket × margem ÷ churn; payback = CAC ÷ (ticket × "
    "margem)",
    (
        role(
            "spend?",
            "gasto com marketing e vendas",
            NUMBER,
            "gasto, investimento, spend, verba",
        ),
        role("new_customers?", "clientes novos", NUMBER, "novos, new customers, adquiridos"),
        role("ticket?", "ticket por período", NUMBER, "ticket, mensalidade, arpu"),
        role("margin?", "margem de contribuição", RATE, "margem, margin"),
        role("churn?", "churn por período", RATE, "churn, cancelamento"),
        role("channel?", "canal", CATEGORY, CHANNEL, blank=True),
    ),
    (
        Param("spend", "Gasto com marketing e vendas", NUMBER),
        Param("new_customers", "Clientes novos", NUMBER),
        Param("ticket", "Ticket por período", NUMBER),
        Param("margin", "Margem de contribuição", RATE),
        Param("churn", "Churn por período", RATE),
        Param("period", "Período do ticket", TEXT, "month", _PERIODS),
        Param("churn_period", "Período do churn, se for outro", TEXT, "", _PERIODS),
    ),
    needs_table=False,
)
CHANNELS = Method(
    "channels",
    "Análise de canais de venda",
    "Participação = receita do canal ÷ receita total; margem do canal = (receita − custo) ÷ "
    "receita",
    (
        role("channel", "canal", CATEGORY, CHANNEL, blank=True),
        role("revenue", "receita", NUMBER, VALUE, unlike=NOT_VALUE),
        role("cost?", "custo do canal", NUMBER, "custo, custos, cost, despesa"),
    ),
    (KEEP_STATUS, USE_DIRECTION),
    leaves_out=VOID,
    ranks="revenue",
)
