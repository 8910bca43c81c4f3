"""A method run once for each value of a column, or each period of a date, side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW, Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import expressions, filters, wording
from consultor.rules.analyses.inputs import UNNAMED, Inputs
from consultor.rules.analyses.report import MAX_BARS, Report
from consultor.rules.analyses.spec import Holds, Needs, Request, Unit
from consultor.rules.queries import periods
from consultor.rules.queries.spec import Grain

# The figures that compare one group with another. The first is charted.
_SHOWN = {
    "pareto": "total categories vital_few top_share",
    "abc": "total count_a value_a",
    "aging": "overdue total_open overdue_rate",
    "otif": "otif_rate delivered overdue_open",
    "lead_time": "median_days mean_days p90_days open",
    "funnel": "conversion entered converted",
    "aarrr": "conversion entered converted",
    "cac_ltv": "cac ltv ltv_cac payback",
    "dre": "net_result net_revenue gross_profit net_margin",
    "cash_flow": "outflow inflow",
    "break_even": "break_even_revenue break_even_units contribution_rate",
    "what_if": "change base_result scenario_result",
    "driver_tree": "change volume_effect price_effect mix_effect cost_effect",
    "turnover": "turnover_rate hires exits average_headcount",
    "absenteeism": "hours_lost absenteeism_rate",
    "nine_box": "high_high people low_low",
    "gut": "top_score items",
    "learning_curve": "learning_rate first_unit_time r_squared",
    "load_balance": "utilisation bottleneck_utilisation overloaded",
    "waste": "value_adding_share total_time waste_time",
    "channels": "revenue margin margin_rate",
}


@dataclass(frozen=True)
class _Group:
    name: str
    filters: tuple[str, ...]


def add(
    inputs: Inputs,
    report: Report,
    request: Request,
    compute: Callable[[Request], tuple[Inputs, Report]],
) -> None:
    """Puts a line for each group in place of the table and the chart. The figures stay overall."""
    table, asked = inputs.table, inputs.params.text("by")
    if table is None:
        raise Needs(f"Para separar por “{asked}”, envie uma planilha.", params=["by"])
    if not (header := expressions.find(asked, table.headers)):
        raise Needs(str(expressions.absent(asked, table.headers)), params=["by"])
    is_dated = table.kind(header) is Kind.DATE
    groups = _periods(inputs, table, header) if is_dated else _values(inputs, table, header)
    if len(groups) > MAX_BARS:
        which = "últimos períodos" if is_dated else "valores com mais linhas"
        report.disclose(f"A tabela tem os {MAX_BARS} {which} de “{header}”, de {len(groups)}.")
        groups = groups[-MAX_BARS:] if is_dated else groups[:MAX_BARS]
    # An opening balance is the whole's. Several `=` on a column would be alternatives.
    params = {
        n: v for n, v in request.params.items() if fold(n) not in {"by", "grain", "opening_balance"}
    }
    if whole := [
        p.label for p in inputs.method.params if p.holds is Holds.NUMBER and p.name in params
    ]:
        report.disclose(f"Vale por inteiro em cada grupo, sem rateio: {'; '.join(whole).lower()}.")
    parsed = {text: filters.parse(text, table.headers) for text in request.filters}
    others = [t for t, f in parsed.items() if is_dated or (f.column, f.operator) != (header, "=")]
    names = [name for name in _SHOWN[inputs.method.name].split() if name in report.figures]
    labels = {name: report.figure_labels[name] for name in names}
    report.table, report.row_keys, report.column_labels = [], [], {}
    report.columns(
        group=(header, Unit.TEXT), **{n: (each.label, each.unit) for n, each in labels.items()}
    )
    lines: list[tuple[str, list[int], dict[str, str | None]]] = []
    lacking: dict[str, str] = {}
    for group in groups:
        try:
            own, found = compute(replace(request, params=params, filters=(*others, *group.filters)))
        except Needs as needs:
            lacking[group.name] = str(needs)
        else:
            lines.append(
                (group.name, own.row_numbers(None), {n: found.figures.get(n) for n in names})
            )
    first = names[0]
    ranked = sorted(lines, key=lambda line: -Decimal(line[2][first] or "-Infinity"))
    for name, rows, values in lines if is_dated else ranked:
        report.line(rows, group=name, **values)
    report.chart_table("bar", f"{labels[first].label}, por {header}", "group", first)
    for name, cause in list(lacking.items())[:1]:
        count = wording.counted(len(lacking), "grupo ficou", "grupos ficaram")
        report.disclose(f"{count} sem resultado. Em “{name}”: {cause}")
    ends = [
        f"{wording.shown(v[first], labels[first].unit)} ({name})"
        for name, _, v in ranked
        if v[first]
    ]
    if ends:
        span = f"de {ends[-1]} a {ends[0]}" if len(ends) > 1 else ends[0]
        report.findings.insert(1, f"{labels[first].label}, por {header}: {span}.")


def _used(inputs: Inputs, table: Table, values: pl.Series) -> pl.Series:
    return values.filter(table.cells[ROW].is_in(inputs.rows[ROW].implode())).alias("value")


def _values(inputs: Inputs, table: Table, header: str) -> list[_Group]:
    counts = _used(inputs, table, table.categories(header)).fill_null("").value_counts()
    ordered = counts.sort("count", "value", descending=[True, False])["value"]
    return [_Group(value or UNNAMED, (f"{header}={value}",)) for value in ordered]


def _periods(inputs: Inputs, table: Table, header: str) -> list[_Group]:
    grain = Grain(inputs.params.choice("grain"))
    days = _used(inputs, table, table.dates(header)).drop_nulls().dt.date().unique()
    found = []
    for number in sorted({periods.number(grain, day) for day in days}):
        first, last = periods.days(grain, number)
        found.append(
            _Group(periods.label(grain, number), (f"{header}>={first}", f"{header}<={last}"))
        )
    return found
