"""What a customer costs to win, against the margin that the customer leaves."""

from dataclasses import dataclass
from decimal import Decimal

import polars as pl

from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import money, number, percent

_PERIODS = {"month": (1, "meses"), "quarter": (3, "trimestres"), "year": (12, "anos")}
_ACQUISITION, _VALUE = ("spend", "new_customers"), ("ticket", "margin", "churn")


@dataclass(frozen=True)
class _Cohort:
    spend: Decimal | None
    customers: Decimal | None
    # The margin that one customer leaves in one period.
    contribution: Decimal | None
    churn: Decimal | None

    @property
    def cac(self) -> Decimal | None:
        return divide(self.spend, self.customers)

    @property
    def ltv(self) -> Decimal | None:
        return divide(self.contribution, self.churn)

    @property
    def ratio(self) -> Decimal | None:
        return divide(self.ltv, self.cac)

    @property
    def payback(self) -> Decimal | None:
        return divide(self.cac, self.contribution) if (self.contribution or 0) > 0 else None


def compute(inputs: Inputs, report: Report) -> None:
    params = inputs.params
    missing = [name for name in _ACQUISITION + _VALUE if not (inputs.has(name) or params.has(name))]
    if set(missing) & set(_ACQUISITION) and set(missing) & set(_VALUE):
        params.require(*missing)
    for name in filter(inputs.has, ("margin", "churn")):
        inputs.leave_out(pl.col(name) > 1, "Margem ou churn acima de 100%.")
    for name in filter(inputs.has, ("new_customers", "ticket", "churn")):
        inputs.leave_out(pl.col(name) < 0, "Clientes, ticket e churn não podem ser negativos.")
    periods = _PERIODS[params.choice("period")][1]
    report.assume(f"Ticket, churn e payback estão no mesmo período: {periods}.")
    whole = _cohort(inputs, report, inputs.rows)
    labels = {param.name: param.label.lower() for param in inputs.method.params}

    def why(names: tuple[str, ...], otherwise: str) -> str:
        absent = [f"{labels[name]} ({name})" for name in names if name in missing]
        return f"Informe: {'; '.join(absent)}." if absent else otherwise

    no_cac = why(_ACQUISITION, "Não houve clientes novos.")
    no_ltv = why(_VALUE, "O churn é zero, o que daria um cliente eterno.")
    no_ratio = no_cac if whole.cac is None else no_ltv if whole.ltv is None else "O CAC é zero."
    no_payback = no_cac if whole.cac is None else why(_VALUE[:2], "A margem não é positiva.")
    report.figure("cac", "CAC", whole.cac, Unit.MONEY, reason=no_cac)
    report.figure("ltv", "LTV", whole.ltv, Unit.MONEY, reason=no_ltv)
    report.figure("ltv_cac", "LTV ÷ CAC", whole.ratio, Unit.NUMBER, reason=no_ratio)
    report.figure(
        "payback", f"Payback, em {periods}", whole.payback, Unit.NUMBER, reason=no_payback
    )
    report.chart_figures("bar", "Custo e valor de um cliente", ("cac", "ltv"))
    cac = f"não é definido. {no_cac}" if whole.cac is None else f"é de {money(whole.cac)}."
    ltv = f"não é definido. {no_ltv}" if whole.ltv is None else f"é de {money(whole.ltv)}."
    report.say(f"O CAC {cac} O LTV, pela margem, {ltv}")
    if whole.payback is not None:
        report.say(f"A margem de um cliente paga o CAC em {number(whole.payback, 1)} {periods}.")
    _tabulate(inputs, report, whole, periods)


def _tabulate(inputs: Inputs, report: Report, whole: _Cohort, periods: str) -> None:
    report.columns(
        channel=("Canal", Unit.TEXT),
        cac=("CAC", Unit.MONEY),
        ltv=("LTV", Unit.MONEY),
        ltv_cac=("LTV ÷ CAC", Unit.NUMBER),
        payback=(f"Payback, em {periods}", Unit.NUMBER),
    )
    if not inputs.has("channel") or any(map(inputs.params.has, _ACQUISITION)):
        report.line(
            None,
            channel="Todos",
            cac=whole.cac,
            ltv=whole.ltv,
            ltv_cac=whole.ratio,
            payback=whole.payback,
        )
        return
    losing = []
    for (name,), rows in inputs.rows.sort("channel").group_by("channel", maintain_order=True):
        one = _cohort(inputs, report, rows)
        report.line(
            {"channel": name},
            channel=name,
            cac=one.cac,
            ltv=one.ltv,
            ltv_cac=one.ratio,
            payback=one.payback,
        )
        if one.ratio is not None and one.ratio < 1:
            losing.append(name)
    if losing:
        report.say(f"O cliente custa mais do que deixa em: {', '.join(losing[:5])}.")


def _cohort(inputs: Inputs, report: Report, rows: pl.DataFrame) -> _Cohort:
    params = inputs.params

    def total(name: str) -> Decimal | None:
        if params.has(name):
            return params.number(name)
        return abs(Decimal(rows[name].sum())) if inputs.has(name) else None

    def mean(*names: str) -> Decimal | None:
        """The mean of the product of `names` for one new customer."""
        if not all(params.has(name) or inputs.has(name) for name in names):
            return None
        constant, product = Decimal(1), pl.lit(1)
        for name in names:
            if not params.has(name):
                product = product * pl.col(name)
            elif name == "ticket":
                constant *= params.number(name)
            else:
                constant *= params.rate(name, signed=name == "margin")
        if all(map(params.has, names)):
            return constant
        if inputs.has("new_customers") and (weight := Decimal(rows["new_customers"].sum())):
            if rows.height > 1:
                report.assume(
                    "Margem por cliente e churn são médias ponderadas pelos clientes novos."
                )
            return (
                constant
                * Decimal(rows.select((product * pl.col("new_customers")).sum()).item())
                / weight
            )
        return constant * Decimal(rows.select(product.sum()).item()) / rows.height

    churn = mean("churn")
    if churn and params.has("churn_period"):
        wanted, given = (_PERIODS[params.choice(name)][0] for name in ("period", "churn_period"))
        if wanted != given:
            churn = 1 - (1 - churn) ** (Decimal(wanted) / given)
            if rows is inputs.rows:
                report.assume(f"O churn, composto para o período do ticket, é de {percent(churn)}.")
    return _Cohort(total("spend"), total("new_customers"), mean("ticket", "margin"), churn)
