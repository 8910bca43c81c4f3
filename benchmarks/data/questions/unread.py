"""A third of the questions, for measuring only. Whoever changes the reader stops here."""

from benchmarks.data.questions.answers import (
    Question,
    above,
    fell,
    least,
    most,
    pair,
    top,
)
from benchmarks.data.questions.sheets import SHEETS

__all__ = ["QUESTIONS", "SHEETS"]

QUESTIONS = [
    Question("sales", "quanto vendemos em 2025", lambda d: d[d.year == "2025"].amount.sum()),
    Question("sales", "faturamento por vendedor", lambda d: d.groupby("seller").amount.sum()),
    Question(
        "sales",
        "quem vendeu mais no ano passado?",
        lambda d: most(d[d.year == "2025"].groupby("seller").amount.sum()),
    ),
    Question(
        "sales",
        "os 5 maiores clientes do Paraná",
        lambda d: top(d[d.state == "PR"].groupby("customer").amount.sum(), 5),
    ),
    Question("sales", "compara 2024 com 2025", lambda d: pair(*d.groupby("year").amount.sum())),
    Question(
        "sales",
        "qual vendedor caiu mais em março de 2025 em relação a fevereiro?",
        lambda d: fell(
            d[d.month == "2025-02"].groupby("seller").amount.sum(),
            d[d.month == "2025-03"].groupby("seller").amount.sum(),
        ),
    ),
    Question("sales", "ticket medio por canal", lambda d: d.groupby("channel").amount.mean()),
    Question(
        "sales",
        "margem % por categoria",
        lambda d: 1 - d.groupby("category").cost.sum() / d.groupby("category").amount.sum(),
    ),
    Question(
        "sales", "qtos pedidos tivemos em dezembro/2025?", lambda d: (d.month == "2025-12").sum()
    ),
    Question(
        "sales",
        "quais clientes compraram mais de 200 mil em 2025?",
        lambda d: above(d[d.year == "2025"].groupby("customer").amount.sum(), 200_000),
    ),
    Question(
        "sales",
        "qual o valor da maior venda do Bruno",
        lambda d: d[d.seller == "Bruno"].amount.max(),
    ),
    Question(
        "sales",
        "média mensal de faturamento em 2024",
        lambda d: d[d.year == "2024"].amount.sum() / 12,
    ),
    Question(
        "sales", "qual canal fatura menos", lambda d: least(d.groupby("channel").amount.sum())
    ),
    Question(
        "sales",
        "preço médio por unidade do cimento",
        lambda d: (
            d[d["product"] == "Cimento 50kg"].amount.sum()
            / d[d["product"] == "Cimento 50kg"].units.sum()
        ),
    ),
    Question(
        "payables",
        "quanto ja foi pago pra Copel",
        lambda d: d[(d.status == "Pago") & (d.supplier == "Copel")].amount.sum(),
    ),
    Question("payables", "valor total por situação", lambda d: d.groupby("status").amount.sum()),
    Question("payables", "quantos fornecedores eu tenho", lambda d: d.supplier.nunique()),
    Question(
        "payables",
        "as 3 categorias com mais valor pago",
        lambda d: top(d[d.status == "Pago"].groupby("category").amount.sum(), 3),
    ),
    Question("payables", "qtd de contas por forma de pgto", lambda d: d.groupby("means").size()),
    Question(
        "payables", "tem quantas contas de menos de 500 reais?", lambda d: (d.amount < 500).sum()
    ),
    Question(
        "payables",
        "fornecedores com mais de R$ 20 mil em aberto",
        lambda d: above(d[d.status == "Em aberto"].groupby("supplier").amount.sum(), 20_000),
    ),
    Question(
        "payables", "quantos títulos estão sem data de pagamento?", lambda d: d.paid.isna().sum()
    ),
    Question(
        "payables",
        "e o pago?",
        lambda d: d[d.status == "Pago"].groupby("centre").amount.sum(),
        after=("valor em aberto por centro de custo",),
    ),
    Question(
        "clinic", "quantas consultas foram realizadas?", lambda d: (d.status == "Realizada").sum()
    ),
    Question("clinic", "faturamento por médico", lambda d: d.groupby("doctor").amount.sum()),
    Question(
        "clinic",
        "quantas faltas por mês?",
        lambda d: d[d.status == "Faltou"].groupby("month").size(),
    ),
    Question(
        "clinic",
        "% de consultas canceladas por convênio",
        lambda d: d[d.status == "Cancelada"].groupby("plan").size() / d.groupby("plan").size(),
    ),
    Question(
        "clinic",
        "qual mes teve o pior faturamento",
        lambda d: least(d.groupby("month").amount.sum()),
    ),
    Question("clinic", "mediana do tempo de espera", lambda d: d.wait.median()),
    Question(
        "clinic",
        "agendamentos por status na zona sul",
        lambda d: d[d.site == "Zona Sul"].groupby("status").size(),
    ),
    Question(
        "deliveries",
        "percentual de atraso por transportadora",
        lambda d: d[d.late == "Sim"].groupby("carrier").size() / d.groupby("carrier").size(),
    ),
    Question(
        "deliveries",
        "quantas cargas com mais de 500 kg foram pela jamef",
        lambda d: ((d.weight > 500) & (d.carrier == "Jamef")).sum(),
    ),
    Question(
        "deliveries",
        "frete dos envios de 2025 vs 2024 por transportadora",
        lambda d: d.pivot_table("freight", "carrier", "year", "sum"),
    ),
    Question(
        "deliveries",
        "quantas entregas tiveram alguma ocorrência?",
        lambda d: (d.incident != "").sum(),
    ),
    Question(
        "deliveries",
        "valor das mercadorias extraviadas",
        lambda d: d[d.incident == "Extravio"].goods.sum(),
    ),
    Question(
        "receivables",
        "média de dias de atraso por país",
        lambda d: d.groupby("countryCode").DaysLate.mean(),
    ),
    Question(
        "receivables",
        "top 10 clientes por valor faturado",
        lambda d: top(d.groupby("customerID").InvoiceAmount.sum(), 10),
    ),
    Question(
        "receivables", "quantas faturas foram contestadas?", lambda d: (d.Disputed == "Yes").sum()
    ),
    Question(
        "receivables",
        "qual cliente tem o maior atraso médio?",
        lambda d: most(d.groupby("customerID").DaysLate.mean()),
    ),
    Question(
        "receivables",
        "compara o valor das faturas emitidas em 2012 e 2013",
        lambda d: pair(
            d[d.year == "2012"].InvoiceAmount.sum(), d[d.year == "2013"].InvoiceAmount.sum()
        ),
    ),
    Question(
        "receivables",
        "quanto foi faturado pro cliente 0379-NEVHP?",
        lambda d: d[d.customerID == "0379-NEVHP"].InvoiceAmount.sum(),
    ),
    Question("order lines", "quantos pedidos distintos existem?", lambda d: d.orderID.nunique()),
    Question(
        "order lines",
        "qual a receita total, preço x quantidade x (1 - desconto)?",
        lambda d: (d.unitPrice * d.quantity * (1 - d.discount)).sum(),
    ),
    Question("order lines", "qual o desconto médio?", lambda d: d.discount.mean()),
    Question(
        "orders",
        "quantos pedidos foram para a Alemanha?",
        lambda d: (d.shipCountry == "Germany").sum(),
    ),
    Question(
        "orders",
        "frete total dos pedidos pros EUA",
        lambda d: d[d.shipCountry == "USA"].freight.sum(),
    ),
    Question(
        "absences",
        "horas de absenteismo por dia da semana",
        lambda d: d.groupby("Day of the week").hours.sum(),
    ),
    Question(
        "absences",
        "média de horas de ausência de quem tem mais de 40 anos",
        lambda d: d[d.Age > 40].hours.mean(),
    ),
    Question("filings", "quantas empresas tem nesse arquivo?", lambda d: d.DENOM_CIA.nunique()),
    Question(
        "filings", "quantas linhas por escala de moeda", lambda d: d.groupby("ESCALA_MOEDA").size()
    ),
]
