"""Fits T = T1 * n^b by least squares on the logarithms."""

import math
import statistics
from decimal import Decimal

import polars as pl

from balcao.core.tables.values import ROW
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.analyses.wording import number, percent

GOOD_FIT = Decimal("0.7")
# A fit whose times pass e to this power describes no task.
MAX_LOG = 40


def compute(inputs: Inputs, report: Report) -> None:
    inputs.leave_out(
        (pl.col("unit") <= 0) | (pl.col("time") <= 0),
        "A unidade e o tempo devem ser maiores que zero.",
    )
    if inputs.rows["unit"].n_unique() < 2:
        raise Needs("São necessários os tempos de ao menos duas unidades.", roles=["unit"])
    rows = inputs.rows.sort("unit", ROW).select(ROW, "unit", "time").rows()
    xs, ys = ([math.log(row[column]) for row in rows] for column in (1, 2))
    slope, intercept = statistics.linear_regression(xs, ys)

    def fitted(unit: Decimal | int) -> Decimal:
        logarithm = intercept + slope * math.log(unit)
        if abs(logarithm) > MAX_LOG:
            raise Needs(
                "Os tempos não formam uma curva. Numere as unidades a partir de 1.", roles=["unit"]
            )
        return Decimal(math.exp(logarithm))

    rate = fitted(2) / fitted(1)
    fit = Decimal(statistics.correlation(xs, ys) ** 2) if len(set(ys)) > 1 else None
    report.assume(
        "Cada tempo é o da própria unidade, e não a média acumulada. O R² é o dos logaritmos."
    )
    report.figure("first_unit_time", "Tempo da primeira unidade (T1)", fitted(1), Unit.NUMBER)
    report.figure("exponent", "Expoente (b)", Decimal(slope), Unit.NUMBER)
    report.figure("learning_rate", "Taxa de aprendizagem", rate, Unit.RATE)
    report.figure(
        "r_squared",
        "Qualidade do ajuste (R²)",
        fit,
        Unit.NUMBER,
        reason="Os tempos são todos iguais.",
    )
    report.say(
        f"Quando a produção acumulada dobra, o tempo por unidade vai a {percent(rate)} do que era."
    )
    if len(rows) == 2:
        report.say("Com só dois pontos, qualquer curva se ajusta: meça mais unidades.")
    elif fit is not None:
        caution = "" if fit >= GOOD_FIT else ": fraco demais para prever prazos"
        report.say(f"O ajuste tem R² de {number(fit, 3)}{caution}.")
    if inputs.params.has("predict"):
        if not (unit := inputs.params.number("predict")):
            raise inputs.params.refuse("predict", "um número maior que zero")
        report.figure(
            "predicted_time", f"Tempo previsto da unidade {number(unit)}", fitted(unit), Unit.NUMBER
        )
    report.columns(
        unit=("Unidade", Unit.TEXT), time=("Tempo", Unit.NUMBER), fitted=("Curva", Unit.NUMBER)
    )
    for row, unit, time in rows:
        report.line([row], unit=number(unit), time=time, fitted=fitted(unit))
    report.chart_table("line", "Tempo por unidade", "unit", "time", "fitted")
