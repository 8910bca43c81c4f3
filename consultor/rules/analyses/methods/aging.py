"""What was open on a given day, by how late it was."""

from datetime import date

import polars as pl

from consultor.rules.analyses import titles, vocabulary
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import day, money, percent

_LATE = pl.col("days_late")
BUCKETS = {
    "current": ("A vencer", _LATE <= 0),
    "days_1_30": ("1 a 30 dias", _LATE.is_between(1, 30)),
    "days_31_60": ("31 a 60 dias", _LATE.is_between(31, 60)),
    "days_61_90": ("61 a 90 dias", _LATE.is_between(61, 90)),
    "days_over_90": ("Mais de 90 dias", _LATE > 90),
}
_OPEN = pl.col("balance") != 0
_PARTIES = {"receivable": "Cliente", "payable": "Fornecedor", "": "Cliente ou fornecedor"}


def compute(inputs: Inputs, report: Report) -> None:
    as_of = inputs.params.day("as_of", inputs.today)
    report.assume(f"Data-base: {day(as_of)}. O que vence nesse dia ainda está a vencer.")
    side = titles.side(inputs, report)
    has_status = titles.settle(inputs, report, as_of)
    owed = " a pagar" if side == "payable" else ""
    if owed:
        report.title = vocabulary.PAYABLES
    inputs.rows = inputs.rows.with_columns(
        balance=_balance(inputs, report, as_of, has_status=has_status),
        days_late=(pl.lit(as_of) - pl.col("due").dt.date()).dt.total_days(),
    )
    for name, (label, where) in BUCKETS.items():
        report.figure(name, label, inputs.total("balance", where), Unit.MONEY, where & _OPEN)
    total, overdue = inputs.total("balance"), inputs.total("balance", _LATE > 0)
    is_overdue = _OPEN & (_LATE > 0)
    report.figure("total_open", f"Total{owed} em aberto", total, Unit.MONEY, _OPEN)
    report.figure("overdue", f"Total vencido{owed}", overdue, Unit.MONEY, is_overdue)
    report.figure(
        "overdue_rate",
        "Parcela vencida",
        divide(overdue, total),
        Unit.RATE,
        is_overdue,
        reason="Não há saldo em aberto.",
    )
    report.figure("open_count", "Títulos em aberto", inputs.count(_OPEN), Unit.COUNT, _OPEN)
    report.figure("total_amount", "Valor de todos os títulos", inputs.total("amount"), Unit.MONEY)
    report.chart_figures("bar", f"Saldo{owed} em aberto em {day(as_of)}", list(BUCKETS))

    if total:
        report.say(
            f"Em {day(as_of)} havia {money(total)}{owed} em aberto, dos quais {money(overdue)} "
            f"vencidos ({percent(overdue / total)})."
        )
    else:
        report.say(f"Em {day(as_of)} não havia saldo{owed} em aberto.")
    for label, where in reversed(list(BUCKETS.values())[1:]):
        if oldest := inputs.total("balance", where):
            report.say(f"A faixa de atraso mais antiga, de {label.lower()}, soma {money(oldest)}.")
            break
    if inputs.has("party"):
        _by_party(inputs, report, side)
    else:
        _by_bucket(inputs, report)


def _balance(inputs: Inputs, report: Report, as_of: date, *, has_status: bool) -> pl.Expr:
    amount = pl.col("amount")
    balance = amount
    if inputs.has("paid"):
        paid = pl.col("paid").fill_null(0).abs()
        balance = (
            pl.when(paid >= amount.abs())
            .then(0)
            .when(amount < 0)
            .then(amount + paid)
            .otherwise(amount - paid)
        )
        report.assume("O que foi pago a menor continua em aberto, mesmo que tenha sido desconto.")
    balance = pl.when("is_paid").then(0).otherwise(balance)
    if inputs.has("settled"):
        settled = pl.col("settled").dt.date()
        is_whole = pl.col("paid").fill_null(0) == 0 if inputs.has("paid") else pl.lit(True)
        balance = (
            pl.when(settled > as_of)
            .then(amount)
            .when(settled.is_not_null() & is_whole & ~pl.col("is_unpaid"))
            .then(0)
            .otherwise(balance)
        )
        report.assume("Pagamentos feitos depois da data-base não reduzem o saldo.")
    elif inputs.has("paid"):
        report.assume(
            "Sem a data de pagamento, os valores pagos contam como anteriores à data-base."
        )
    elif not has_status:
        report.disclose(
            "Sem situação nem data de pagamento, todos os títulos contam como em aberto."
        )
    if inputs.has("issued"):
        return pl.when(pl.col("issued").dt.date() > as_of).then(0).otherwise(balance)
    report.assume("Sem a data de emissão, todos os títulos contam como emitidos até a data-base.")
    return balance


def _by_bucket(inputs: Inputs, report: Report) -> None:
    report.columns(
        bucket=("Faixa", Unit.TEXT),
        value=("Saldo", Unit.MONEY),
        count=("Títulos", Unit.COUNT),
        share=("Participação", Unit.RATE),
    )
    for label, where in BUCKETS.values():
        value = inputs.total("balance", where)
        share = divide(value, inputs.total("balance"))
        report.line(
            where & _OPEN, bucket=label, value=value, count=inputs.count(where & _OPEN), share=share
        )


def _by_party(inputs: Inputs, report: Report, side: str) -> None:
    report.columns(
        party=(_PARTIES[side], Unit.TEXT),
        **{name: (label, Unit.MONEY) for name, (label, _) in BUCKETS.items()},
        value=("Saldo", Unit.MONEY),
    )
    balance = pl.col("balance")
    parties = (
        inputs.rows.filter(_OPEN)
        .group_by("party")
        .agg(
            **{name: balance.filter(where).sum() for name, (_, where) in BUCKETS.items()},
            overdue=balance.filter(_LATE > 0).sum(),
            value=balance.sum(),
        )
        .sort("overdue", "value", "party", descending=[True, True, False])
        .to_dicts()
    )
    for party in parties:
        report.line(_OPEN & (pl.col("party") == party["party"]), **party)
    if parties and parties[0]["overdue"] > 0:
        whose = (
            "A maior dívida vencida é com" if side == "payable" else "O maior saldo vencido é de"
        )
        report.say(f"{whose} {parties[0]['party']}: {money(parties[0]['overdue'])}.")
