"""The volume at which the contribution margin pays the fixed costs."""

import math
from decimal import Decimal

from consultor.rules.analyses import economics
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, money, number, rounded

_STEPS = tuple(Decimal(step) / 2 for step in range(5))
_NO_MARGIN = "A margem de contribuição não é positiva: nenhum volume cobre os custos fixos."


def compute(inputs: Inputs, report: Report) -> None:
    base = economics.read(inputs, report, needs_volume=False)
    units = base.fixed_costs / base.margin if base.margin > 0 else None
    # A weighted mean is inexact in its last digit, which must not round a whole number up.
    whole = None if units is None else math.ceil(rounded(units, 9))
    revenue = None if units is None else units * base.price
    report.figure("contribution_margin", "Margem de contribuição unitária", base.margin, Unit.MONEY)
    report.figure(
        "contribution_rate",
        "Margem sobre o preço",
        divide(base.margin, base.price),
        Unit.RATE,
        reason="O preço é zero.",
    )
    report.figure(
        "break_even_units", "Quantidade de equilíbrio", units, Unit.NUMBER, reason=_NO_MARGIN
    )
    report.figure(
        "units_to_sell", "Unidades inteiras a vender", whole, Unit.COUNT, reason=_NO_MARGIN
    )
    report.figure(
        "break_even_revenue", "Receita de equilíbrio", revenue, Unit.MONEY, reason=_NO_MARGIN
    )
    if whole is None or revenue is None:
        report.say(f"Não há ponto de equilíbrio: cada venda deixa {money(base.margin)} de margem.")
    else:
        report.say(
            f"O equilíbrio está em {money(revenue)} de receita: para cobrir "
            f"{money(base.fixed_costs)} "
            f"de custos fixos, é preciso vender {counted(whole, 'unidade', 'unidades')}."
        )
    if base.volume is not None:
        result = base.result_at(base.volume)
        safety = None if units is None else divide(base.volume - units, base.volume)
        report.figure("result", "Resultado no volume atual", result, Unit.MONEY)
        report.figure(
            "safety_margin",
            "Margem de segurança",
            safety,
            Unit.RATE,
            reason=_NO_MARGIN if units is None else "O volume é zero.",
        )
        report.say(f"No volume atual, de {number(base.volume)}, o resultado é de {money(result)}.")

    report.columns(
        volume=("Volume", Unit.TEXT),
        revenue=("Receita", Unit.MONEY),
        result=("Resultado", Unit.MONEY),
    )
    for step in _STEPS:
        volume = step * (units or base.volume or 100)
        report.line(
            None, volume=number(volume), revenue=volume * base.price, result=base.result_at(volume)
        )
    report.chart_table("line", "Resultado por volume", "volume", "result")
