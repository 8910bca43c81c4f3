"""Every method, with its roles and parameters. `methods/NAME.py` computes it."""

from balcao.core.text.normalising import fold
from consultor.rules.analyses.spec import Holds, Method, Needs, Param, Role

CATEGORY, TEXT, NUMBER = Holds.CATEGORY, Holds.TEXT, Holds.NUMBER
RATE, DATE, FLAG = Holds.RATE, Holds.DATE, Holds.FLAG


def _role(
    name: str, label: str, holds: Holds, cues: str, *, blank: bool = False, implied: bool = False
) -> Role:
    """A name that ends in `?` is optional. Cues are separated by commas."""
    words = tuple(cues.split(", "))
    return Role(name.rstrip("?"), label, holds, words, not name.endswith("?"), blank, implied)


_VALUE = (
    "valor total, faturamento, receita, revenue, sales, valor, amount, value, total, vendas, "
    "vlr, vl"
)
_ITEM = "produto, product, item, sku, mercadoria, servico"
_QUANTITY = "quantidade, quantity, qtd, qtde, qty, volume, unidades"
_PRICE = "preco unitario, unit price, preco, price, valor unitario"
_CHANNEL = "canal, channel, origem, source, midia"
_ISSUED = "emissao, invoice date, issued, issue, faturamento"
_AS_OF = Param("as_of", "Data-base", DATE)
_FUNNEL = (
    _role("stage?", "etapa alcançada", CATEGORY, "etapa, stage, fase, estagio"),
    _role("count?", "quantidade na etapa", NUMBER, f"{_QUANTITY}, count"),
    _role("channel?", "canal", CATEGORY, _CHANNEL, blank=True),
    _role("date?", "data de entrada", DATE, "entrada, criacao, created, data, date", blank=True),
)
_STAGES = (
    Param("stages", "Etapas em ordem, separadas por ponto e vírgula", TEXT),
    Param("counts", "O que a quantidade conta", TEXT, "reached", ("reached", "current")),
)
_FIXED = _role(
    "fixed_costs?", "custos fixos", NUMBER, "custos fixos, custo fixo, fixed", blank=True
)
_UNIT_PRICE = _role("price?", "preço unitário", NUMBER, _PRICE)
_VARIABLE = _role("variable_cost?", "custo variável unitário", NUMBER, "variavel, variable")
_VOLUME = _role("volume?", "volume", NUMBER, _QUANTITY)
_ECONOMICS = (
    Param("fixed_costs", "Custos fixos do período", NUMBER),
    Param("price", "Preço unitário", NUMBER),
    Param("variable_cost", "Custo variável unitário, em reais ou % do preço", NUMBER),
    Param("volume", "Volume vendido no período", NUMBER),
)
_PERIODS = ("month", "quarter", "year")

