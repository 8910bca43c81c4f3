"""How many reached each stage, over those that reached the one before."""

import re
from collections.abc import Sequence
from decimal import Decimal

import polars as pl

from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals, vocabulary
from consultor.rules.analyses.inputs import STAGE_PREFIX, UNNAMED, Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.analyses.wording import number, percent

_LEVEL = pl.col("level")


def compute(inputs: Inputs, report: Report) -> None:
    measure(inputs, report, {})


def measure(inputs: Inputs, report: Report, fixed: dict[str, str]) -> None:
    """`fixed` maps the roles of stages whose order the method fixes to their labels."""
    dated = _dated(inputs, fixed)
    stages = _from_dates(inputs, dated) if dated else _from_column(inputs, report)
    if len(stages) < 2:
        raise Needs("Um funil precisa de ao menos duas etapas.", params=["stages"])
    report.assume(f"Ordem das etapas: {' → '.join(stages)}.")
    is_tallied = not dated and inputs.has("count") and inputs.params.choice("counts") == "reached"
    report.assume(
        "A quantidade de cada etapa já é o total que a alcançou."
        if is_tallied
        else "Quem alcançou uma etapa conta em todas as anteriores."
    )
    if not inputs.has("count"):
        inputs.rows = inputs.rows.with_columns(count=pl.lit(1))
    reached = [_LEVEL.eq(level) if is_tallied else _LEVEL.ge(level) for level in range(len(stages))]
    sums = [pl.col("count").filter(where).sum().alias(str(n)) for n, where in enumerate(reached)]
    report.columns(
        segment=("Recorte", Unit.TEXT),
        stage=("Etapa", Unit.TEXT),
        reached=("Alcançaram", Unit.COUNT),
        rate=("Da etapa anterior", Unit.RATE),
        overall=("Da primeira etapa", Unit.RATE),
    )

    def tabulate(segment: str, within: pl.Expr, counts: Sequence[Decimal]) -> None:
        for n, stage in enumerate(stages):
            rate = divide(counts[n], counts[n - 1]) if n else None
            report.line(
                within & reached[n],
                segment=segment,
                stage=stage,
                reached=counts[n],
                rate=rate,
                overall=divide(counts[n], counts[0]),
            )

    counts = inputs.rows.select(sums).row(0)
    tabulate("Total", pl.lit(True), counts)
    report.chart_table("bar", "Quantos alcançaram cada etapa", "stage", "reached")
    _conclude(report, stages, counts, reached)
    entry = "date" if inputs.has("date") else next(iter(dated), "")
    if entry:
        month = pl.col(entry).dt.strftime("%Y-%m").fill_null(UNNAMED)
        inputs.rows = inputs.rows.with_columns(cohort=month)
        report.assume("As coortes recentes ainda podem avançar.")
    for column, label in (("channel", "Canal"), ("cohort", "Coorte")):
        if column in inputs.rows.columns:
            for name, *tally in inputs.rows.group_by(column).agg(sums).sort(column).iter_rows():
                tabulate(f"{label}: {name}", pl.col(column) == name, tally)


def _conclude(
    report: Report, stages: Sequence[str], counts: Sequence[Decimal], reached: Sequence[pl.Expr]
) -> None:
    report.figure("entered", f"Alcançaram {stages[0]}", counts[0], Unit.COUNT, reached[0])
    report.figure("converted", f"Alcançaram {stages[-1]}", counts[-1], Unit.COUNT, reached[-1])
    overall = divide(counts[-1], counts[0])
    report.figure(
        "conversion",
        "Conversão total",
        overall,
        Unit.RATE,
        reached[0],
        reason=f"Ninguém alcançou {stages[0]}.",
    )
    rates = {}
    for n in range(1, len(stages)):
        rate = divide(counts[n], counts[n - 1])
        reason = f"Ninguém alcançou {stages[n - 1]}."
        report.figure(
            f"rate_{n + 1}",
            f"{stages[n - 1]} → {stages[n]}",
            rate,
            Unit.RATE,
            reached[n - 1],
            reason=reason,
        )
        if rate is not None:
            rates[n] = rate
    if any(rate > 1 for rate in rates.values()):
        report.assume(
            "Há etapa maior que a anterior. Se a quantidade é a de quem está hoje nela, use "
            "counts=current."
        )
    share = "" if overall is None else f" ({percent(overall)})"
    report.say(
        f"De {number(counts[0])} em {stages[0]}, chegaram a {stages[-1]}: "
        f"{number(counts[-1])}{share}."
    )
    if rates:
        n = min(rates, key=rates.__getitem__)
        report.say(
            f"A passagem mais fraca é de {stages[n - 1]} para {stages[n]}: {percent(rates[n])}."
        )


