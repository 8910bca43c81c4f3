"""How long cases take from start to end."""

import math
from decimal import Decimal

import holidays
import polars as pl

from consultor.rules.analyses import matching
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, shown

DAY_SECONDS = 86_400
MAX_BANDS = 10
_START, _END, _SECONDS = pl.col("start"), pl.col("end"), pl.col("seconds")


def compute(inputs: Inputs, report: Report) -> None:
    if matching.is_at_the_carrier(header := inputs.headers("end")[0]):
        report.disclose(f"A conta termina em “{header}”, que não é a chegada ao cliente.")
    still_open = inputs.rows.filter(_END.is_null())
    inputs.leave_out(_END.is_null(), "Em aberto: não há data de fim.")
    inputs.leave_out(_elapsed(inputs, report) < 0, "Prazo negativo: o fim é anterior ao início.")
    is_business = inputs.params.flag("business_days")
    seconds = _business(inputs, report) if is_business else _elapsed(inputs, report)
    if not is_business:
        report.assume("Dias corridos.")
    report.assume("O percentil 90 é interpolado entre os dois casos vizinhos, como no Excel.")
    inputs.rows = inputs.rows.with_columns(seconds=seconds)
    ordered = inputs.rows["seconds"].sort()
    mean = inputs.total("seconds") / len(ordered) / DAY_SECONDS
    median, p90, longest = (_quantile(ordered, Decimal(q)) for q in ("0.5", "0.9", "1"))
    report.figure("mean_days", "Média", mean, Unit.DAYS)
    report.figure("median_days", "Mediana", median, Unit.DAYS)
    report.figure("p90_days", "Percentil 90", p90, Unit.DAYS)
    report.figure("max_days", "Maior prazo", longest, Unit.DAYS, {"seconds": ordered[-1]})
    report.figure(
        "open", "Casos em aberto", still_open.height, Unit.COUNT, still_open.to_series().to_list()
    )

    report.columns(
        band=("Prazo", Unit.TEXT), count=("Casos", Unit.COUNT), share=("Participação", Unit.RATE)
    )
    # Bands follow the 90th percentile, so that one stray case does not flatten the chart.
    width = max(1, math.ceil((p90 + 1) / (MAX_BANDS - 1)))
    days = _SECONDS // DAY_SECONDS
    for index in range(min(MAX_BANDS, int(longest) // width + 1)):
        low, high = index * width, (index + 1) * width - 1
        where = days.is_between(low, high)
        band = shown(low, Unit.DAYS) if width == 1 else f"{low} a {high} dias"
        if index == MAX_BANDS - 1:
            where, band = days >= low, f"{low} dias ou mais"
        report.line(
            where,
            band=band,
            count=inputs.count(where),
            share=divide(inputs.count(where), len(ordered)),
        )
    report.chart_table("bar", "Casos por prazo", "band", "count")
    report.say(
        f"{'Em dias úteis, a' if is_business else 'A'} mediana é de {shown(median, Unit.DAYS)}, a "
        "média de "
        f"{shown(mean, Unit.DAYS)} e o percentil 90 de {shown(p90, Unit.DAYS)}."
    )
    if still_open.height:
        report.say(
            f"Fora da conta há {counted(still_open.height, 'caso', 'casos')} em aberto: "
            "o prazo real pode ser maior."
        )


def _elapsed(inputs: Inputs, report: Report) -> pl.Expr:
    timed = [inputs.count(column != column.dt.truncate("1d")) > 0 for column in (_START, _END)]
    if timed[0] == timed[1]:
        return (_END - _START).dt.total_seconds()
    # A case opened at 14:00 and closed on the same date would otherwise be negative.
    report.assume("Só uma das colunas tem horário: a conta usa apenas as datas.")
    return (_END.dt.date() - _START.dt.date()).dt.total_seconds()


def _business(inputs: Inputs, report: Report) -> pl.Expr:
    first, last = inputs.rows.select(_START.min().dt.year(), _END.max().dt.year()).row(0)
    closed = holidays.country_holidays("BR", years=range(first, last + 1))
    report.assume(
        "Dias úteis: de segunda a sexta, sem os feriados nacionais e sem o dia do início."
    )
    start, end = (column.dt.date().dt.offset_by("1d") for column in (_START, _END))
    return pl.business_day_count(start, end, holidays=list(closed)).cast(pl.Int64) * DAY_SECONDS


def _quantile(ordered: pl.Series, share: Decimal) -> Decimal:
    position = (len(ordered) - 1) * share
    below, above = Decimal(ordered[math.floor(position)]), Decimal(ordered[math.ceil(position)])
    return (below + (above - below) * (position % 1)) / DAY_SECONDS
