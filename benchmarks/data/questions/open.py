"""Two thirds of the questions, drawn by a seeded shuffle, to develop the reader on."""

from benchmarks.data.questions.answers import (
    Question,
    above,
    most,
    names,
    pair,
    rose,
    share,
    top,
)
from benchmarks.data.questions.sheets import SHEETS

__all__ = ["QUESTIONS", "SHEETS"]

QUESTIONS = [
    Question("sales", "qual o faturamento total?", lambda d: d.amount.sum()),
    Question(
        "sales",
        "me mostra as vendas mes a mes de 2025 por favor",
        lambda d: d[d.year == "2025"].groupby("month").amount.sum(),
    ),
    Question(
        "sales",
        "quantos clientes diferentes compraram furadeira em jan/25",
        lambda d: d[(d["product"] == "Furadeira") & (d.month == "2025-01")].customer.nunique(),
    ),
    Question(
        "sales",
        "qual produto mais saiu em quantidade",
        lambda d: most(d.groupby("product").units.sum()),
    ),
    Question(
        "sales", "qual foi o melhor mês de vendas?", lambda d: most(d.groupby("month").amount.sum())
    ),
    Question(
        "sales",
        "quanto o whatsapp representa do faturamento?",
        lambda d: share(d[d.channel == "WhatsApp"].amount.sum(), d.amount.sum()),
    ),
    Question("sales", "receita por trimestre", lambda d: d.groupby("quarter").amount.sum()),
    Question(
        "sales",
        "lucro (valor - custo) por produto",
        lambda d: d.groupby("product").amount.sum() - d.groupby("product").cost.sum(),
    ),
    Question(
        "sales",
        "qto a claudia vendeu de tintas",
        lambda d: d[(d.seller == "Cláudia") & (d.category == "Tintas")].amount.sum(),
    ),
    Question(
        "sales",
        "faturamento por estado, tirando SP",
        lambda d: d[d.state != "SP"].groupby("state").amount.sum(),
    ),
    Question("sales", "quantas vendas acima de R$ 10.000?", lambda d: (d.amount > 10_000).sum()),
    Question(
        "sales",
        "Bom dia! Você consegue me dizer qual cliente mais cresceu de 2024 para 2025, em reais?",
        lambda d: rose(
            d[d.year == "2024"].groupby("customer").amount.sum(),
            d[d.year == "2025"].groupby("customer").amount.sum(),
        ),
    ),
    Question(
        "sales",
        "top 3 produtos em faturamneto no 1º semestre de 2025",
        lambda d: top(
            d[d.day.between("2025-01-01", "2025-06-30")].groupby("product").amount.sum(), 3
        ),
    ),
    Question(
        "sales",
        "e só em 2025?",
        lambda d: d[d.year == "2025"].groupby("category").amount.sum(),
        after=("faturamento por categoria",),
    ),
    Question(
        "sales",
        "e por mês",
        lambda d: d[(d.year == "2024") & (d.channel == "Site")].groupby("month").amount.sum(),
        after=("quanto vendeu o site em 2024?",),
    ),
    Question(
        "sales",
        "agora só os 3 primeiros",
        lambda d: top(d[d.state == "SC"].groupby("seller").amount.sum(), 3),
        after=("ranking de vendedores por faturamento", "só em santa catarina"),
    ),
    Question(
        "sales",
        "quantos % as vendas variaram de 2024 pra 2025?",
        lambda d: pair(d[d.year == "2025"].amount.sum() / d[d.year == "2024"].amount.sum() - 1),
    ),
    Question("sales", "vendas do mes passado", lambda d: d[d.month == "2025-12"].amount.sum()),
    Question(
        "sales",
        "participação de cada categoria no faturamento",
        lambda d: d.groupby("category").amount.sum() / d.amount.sum(),
    ),
    Question(
        "payables", "quanto tenho em aberto?", lambda d: d[d.status == "Em aberto"].amount.sum()
    ),
    Question(
        "payables",
        "total em aberto por fornecedor",
        lambda d: d[d.status == "Em aberto"].groupby("supplier").amount.sum(),
    ),
    Question(
        "payables",
        "pra quem a gente mais deve?",
        lambda d: most(d[d.status == "Em aberto"].groupby("supplier").amount.sum()),
    ),
    Question(
        "payables",
        "valor das contas por mês de vencimento",
        lambda d: d.groupby("month").amount.sum(),
    ),
    Question(
        "payables",
        "quantos boletos estão em aberto",
        lambda d: ((d.means == "Boleto") & (d.status == "Em aberto")).sum(),
    ),
    Question(
        "payables",
        "qual centro de custo tem o maior valor de contas?",
        lambda d: most(d.groupby("centre").amount.sum()),
    ),
    Question("payables", "qual o valor medio dos titulos", lambda d: d.amount.mean()),
    Question(
        "payables",
        "em média quantos dias entre o vencimento e o pagamento?",
        lambda d: (d.paid - d.day).dt.days.mean(),
    ),
    Question(
        "payables",
        "total das contas que venceram em novembro, pagas ou não",
        lambda d: d[d.month == "2025-11"].amount.sum(),
    ),
    Question(
        "payables",
        "qual o percentual do valor que ainda está em aberto?",
        lambda d: share(d[d.status == "Em aberto"].amount.sum(), d.amount.sum()),
    ),
    Question(
        "payables",
        "quanto paguei no pix",
        lambda d: d[(d.status == "Pago") & (d.means == "Pix")].amount.sum(),
    ),
    Question(
        "payables",
        "valor pago por categoria sem contar materia prima",
        lambda d: (
            d[(d.status == "Pago") & (d.category != "Matéria-prima")]
            .groupby("category")
            .amount.sum()
        ),
    ),
    Question(
        "payables",
        "compare o valor com vencimento no 3º trimestre com o do 4º trimestre",
        lambda d: pair(
            d[d.quarter == "2025Q3"].amount.sum(), d[d.quarter == "2025Q4"].amount.sum()
        ),
    ),
    Question(
        "payables",
        "soma dos lançamentos de frete e embalagem",
        lambda d: d[d.category.isin(["Frete", "Embalagem"])].amount.sum(),
    ),
    Question(
        "clinic", "qual convenio traz mais receita", lambda d: most(d.groupby("plan").amount.sum())
    ),
    Question(
        "clinic", "qual a taxa de faltas?", lambda d: share((d.status == "Faltou").sum(), len(d))
    ),
    Question(
        "clinic", "tempo médio de espera por unidade", lambda d: d.groupby("site").wait.mean()
    ),
    Question("clinic", "quantos pacientes distintos tem na agenda", lambda d: d.patient.nunique()),
    Question(
        "clinic",
        "quanto a dra helena faturou em outubro?",
        lambda d: d[(d.doctor == "Dra. Helena Matos") & (d.month == "2025-10")].amount.sum(),
    ),
    Question(
        "clinic",
        "idade média dos pacientes da cardiologia",
        lambda d: d[d.field == "Cardiologia"].age.mean(),
    ),
    Question(
        "clinic",
        "qual especialidade tem mais cancelamentos?",
        lambda d: most(d[d.status == "Cancelada"].groupby("field").size()),
    ),
    Question(
        "clinic",
        "quantos agendamentos de pacientes com 60 anos ou mais",
        lambda d: (d.age >= 60).sum(),
    ),
    Question(
        "clinic",
        "valor medio das consultas realizadas no particular",
        lambda d: d[(d.status == "Realizada") & (d.plan == "Particular")].amount.mean(),
    ),
    Question(
        "clinic",
        "receita de novembro x outubro",
        lambda d: pair(d[d.month == "2025-11"].amount.sum(), d[d.month == "2025-10"].amount.sum()),
    ),
    Question(
        "clinic",
        "gostaria de ver o ranking dos profissionais por número de consultas realizadas",
        lambda d: top(d[d.status == "Realizada"].groupby("doctor").size()),
    ),
    Question(
        "clinic",
        "quanto faturamos fora o particular?",
        lambda d: d[d.plan != "Particular"].amount.sum(),
    ),
    Question(
        "clinic",
        "faturamento por unidade e especialidade",
        lambda d: d.groupby(["site", "field"]).amount.sum(),
    ),
    Question(
        "clinic", "qual foi a maior espera na Barra?", lambda d: d[d.site == "Barra"].wait.max()
    ),
    Question(
        "clinic",
        "faturamento de março a junho",
        lambda d: d[d.day.between("2025-03-01", "2025-06-30")].amount.sum(),
    ),
    Question(
        "clinic",
        "e a ortopedia?",
        lambda d: d[d.field == "Ortopedia"].amount.sum(),
        after=("quanto faturou a pediatria?",),
    ),
    Question(
        "clinic",
        "qual médico mais aumentou o faturamento do primeiro para o segundo semestre",
        lambda d: rose(
            d[d.day < "2025-07-01"].groupby("doctor").amount.sum(),
            d[d.day >= "2025-07-01"].groupby("doctor").amount.sum(),
        ),
    ),
    Question("deliveries", "quanto gastamos de frete no total", lambda d: d.freight.sum()),
    Question(
        "deliveries", "frete por transportadora", lambda d: d.groupby("carrier").freight.sum()
    ),
    Question(
        "deliveries",
        "qual o prazo médio entre envio e entrega?",
        lambda d: (d.arrived - d.day).dt.days.mean(),
    ),
    Question("deliveries", "quantas entregas atrasaram?", lambda d: (d.late == "Sim").sum()),
    Question(
        "deliveries", "qual cidade recebe mais entregas", lambda d: most(d.groupby("city").size())
    ),
    Question(
        "deliveries",
        "custo de frete por kg de cada transportadora",
        lambda d: d.groupby("carrier").freight.sum() / d.groupby("carrier").weight.sum(),
    ),
    Question(
        "deliveries", "quantos kg mandamos pra Minas?", lambda d: d[d.state == "MG"].weight.sum()
    ),
    Question(
        "deliveries",
        "n de envios por mes em 2025",
        lambda d: d[d.year == "2025"].groupby("month").size(),
    ),
    Question(
        "deliveries", "frete medio pra salvador", lambda d: d[d.city == "Salvador"].freight.mean()
    ),
    Question(
        "deliveries",
        "quem tem mais avarias?",
        lambda d: most(d[d.incident == "Avaria"].groupby("carrier").size()),
    ),
    Question(
        "deliveries",
        "o frete representa quantos % do valor da mercadoria?",
        lambda d: d.freight.sum() / d.goods.sum(),
    ),
    Question(
        "deliveries",
        "top 5 cidades por valor de mercadoria",
        lambda d: top(d.groupby("city").goods.sum(), 5),
    ),
    Question(
        "deliveries",
        "qual transportadora demora mais dias pra entregar, em media?",
        lambda d: most((d.arrived - d.day).dt.days.groupby(d.carrier).mean()),
    ),
    Question("deliveries", "total de volumes por UF", lambda d: d.groupby("state").boxes.sum()),
    Question(
        "deliveries",
        "quanto foi de frete sem a frota propria",
        lambda d: d[d.carrier != "Frota própria"].freight.sum(),
    ),
    Question(
        "deliveries",
        "cidades com mais de 200 entregas",
        lambda d: above(d.groupby("city").size(), 200),
    ),
    Question(
        "deliveries",
        "quantas notas foram enviadas entre 01/03/2025 e 15/03/2025?",
        lambda d: d.day.between("2025-03-01", "2025-03-15").sum(),
    ),
    Question(
        "deliveries",
        "só da Braspress",
        lambda d: d[(d.late == "Sim") & (d.carrier == "Braspress")].groupby("state").size(),
        after=("entregas atrasadas por estado",),
    ),
    Question("deliveries", "qual o frete mais caro que pagamos?", lambda d: d.freight.max()),
    Question(
        "deliveries",
        "peso total e frete total por estado",
        lambda d: d.groupby("state")[["weight", "freight"]].sum(),
    ),
    Question("receivables", "qual o valor total das faturas?", lambda d: d.InvoiceAmount.sum()),
    Question("receivables", "quantos clientes tem na base", lambda d: d.customerID.nunique()),
    Question(
        "receivables",
        "valor faturado por mês de emissão em 2013",
        lambda d: d[d.year == "2013"].groupby("month").InvoiceAmount.sum(),
    ),
    Question(
        "receivables",
        "quantas faturas com mais de 30 dias de atraso",
        lambda d: (d.DaysLate > 30).sum(),
    ),
    Question(
        "receivables",
        "media de DaysToSettle por PaperlessBill",
        lambda d: d.groupby("PaperlessBill").DaysToSettle.mean(),
    ),
    Question(
        "receivables",
        "total InvoiceAmount by countryCode",
        lambda d: d.groupby("countryCode").InvoiceAmount.sum(),
    ),
    Question(
        "receivables", "what is the average invoice amount?", lambda d: d.InvoiceAmount.mean()
    ),
    Question(
        "order lines",
        "os 5 produtos mais vendidos em quantidade, pelo nome",
        lambda d: top(d.groupby("productName").quantity.sum(), 5),
    ),
    Question(
        "order lines",
        "quantidade vendida por categoria",
        lambda d: d.groupby("categoryID").quantity.sum(),
    ),
    Question(
        "order lines",
        "quantas unidades de Chai foram vendidas",
        lambda d: d[d.productName == "Chai"].quantity.sum(),
    ),
    Question(
        "order lines",
        "qual pedido tem o maior total de unitPrice * quantity",
        lambda d: most((d.unitPrice * d.quantity).groupby(d.orderID).sum()),
    ),
    Question(
        "order lines",
        "qual fornecedor teve a maior quantidade vendida?",
        lambda d: most(d.groupby("supplierID").quantity.sum()),
    ),
    Question(
        "order lines",
        "quantas linhas de pedido tem desconto maior que zero",
        lambda d: (d.discount > 0).sum(),
    ),
    Question(
        "products",
        "qual o produto mais caro?",
        lambda d: most(d.set_index("productName").unitPrice),
    ),
    Question(
        "products", "quantos produtos por categoria", lambda d: d.groupby("categoryID").size()
    ),
    Question(
        "products",
        "valor do estoque (preço vezes unidades em estoque)",
        lambda d: (d.unitPrice * d.unitsInStock).sum(),
    ),
    Question(
        "products",
        "quais produtos estão com estoque zerado?",
        lambda d: names(d[d.unitsInStock == 0].productName),
    ),
    Question("products", "quantos produtos foram descontinuados", lambda d: d.discontinued.sum()),
    Question(
        "products", "preço médio por categoria", lambda d: d.groupby("categoryID").unitPrice.mean()
    ),
    Question(
        "orders",
        "frete medio por cidade na Austria",
        lambda d: d[d.shipCountry == "Austria"].groupby("shipCity").freight.mean(),
    ),
    Question(
        "orders",
        "qual cliente de Germany fez mais pedidos",
        lambda d: most(d[d.shipCountry == "Germany"].groupby("customerID").size()),
    ),
    Question("absences", "total de horas de ausência", lambda d: d.hours.sum()),
    Question(
        "absences",
        "quais os 3 motivos com mais horas de afastamento?",
        lambda d: top(d.groupby("reason").hours.sum(), 3),
    ),
    Question(
        "absences",
        "qual funcionário (ID) tem mais horas de falta",
        lambda d: most(d.groupby("ID").hours.sum()),
    ),
    Question("absences", "quantos registros com o motivo 23?", lambda d: (d.reason == 23).sum()),
    Question("absences", "qual a idade média", lambda d: d.Age.mean()),
    Question("absences", "quantas ausências passaram de 8 horas?", lambda d: (d.hours > 8).sum()),
    Question(
        "absences",
        "só os 5 maiores",
        lambda d: top(d.groupby("reason").hours.sum(), 5),
        after=("horas de ausência por motivo",),
    ),
    Question(
        "filings",
        "qual o valor da conta 3.01 da Jalles Machado no último exercício?",
        lambda d: d[
            d.DENOM_CIA.str.startswith("JALLES")
            & (d.CD_CONTA == "3.01")
            & (d.ORDEM_EXERC == "ÚLTIMO")
        ].VL_CONTA.item(),
    ),
    Question(
        "filings",
        "resultado bruto da jalles machado por ordem do exercicio",
        lambda d: (
            d[d.DENOM_CIA.str.startswith("JALLES") & (d.DS_CONTA == "Resultado Bruto")]
            .groupby("ORDEM_EXERC")
            .VL_CONTA.sum()
        ),
    ),
]