_METHODS = (
    Method(
        "pareto",
        "Análise de Pareto",
        "Participação acumulada = soma dos valores até a categoria, em ordem decrescente ÷ total",
        (
            _role(
                "category",
                "categoria ou motivo",
                CATEGORY,
                "motivo, reason, causa, cause, defeito, defect, categoria, category, ocorrencia, "
                f"reclamacao, assunto, tipo, type, {_ITEM}",
            ),
            _role("value?", "valor", NUMBER, f"{_VALUE}, custo, cost, horas, hours, {_QUANTITY}"),
        ),
    ),
    Method(
        "abc",
        "Curva ABC",
        "Participação acumulada do valor líquido por item; cortes em 80% (A) e 95% (B)",
        (
            _role("item", "item", CATEGORY, f"{_ITEM}, cliente, customer, fornecedor, supplier"),
            _role("value", "valor", NUMBER, _VALUE),
        ),
        (
            Param("cut_a", "Corte da classe A", RATE, "80%"),
            Param("cut_b", "Corte da classe B", RATE, "95%"),
        ),
    ),
    Method(
        "aging",
        "Aging de contas a receber e a pagar",
        "Dias de atraso = data-base − vencimento; saldo somado em a vencer, 1 a 30, 31 a 60, "
        "61 a 90 e mais de 90 dias",
        (
            _role("due", "data de vencimento", DATE, "vencimento, due, venc, vencto, vcto, vence"),
            _role("paid?", "valor pago", NUMBER, "pago, recebido, paid, received", blank=True),
            _role("amount", "valor", NUMBER, f"{_VALUE}, saldo, balance"),
            _role("issued?", "data de emissão", DATE, _ISSUED, blank=True),
            _role(
                "settled?",
                "data de pagamento",
                DATE,
                "pagamento, settled, recebimento, baixa, quitacao, liquidacao, pago, recebido, "
                "pagto, pgto, paid, payment",
                blank=True,
            ),
            _role(
                "party?",
                "cliente ou fornecedor",
                CATEGORY,
                "cliente, customer, fornecedor, supplier, sacado, devedor, client, vendor, party",
                blank=True,
            ),
        ),
        (_AS_OF,),
    ),
    Method(
        "otif",
        "OTIF: entregas no prazo e completas",
        "OTIF = pedidos entregues no prazo e completos ÷ pedidos entregues ou já vencidos",
        (
            _role(
                "promised",
                "data prometida",
                DATE,
                "prometida, prometido, promised, prevista, previsao, required, prazo, combinada",
            ),
            _role(
                "delivered",
                "data de entrega",
                DATE,
                "entrega, entregue, delivered, delivery, realizada, shipped",
                blank=True,
            ),
            _role("ordered_qty?", "quantidade pedida", NUMBER, "pedida, solicitada, ordered"),
            _role(
                "delivered_qty?",
                "quantidade entregue",
                NUMBER,
                "entregue, atendida, delivered",
                blank=True,
            ),
            _role("order?", "número do pedido", CATEGORY, "pedido, order, ordem"),
        ),
        (_AS_OF,),
    ),
    Method(
        "lead_time",
        "Análise de lead time",
        "Lead time = data de fim − data de início; média, mediana e percentil 90, em dias",
        (
            _role(
                "start",
                "data de início",
                DATE,
                "inicio, start, abertura, opened, pedido, order, entrada, criacao, created, "
                f"{_ISSUED}",
            ),
            _role(
                "end",
                "data de fim",
                DATE,
                "fim, end, conclusao, termino, fechamento, resolucao, closed, resolved, finished, "
                "entrega, entregue, delivered, shipped, saida, pagamento, settled",
                blank=True,
            ),
        ),
        (Param("business_days", "Contar só dias úteis", FLAG, "não"),),
    ),
    Method(
        "funnel",
        "Funil de vendas",
        "Conversão da etapa = oportunidades que a alcançaram ÷ oportunidades que alcançaram a "
        "anterior",
        _FUNNEL,
        _STAGES,
        takes_stage_dates=True,
    ),
    Method(
        "aarrr",
        "Métricas AARRR",
        "Taxa da etapa = clientes que a alcançaram ÷ clientes que alcançaram a anterior",
        (
            _role(
                "acquisition?",
                "data de aquisição",
                DATE,
                "aquisicao, acquisition, cadastro, signup",
                blank=True,
            ),
            _role(
                "activation?",
                "data de ativação",
                DATE,
                "ativacao, activation, activated",
                blank=True,
            ),
            _role(
                "retention?", "data de retenção", DATE, "retencao, retention, retorno", blank=True
            ),
            _role(
                "revenue?", "data da primeira receita", DATE, "receita, revenue, compra", blank=True
            ),
            _role(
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
    ),
    Method(
        "cac_ltv",
        "CAC e LTV",
        "CAC = gasto ÷ clientes novos; LTV = ticket × margem ÷ churn; payback = CAC ÷ (ticket × "
        "margem)",
        (
            _role(
                "spend?",
                "gasto com marketing e vendas",
                NUMBER,
                "gasto, investimento, spend, verba",
            ),
            _role("new_customers?", "clientes novos", NUMBER, "novos, new customers, adquiridos"),
            _role("ticket?", "ticket por período", NUMBER, "ticket, mensalidade, arpu"),
            _role("margin?", "margem de contribuição", RATE, "margem, margin"),
            _role("churn?", "churn por período", RATE, "churn, cancelamento"),
            _role("channel?", "canal", CATEGORY, _CHANNEL, blank=True),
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
    ),
    Method(
        "dre",
        "DRE gerencial",
        "Resultado líquido = receita bruta − deduções − custos − despesas ± resultado financeiro "
        "− tributos sobre o lucro",
        (
            _role(
                "code?",
                "código da conta",
                TEXT,
                "cd conta, codigo conta, cod conta, account code, codigo, code",
                blank=True,
                implied=True,
            ),
            _role("account", "conta", CATEGORY, "ds conta, conta, account, rubrica"),
            _role("amount", "valor", NUMBER, f"vl conta, {_VALUE}, saldo", blank=True),
            _role(
                "date?",
                "data de competência",
                DATE,
                "competencia, fim exerc, mes, month, data, date",
            ),
            _role(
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
        ),
    ),
    Method(
        "cash_flow",
        "Fluxo de caixa",
        "Saldo do dia = saldo inicial + entradas acumuladas − saídas acumuladas",
        (
            _role("date", "data", DATE, "data, date, dia"),
            _role(
                "inflow?",
                "entrada",
                NUMBER,
                "entrada, entradas, credito, inflow, credit, in",
                blank=True,
            ),
            _role(
                "outflow?",
                "saída",
                NUMBER,
                "saida, saidas, debito, outflow, debit, out",
                blank=True,
            ),
            _role("amount?", "valor com sinal", NUMBER, "valor, amount, value"),
            _role(
                "direction?",
                "tipo (entrada ou saída)",
                TEXT,
                "tipo, natureza, type, d c, c d",
                blank=True,
            ),
            _role(
                "description?",
                "histórico",
                TEXT,
                "historico, descricao, description, categoria, memo",
                blank=True,
            ),
        ),
        (
            Param("opening_balance", "Saldo inicial", NUMBER),
            Param("transfers", "Históricos de transferências entre contas próprias", TEXT),
        ),
    ),
    Method(
        "break_even",
        "Ponto de equilíbrio",
        "Quantidade de equilíbrio = custos fixos ÷ (preço − custo variável unitário)",
        (_FIXED, _UNIT_PRICE, _VARIABLE, _VOLUME),
        _ECONOMICS,
        needs_table=False,
    ),
    Method(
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
            Param(
                "scenarios", "Cenários, como Alta: price +5%, volume -2%; Baixa: volume -10%", TEXT
            ),
        ),
        needs_table=False,
    ),
    Method(
        "driver_tree",
        "Árvore de drivers do resultado",
        "Variação da margem = efeito volume + efeito preço + efeito mix + efeito custo",
        (
            _role("item", "item", CATEGORY, _ITEM),
            _role(
                "period", "período", CATEGORY, "periodo, period, mes, month, ano, year, trimestre"
            ),
            _role("quantity", "quantidade", NUMBER, _QUANTITY),
            _role("price", "preço unitário", NUMBER, _PRICE),
            _role("cost?", "custo unitário", NUMBER, "custo unitario, unit cost, custo, cost"),
        ),
        (Param("before", "Período de base", TEXT), Param("after", "Período comparado", TEXT)),
    ),
    Method(
        "turnover",
        "Análise de rotatividade",
        "Rotatividade = [(admissões + desligamentos) ÷ 2] ÷ quadro médio do período",
        (
            _role("hired", "data de admissão", DATE, "admissao, contratacao, hire, hired"),
            _role(
                "left",
                "data de desligamento",
                DATE,
                "desligamento, demissao, rescisao, saida, exit, termination, left",
                blank=True,
            ),
        ),
        (Param("start", "Início do período", DATE), Param("end", "Fim do período", DATE)),
    ),
    Method(
        "absenteeism",
        "Análise de absenteísmo",
        "Absenteísmo = horas perdidas ÷ horas programadas",
        (
            _role(
                "hours_lost",
                "horas perdidas",
                NUMBER,
                "horas perdidas, hours lost, absenteeism, horas ausencia, horas falta, "
                "horas faltas, horas ausentes, absence hours, absent hours",
            ),
            _role(
                "hours_scheduled?",
                "horas programadas",
                NUMBER,
                "programadas, previstas, scheduled, planejadas, contratadas",
            ),
            _role(
                "group?",
                "setor ou turno",
                CATEGORY,
                "setor, turno, departamento, equipe, department, shift, team, motivo, reason",
                blank=True,
            ),
        ),
        (
            Param("hours_lost", "Horas perdidas", NUMBER),
            Param("hours_scheduled", "Total de horas programadas", NUMBER),
        ),
        needs_table=False,
    ),
    Method(
        "nine_box",
        "Matriz 9-box",
        "Quadrante = faixa de desempenho (baixa, média, alta) cruzada com a faixa de potencial",
        (
            _role(
                "person",
                "pessoa",
                CATEGORY,
                "pessoa, nome, colaborador, funcionario, name, person, employee",
            ),
            _role("performance", "nota de desempenho", TEXT, "desempenho, performance"),
            _role("potential", "nota de potencial", TEXT, "potencial, potential"),
        ),
        (
            Param("performance_cuts", "Cortes de desempenho, como 2,5; 4", TEXT),
            Param("potential_cuts", "Cortes de potencial, como 2,5; 4", TEXT),
        ),
    ),
    Method(
        "gut",
        "Matriz GUT",
        "Prioridade = gravidade × urgência × tendência",
        (
            _role("item", "problema", TEXT, "problema, problem, item, issue, descricao, causa"),
            _role("gravity", "gravidade", NUMBER, "gravidade, gravity, severity, g"),
            _role("urgency", "urgência", NUMBER, "urgencia, urgency, u"),
            _role("trend", "tendência", NUMBER, "tendencia, trend, tendency, t"),
        ),
    ),
    Method(
        "learning_curve",
        "Curva de aprendizagem",
        "T(n) = T1 × n^b; taxa de aprendizagem = 2^b",
        (
            _role("unit", "número da unidade", NUMBER, "unidade, unit, sequencia, repeticao, peca"),
            _role("time", "tempo gasto", NUMBER, "tempo, time, horas, hours, minutos, duracao"),
        ),
        (Param("predict", "Unidade cujo tempo se quer prever", NUMBER),),
    ),
    Method(
        "load_balance",
        "Balanceamento de carga e capacidade",
        "Utilização = carga ÷ capacidade; takt time = tempo disponível ÷ demanda",
        (
            _role(
                "resource",
                "recurso",
                CATEGORY,
                "recurso, resource, maquina, posto, machine, station, setor, operador, equipe",
            ),
            _role("load", "carga", NUMBER, "carga, load, demanda, demand"),
            _role(
                "capacity", "capacidade", NUMBER, "capacidade, capacity, disponivel, disponiveis"
            ),
        ),
        (
            Param("available_time", "Tempo disponível no período", NUMBER),
            Param("demand", "Demanda do período, em unidades", NUMBER),
            Param("capacity_per", "A capacidade vale por", TEXT, "row", ("row", "resource")),
        ),
    ),
    Method(
        "waste",
        "Análise de desperdícios",
        "Parcela de valor agregado = tempo das etapas que agregam valor ÷ tempo total",
        (
            _role("step", "etapa", TEXT, "etapa, atividade, step, activity, passo, operacao"),
            _role(
                "time", "tempo", NUMBER, "tempo, time, minutos, minutes, duracao, duration, horas"
            ),
            _role(
                "value_adding?",
                "agrega valor (sim ou não)",
                TEXT,
                "agrega, value adding, value added, va",
                blank=True,
            ),
            _role(
                "kind?", "tipo de desperdício", CATEGORY, "desperdicio, waste, perda", blank=True
            ),
        ),
    ),
    Method(
        "channels",
        "Análise de canais de venda",
        "Participação = receita do canal ÷ receita total; margem do canal = (receita − custo) ÷ "
        "receita",
        (
            _role("channel", "canal", CATEGORY, _CHANNEL, blank=True),
            _role("revenue", "receita", NUMBER, _VALUE),
            _role("cost?", "custo do canal", NUMBER, "custo, custos, cost, despesa"),
        ),
    ),
)
METHODS = {entry.name: entry for entry in _METHODS}


def method(name: str) -> Method:
    if found := METHODS.get(fold(name).replace("-", "_")):
        return found
    raise Needs(f"Não conheço o método “{name}”. Os métodos são: {', '.join(METHODS)}.")
