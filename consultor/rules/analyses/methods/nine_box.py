"""People by performance and potential, each judged separately."""

from decimal import Decimal

import polars as pl

from balcao.core.tables.values import ROW
from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, number

BANDS = ("baixo", "médio", "alto")
_WORDS = {
    **dict.fromkeys(("baixo", "baixa", "low", "abaixo do esperado"), 0),
    **dict.fromkeys(("medio", "media", "moderado", "medium", "moderate", "esperado"), 1),
    **dict.fromkeys(("alto", "alta", "high", "acima do esperado"), 2),
}
# The usual scales, as lowest and highest score.
_SCALES = ((0, 1), (1, 3), (1, 5), (0, 5), (0, 10), (0, 100))
_AXES = {"performance": "desempenho", "potential": "potencial"}


def compute(inputs: Inputs, report: Report) -> None:
    assert inputs.table is not None
    for axis in _AXES:
        inputs.attach(f"{axis}_score", inputs.table.numbers(inputs.headers(axis)[0]))
    for axis, label in _AXES.items():
        words = {text: _WORDS.get(fold(text)) for text in inputs.rows[axis].unique()}
        band = pl.col(axis).replace_strict(words, return_dtype=pl.Int32)
        score = pl.col(f"{axis}_score")
        if inputs.count(score.is_not_null()):
            low, high = _cuts(inputs, report, axis)
            band = band.fill_null((score >= low).cast(pl.Int32) + (score >= high).cast(pl.Int32))
        else:
            report.assume(f"As faixas de {label} são as escritas na planilha.")
        inputs.rows = inputs.rows.with_columns(band.alias(f"{axis}_band"))
        inputs.leave_out(
            pl.col(f"{axis}_band").is_null(), f"O {label} não é nota, nem baixo, médio ou alto."
        )

    report.figure("people", "Pessoas", inputs.rows.height, Unit.COUNT)
    boxes = []
    for performance in (2, 1, 0):
        for potential in (2, 1, 0):
            where = (pl.col("performance_band") == performance) & (
                pl.col("potential_band") == potential
            )
            name = "_".join(("low", "medium", "high")[band] for band in (performance, potential))
            label = f"Desempenho {BANDS[performance]}, potencial {BANDS[potential]}"
            report.figure(name, label, inputs.count(where), Unit.COUNT, where)
            boxes.append(name)
    report.chart_figures("bar", "Pessoas por quadrante", boxes)
    report.columns(
        person=("Pessoa", Unit.TEXT),
        performance=("Desempenho", Unit.TEXT),
        potential=("Potencial", Unit.TEXT),
    )
    people = inputs.rows.select(ROW, "person", "performance_band", "potential_band")
    for row, person, did, could in people.sort(
        "performance_band", "potential_band", descending=True, maintain_order=True
    ).iter_rows():
        report.line([row], person=person, performance=BANDS[did], potential=BANDS[could])
    if inputs.rows["person"].is_duplicated().any():
        report.assume("Há nomes repetidos, e cada linha conta como uma pessoa.")
    report.say(
        f"De {counted(people.height, 'pessoa', 'pessoas')}, há {report.figures['high_high']} com "
        f"desempenho e potencial altos e {report.figures['low_low']} com ambos baixos."
    )


def _cuts(inputs: Inputs, report: Report, axis: str) -> tuple[Decimal, Decimal]:
    name = f"{axis}_cuts"
    if inputs.params.has(name):
        cuts = [literals.number(text) for text, _ in literals.pairs(inputs.params.text(name))]
        if len(cuts) != 2 or cuts[0] is None or cuts[1] is None or cuts[0] >= cuts[1]:
            raise inputs.params.refuse(name, "dois números crescentes, como 2,5; 4")
        low, high, origin = cuts[0], cuts[1], "informados"
    else:
        # Both axes normally share a scale, which a few low scores on one would hide.
        scores = pl.concat([inputs.rows[f"{each}_score"] for each in _AXES]).drop_nulls().sort()
        own = inputs.rows[f"{axis}_score"].drop_nulls().sort()
        scores = own if scores[-1] > 10 else scores
        scale = next((s for s in _SCALES if s[0] <= scores[0] and scores[-1] <= s[1]), None)
        if scale is None:
            inputs.params.require(name)
        bottom, top = scale or (0, 0)
        low, high = (round(bottom + Decimal(top - bottom) * third / 3, 2) for third in (1, 2))
        origin = f"terços de uma escala de {bottom} a {top}"
    report.assume(
        f"Cortes de {_AXES[axis]} ({origin}): médio a partir de {number(low)}, alto a partir de "
        f"{number(high)}."
    )
    return low, high