def _listed(inputs: Inputs) -> list[str]:
    text = inputs.params.text("stages")
    names = [name for name, _ in literals.pairs(text if ";" in text else re.sub("[,>]", ";", text))]
    if len({fold(name) for name in names}) < len(names):
        raise inputs.params.refuse("stages", "cada etapa uma só vez")
    return names


def _dated(inputs: Inputs, fixed: dict[str, str]) -> dict[str, str]:
    """The roles that hold a stage's date, in order, with the stages' names."""
    assert inputs.table is not None
    headers = inputs.table.headers
    free = sorted(inputs.stage_roles(), key=lambda role: headers.index(inputs.headers(role)[0]))
    dated = {role: label for role, label in fixed.items() if inputs.has(role)}
    dated |= {role: role.removeprefix(STAGE_PREFIX) for role in free}
    if not dated or not (listed := [fold(name) for name in _listed(inputs)]):
        return dated
    if sorted(listed) != sorted(map(fold, dated.values())):
        raise inputs.params.refuse("stages", f"estas etapas, em ordem: {'; '.join(dated.values())}")
    return dict(sorted(dated.items(), key=lambda item: listed.index(fold(item[1]))))


def _from_dates(inputs: Inputs, dated: dict[str, str]) -> list[str]:
    if inputs.has("stage"):
        raise Needs(
            "Use a coluna de etapa ou uma data por etapa, e não ambas: "
            f"{', '.join(dated.values())}.",
            roles=["stage"],
        )
    levels = (pl.when(pl.col(role).is_not_null()).then(n) for n, role in enumerate(dated))
    inputs.rows = inputs.rows.with_columns(level=pl.max_horizontal(levels))
    inputs.leave_out(_LEVEL.is_null(), "Nenhuma etapa tem data.")
    return list(dated.values())


def _from_column(inputs: Inputs, report: Report) -> list[str]:
    inputs.require("stage")
    found = inputs.rows["stage"].unique(maintain_order=True).to_list()
    stages = _listed(inputs) or _usual_order(
        inputs, [s for s in found if not vocabulary.is_lost(s)]
    )
    order = {fold(stage): level for level, stage in enumerate(stages)}
    levels = {name: order.get(fold(name)) for name in found}
    lost = [name for name in found if levels[name] is None and vocabulary.is_lost(name)]
    if lost and not (inputs.has("count") and inputs.params.choice("counts") == "reached"):
        report.assume(f"“{lost[0]}” não diz até onde se chegou, e conta só na primeira etapa.")
        levels |= dict.fromkeys(lost, 0)
    level = pl.col("stage").replace_strict(levels, return_dtype=pl.Int64)
    inputs.rows = inputs.rows.with_columns(level=level)
    inputs.leave_out(_LEVEL.is_null(), "A etapa não está entre as do funil.")
    return stages


def _usual_order(inputs: Inputs, names: list[str]) -> list[str]:
    numbered = {name: int(match[0]) for name in names if (match := re.match(r"\d+", name))}
    if len(numbered) == len(names):
        return sorted(names, key=numbered.__getitem__)
    if inputs.has("count"):
        return names
    ranks = {name: rank for name in names if (rank := vocabulary.stage_rank(name)) is not None}
    if len(set(ranks.values())) < len(names):
        raise Needs(
            "Informe a ordem das etapas (stages), separadas por ponto e vírgula: "
            f"{'; '.join(names[:20])}.",
            params=["stages"],
        )
    return sorted(names, key=ranks.__getitem__)
