"""Items in classes A, B and C, by their share of the net value."""

from decimal import Decimal

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, percent, shown


def compute(inputs: Inputs, report: Report) -> None:
    cut_a, cut_b = inputs.params.rate("cut_a"), inputs.params.rate("cut_b")
    if not 0 < cut_a < cut_b:
        raise inputs.params.refuse("cut_a", "um corte acima de zero e abaixo do da classe B")
    report.formula = (
        "Participação acumulada do valor líquido por item; "
        f"cortes em {percent(cut_a)} (A) e {percent(cut_b)} (B)"
    )
    unit = inputs.unit("value", Unit.MONEY)
    sums = inputs.rows.group_by("item").agg(pl.col("value").sum())
    ranked = sums.sort("value", "item", descending=[True, False]).rows()
    base = sum((value for _, value in ranked if value > 0), Decimal(0))
    report.assume("O item que cruza um corte fica na classe de cima.")
    if inputs.count(pl.col("value") < 0):
        report.assume("Valores negativos são devoluções, abatidas do próprio item.")
    if ranked[-1][1] < 0:
        report.assume("Itens com saldo negativo ficam na classe C, fora da base das participações.")

    report.columns(
        item=("Item", Unit.TEXT),
        value=("Valor líquido", unit),
        share=("Participação", Unit.RATE),
        cumulative=("Acumulado", Unit.RATE),
        **{"class": ("Classe", Unit.TEXT)},
    )
    classes: dict[str, dict[str, Decimal]] = {"A": {}, "B": {}, "C": {}}
    running = Decimal(0)
    for item, value in ranked:
        grade = "A" if running < cut_a * base else "B" if running < cut_b * base else "C"
        classes[grade][item] = value
        running += max(value, 0)
        report.line(
            {"item": item},
            item=item,
            value=value,
            share=divide(max(value, 0), base),
            cumulative=divide(running, base),
            **{"class": grade},
        )

    report.figure("total", "Total", inputs.total("value"), unit)
    worth = {grade: sum(items.values(), Decimal(0)) for grade, items in classes.items()}
    for grade, items in classes.items():
        where = pl.col("item").is_in(list(items))
        report.figure(
            f"count_{grade.lower()}", f"Itens da classe {grade}", len(items), Unit.COUNT, where
        )
        report.figure(
            f"value_{grade.lower()}", f"Valor da classe {grade}", worth[grade], unit, where
        )
    report.chart_table("pareto", "Curva ABC", "item", "value", "cumulative")
    if not base:
        report.say("Nenhum item tem valor positivo, e por isso as participações não são definidas.")
        return
    report.say(
        f"A classe A tem {len(classes['A'])} de {counted(len(ranked), 'item', 'itens')} e soma "
        f"{shown(worth['A'], unit)} ({percent(worth['A'] / base)})."
    )
    if classes["C"]:
        report.say(
            f"A classe C tem {counted(len(classes['C']), 'item', 'itens')} e soma "
            f"{shown(worth['C'], unit)}."
        )
