"""The balance at the end of each day, and the lowest that it gets."""

from decimal import Decimal

import polars as pl

from balcao.core.tables.values import ROW, Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import cells, literals, vocabulary
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, day, money

# A transfer to or from someone else is real money, so the bare word counts only as a whole cell.
_OWN_TRANSFER = (
    r"entre (as )?contas|mesma titularidade|mesmo titular|contas? proprias?|transf\w*\.? interna"
    r"|own accounts?|internal transfer|between accounts"
)
_BARE_TRANSFER = r"^(transferencias?|transfers?)$"
_OPENING = r"^(saldo (inicial|anterior)|opening balance)"
_BALANCE = r"^(saldo|s a l d o|closing balance)( |$)"
_NET, _DAY = pl.col("net"), pl.col("day")


def compute(inputs: Inputs, report: Report) -> None:
    inputs.rows = inputs.rows.with_columns(day=pl.col("date").dt.date())
    _net(inputs, report)
    texts = _texts(inputs)

    def mentions(pattern: str) -> pl.Expr:
        return pl.any_horizontal(pl.lit(False), *(text.str.contains(pattern) for text in texts))

    opening, opening_rows = _opening(inputs, report, mentions(_OPENING))
    inputs.leave_out(mentions(_BALANCE), "É um saldo, e não um movimento.")
    is_transfer = mentions(_OWN_TRANSFER)
    # "Transferência" is also a way to be paid: between own accounts, the two legs cancel.
    is_bare = mentions(_BARE_TRANSFER)
    is_transfer |= is_bare & (_NET.filter(is_bare).sum().over(_DAY, _NET.abs()) == 0)
    for name, _ in literals.pairs(inputs.params.text("transfers")):
        for text in texts:
            is_transfer |= text.str.contains(fold(name), literal=True)
    inputs.leave_out(is_transfer, "Transferência entre contas próprias.")
    if inputs.count(mentions("transf")):
        report.assume(
            "Transferências que não dizem ser entre contas próprias contam como movimento."
        )
    report.assume("Os saldos são os do fim de cada dia.")

    report.columns(
        date=("Data", Unit.TEXT),
        inflow=("Entradas", Unit.MONEY),
        outflow=("Saídas", Unit.MONEY),
        balance=("Saldo", Unit.MONEY),
    )
    days = inputs.rows.group_by("day").agg(pl.col("in", "out").sum()).sort("day")
    balance, balances = opening, {}
    for when, inflow, outflow in days.iter_rows():
        balances[when] = balance = balance + inflow - outflow
        report.line({"day": when}, date=day(when), inflow=inflow, outflow=outflow, balance=balance)
    worst = min(balances, key=balances.__getitem__)
    red = [when for when, amount in balances.items() if amount < 0]
    moves = inputs.row_numbers(None)
    report.figure("opening_balance", "Saldo inicial", opening, Unit.MONEY, opening_rows)
    report.figure("inflow", "Entradas", inputs.total("in"), Unit.MONEY, pl.col("in") != 0)
    report.figure("outflow", "Saídas", inputs.total("out"), Unit.MONEY, pl.col("out") != 0)
    report.figure("closing_balance", "Saldo final", balance, Unit.MONEY, opening_rows + moves)
    report.figure(
        "lowest_balance",
        "Menor saldo",
        balances[worst],
        Unit.MONEY,
        opening_rows + inputs.row_numbers(_DAY.le(worst)),
    )
    report.chart_table("line", "Saldo ao fim do dia", "date", "balance")
    report.say(f"O caixa vai de {money(opening)} a {money(balance)}.")
    report.say(f"O menor saldo de fim de dia é de {money(balances[worst])}, em {day(worst)}.")
    if red:
        report.say(
            f"O saldo fica negativo em {counted(len(red), 'dia', 'dias')} de movimento, a partir "
            f"de {day(red[0])}."
        )


def _net(inputs: Inputs, report: Report) -> None:
    if inputs.has("inflow") or inputs.has("outflow"):
        inputs.require("inflow", "outflow")
        inputs.leave_out(
            pl.col("inflow").is_null() & pl.col("outflow").is_null(), "Não há entrada nem saída."
        )
        # Against the column's usual sign, a value is a reversal.
        sign = -1 if inputs.total("outflow") < 0 else 1
        came, went = pl.col("inflow").fill_null(0), pl.col("outflow").fill_null(0) * sign
    else:
        inputs.require("amount")
        amount = pl.col("amount")
        if inputs.has("direction"):
            signs = {word: vocabulary.direction(word) for word in inputs.rows["direction"].unique()}
            way = pl.col("direction").replace_strict(signs)
            if not inputs.count(amount < 0):
                is_plain = cells.folded(inputs.rows["direction"]).str.contains("saldo|transf")
                inputs.leave_out(
                    (way == 0) & ~pl.lit(is_plain), "O tipo não diz se é entrada ou saída."
                )
                amount = pl.when(way < 0).then(-amount).otherwise(amount)
            else:
                amount = pl.when(way < 0).then(-amount.abs()).otherwise(amount)
        elif not inputs.count(amount < 0):
            report.assume(
                "Não há valores negativos: tudo conta como entrada. Indique a coluna de tipo "
                "(direction), se houver."
            )
        came = pl.when(amount > 0).then(amount).otherwise(0)
        went = pl.when(amount < 0).then(-amount).otherwise(0)
    inputs.rows = inputs.rows.with_columns(came.alias("in"), went.alias("out"), net=came - went)


def _texts(inputs: Inputs) -> list[pl.Expr]:
    """Every column of words, as any of them may be the one that marks a transfer."""
    table = inputs.table
    assert table is not None
    named = inputs.headers("description") if inputs.has("description") else []
    headers = [h for h in table.headers if h in named or table.kind(h) is Kind.TEXT]
    for index, header in enumerate(headers):
        inputs.attach(f"text_{index}", cells.folded(table.cells[header]))
    return [pl.col(f"text_{index}") for index in range(len(headers))]


def _opening(inputs: Inputs, report: Report, is_opening: pl.Expr) -> tuple[Decimal, list[int]]:
    first = is_opening & (_DAY.filter(is_opening).min() == _DAY)
    stated = inputs.rows.filter(first) if inputs.count(is_opening) else inputs.rows.clear()
    inputs.leave_out(is_opening, "É o saldo inicial, e não um movimento.")
    if inputs.params.has("opening_balance"):
        return inputs.params.number("opening_balance", signed=True), []
    if stated.is_empty():
        report.assume("Sem o saldo inicial (opening_balance), o caixa parte de zero.")
    return Decimal(stated["net"].sum()), stated[ROW].to_list()
