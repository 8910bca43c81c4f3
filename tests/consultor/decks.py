"""A deck with every kind of slide and picture, and the documents that hold it."""

import io

from PIL import Image

from consultor.rules.exports import blocks
from consultor.rules.palette import Palette


def chart(kind, title, pairs, unit="money", **others):
    points = [
        {"label": label, "value": str(value), "key": label, "line": next(iter(line), None)}
        for label, value, *line in pairs
    ]
    return {"kind": kind, "title": title, "unit": unit, "points": points, **others}


def fishbone(title, **bones):
    listed = [{"category": name, "causes": causes} for name, causes in bones.items()]
    return {"kind": "fishbone", "title": title, "bones": listed}


LONG = "O plantão da madrugada dá prejuízo porque quase não aparece cliente e a equipe fica parada"
STAKES = chart("bar", "Em jogo por mês", [("Plantão", 18000), ("=1+1", 4200), ("Faltas", -900)])
CASH = chart("line", "Saldo", [(f"{day:02}/03/2027", 9000 - day**2 * 17) for day in range(1, 29)])
PARETO = chart(
    "pareto",
    "Queixas",
    [("Atraso na entrega", 50, "0.5"), ("Avaria", 30, "0.8"), ("Nota errada", 20, "1")],
    "count",
    line_label="Acumulado",
    line_unit="rate",
)
RESULT = chart(
    "waterfall",
    "Da receita ao resultado",
    [("Receita", 900), ("Custos", -600), ("Despesas", -500), ("Juros", 50), ("Resultado", -150)],
    totals=["Receita", "Resultado"],
)
RANKING = chart("bar", "GUT", [(f"{n}. {LONG}", 126 - n * 9) for n in range(1, 13)], "number")
FISH = fishbone(
    "As vacinas vencem na geladeira antes de serem usadas",
    Método=["Ninguém confere a validade", "A compra é feita de cabeça, sem olhar o estoque"],
    Pessoas=[LONG],
    Máquina=["A geladeira desliga à noite"],
    Medida=["Δ de estoque ≥ 10% ✓"],
    Material=["Lotes chegam perto de vencer"],
)
CHARTS = [STAKES, CASH, PARETO, RESULT, RANKING, FISH]
ROWS = "\n".join(f"| {n}. {LONG} | Marta | 15/03/2027 | R$ 1.250,00 |" for n in range(1, 15))
MARKDOWN = f"""# Clínica Bicho Bom: onde o dinheiro escapa

Diagnóstico e plano, março de 2027

## O plantão custa R$ 18 mil por mês

**[R$ 18 mil](/console/consultor/evidence/7/)** por mês

> “[{LONG}](/console/consultor/evidence/7/)”

Fonte: ata de 02/03/2027.

## Três perdas somam a maior parte

- O plantão pesa ~~pouco~~ muito ✓
- As vacinas vêm depois

[Em jogo por mês](#chart-0)

Fonte: ata de 02/03/2027.

## O caixa fica negativo no dia 24

[Saldo](#chart-1)

## Atraso é metade das queixas

[Queixas](#chart-2)

## As despesas levam o resultado

[Da receita ao resultado](#chart-3)

## {LONG}, e por isso vem primeiro na lista de prioridades deste trimestre

[GUT](#chart-4)

## Por que as vacinas vencem

[Causas](#chart-5)

## O plano

| O quê | Quem | Quando | Quanto |
|---|---|---|---|
{ROWS}

## Próximos passos

1. Fechar o plantão
2. Conferir a validade
   - toda segunda
3. Rever em 30 dias 🚚
"""


def document(markdown=MARKDOWN, charts=CHARTS, colour="#1f4e79"):
    logo = io.BytesIO()
    Image.new("RGB", (120, 40), colour).save(logo, "PNG")
    return blocks.Document(
        "Apresentação",
        blocks.parse(markdown, charts),
        firm="Prisma Consultoria",
        logo=logo.getvalue(),
        footer="Apresentação · versão 1",
        palette=Palette(colour),
    )
