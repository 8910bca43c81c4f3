"""Deliveries, times, loads and priorities."""

from consultor.rules.analyses.catalog.roles import (
    AS_OF,
    CANCELLED,
    CATEGORY,
    DATE,
    FLAG,
    ISSUED,
    KEEP_STATUS,
    NOT_DELIVERY,
    NUMBER,
    TEXT,
    role,
)
from consultor.rules.analyses.spec import Method, Param

OTIF = Method(
    "otif",
    "OTIF: entregas no prazo e completas",
    "OTIF = pedidos entregues no prazo e completos ÷ pedidos entregues ou já vencidos",
    (
        role(
            "promised",
            "data prometida",
            DATE,
            "prometida, prometido, promised, prevista, previsao, required, prazo, combinada, "
            "estimada, estimated, expected",
        ),
        role(
            "delivered",
            "data de entrega",
            DATE,
            "entrega, entregue, delivered, delivery, realizada, recebimento, shipped",
            unlike=NOT_DELIVERY,
            blank=True,
        ),
        role("ordered_qty?", "quantidade pedida", NUMBER, "pedida, solicitada, ordered"),
        role(
            "delivered_qty?",
            "quantidade entregue",
            NUMBER,
            "entregue, atendida, delivered",
            blank=True,
        ),
        role(
            "order?",
            "número do pedido",
            CATEGORY,
            "pedido, order, ordem",
            unlike="status, situacao, tipo, type",
        ),
    ),
    (AS_OF, KEEP_STATUS),
    leaves_out=CANCELLED,
)
LEAD_TIME = Method(
    "lead_time",
    "Análise de lead time",
    "Lead time = data de fim − data de início; média, mediana e percentil 90, em dias",
    (
        role(
            "start",
            "data de início",
            DATE,
            "inicio, start, abertura, opened, pedido, order, entrada, criacao, created, "
            f"{ISSUED}, compra, purchase, venda, solicitacao",
            unlike=f"{NOT_DELIVERY}, entrega, entregue, delivered, delivery, fim, fechamento",
        ),
        role(
            "end",
            "data de fim",
            DATE,
            "fim, end, conclusao, termino, fechamento, resolucao, closed, resolved, finished, "
            "entrega, entregue, delivered, delivery, recebimento, recebido, received, chegada, "
            "shipped, saida, envio, pagamento, settled",
            unlike=NOT_DELIVERY,
            blank=True,
        ),
    ),
    (Param("business_days", "Contar só dias úteis", FLAG, "não"), KEEP_STATUS),
    leaves_out=CANCELLED,
)
GUT = Method(
    "gut",
    "Matriz GUT",
    "Prioridade = gravidade × urgência × tendência",
    (
        role("item", "problema", TEXT, "problema, problem, item, issue, descricao, causa"),
        role("gravity", "gravidade", NUMBER, "gravidade, gravity, severity, g"),
        role("urgency", "urgência", NUMBER, "urgencia, urgency, u"),
        role("trend", "tendência", NUMBER, "tendencia, trend, tendency, t"),
    ),
    (KEEP_STATUS,),
    leaves_out=CANCELLED,
)
LEARNING_CURVE = Method(
    "learning_curve",
    "Curva de aprendizagem",
    "T(n) = T1 × n^b; taxa de aprendizagem = 2^b",
    (
        role("unit", "número da unidade", NUMBER, "unidade, unit, sequencia, repeticao, peca"),
        role("time", "tempo gasto", NUMBER, "tempo, time, horas, hours, minutos, duracao"),
    ),
    (Param("predict", "Unidade cujo tempo se quer prever", NUMBER), KEEP_STATUS),
    leaves_out=CANCELLED,
)
LOAD_BALANCE = Method(
    "load_balance",
    "Balanceamento de carga e capacidade",
    "Utilização = carga ÷ capacidade; takt time = tempo disponível ÷ demanda",
    (
        role(
            "resource",
            "recurso",
            CATEGORY,
            "recurso, resource, maquina, posto, machine, station, setor, operador, equipe",
        ),
        role("load", "carga", NUMBER, "carga, load, demanda, demand"),
        role("capacity", "capacidade", NUMBER, "capacidade, capacity, disponivel, disponiveis"),
    ),
    (
        Param("available_time", "Tempo disponível no período", NUMBER),
        Param("demand", "Demanda do período, em unidades", NUMBER),
        Param("capacity_per", "A capacidade vale por", TEXT, "row", ("row", "resource")),
        KEEP_STATUS,
    ),
    leaves_out=CANCELLED,
)
WASTE = Method(
    "waste",
    "Análise de desperdícios",
    "Parcela de valor agregado = tempo das etapas que agregam valor ÷ tempo total",
    (
        role("step", "etapa", TEXT, "etapa, atividade, step, activity, passo, operacao"),
        role("time", "tempo", NUMBER, "tempo, time, minutos, minutes, duracao, duration, horas"),
        role(
            "value_adding?",
            "agrega valor (sim ou não)",
            TEXT,
            "agrega, value adding, value added, va",
            blank=True,
        ),
        role("kind?", "tipo de desperdício", CATEGORY, "desperdicio, waste, perda", blank=True),
    ),
)
