"""The balance at the end of each day, and the lowest that it gets."""

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW, Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import (
    balances,
    cells,
    directions,
    literals,
    openings,
    reversals,
    screening,
    vocabulary,
)
from consultor.rules.analyses.directions import IN, OUT
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.openings import Opening
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.statuses import Status
from consultor.rules.analyses.wording import counted, day, money

# A transfer to or from someone else is real money, so the bare word counts only as a whole cell.
_OWN_TRANSFER = (
    r"entre (as )?contas|mesma titularidade|mesmo titular|contas? proprias?|transf\w*\.? interna"
    r"|own accounts?|internal transfer|between accounts"
)
_BARE_TRANSFER = r"^(transferencias?|transfers?)$"
_NET, _DAY, _LABEL = pl.col("net"), pl.col("day"), pl.col("label")


def compute(inputs: Inputs, report: Report) -> None:
    table = inputs.table
    assert table is not None
    _leave_unpaid(inputs, report)
    texts = _texts(inputs, table)
    sheet = reversals.mended(inputs, report, _movements(inputs, report, table, texts))
    inputs.rows = sheet.filter(pl.col(ROW).is_in(inputs.rows[ROW].implode()))
    inputs.leave_out(
        _LABEL.str.contains(vocabulary.OPENING), "É o saldo inicial, e não um movimento."
    )
    inputs.leave_out(_LABEL.is_not_null(), "É um saldo, e não um movimento.")
    if inputs.has("inflow"):
        inputs.leave_out(_NET.is_null(), "Não há entrada nem saída.")
    else:
        header = inputs.headers("amount")[0]
        inputs.leave_out(pl.col("amount").is_null(), f"“{header}” está em branco.")
        inputs.leave_out(_NET.is_null(), "Nada diz se é entrada ou saída.")
    books = balances.read(_statement(inputs, sheet))
    opening = openings.find(inputs, report, books)
    _leave_transfers(inputs, report, texts, is_checked=books.checks > 0)
    _tabulate(inputs, report, opening)


def _tabulate(inputs: Inputs, report: Report, opening: Opening) -> None:
    report.assume("Os saldos são os do fim de cada dia.")
    # From an unknown opening it is no balance, and nothing may take it for one.
    name = "saldo" if opening.is_known else "acumulado"
    report.columns(
        date=("Data", Unit.TEXT),
        inflow=("Entradas", Unit.MONEY),
        outflow=("Saídas", Unit.MONEY),
        balance=(name.capitalize(), Unit.MONEY),
    )
    days = inputs.rows.group_by("day").agg(pl.col("in", "out").sum()).sort("day")
    balance, closes = opening.amount, {}
    for when, inflow, outflow in days.iter_rows():
        closes[when] = balance = balance + inflow - outflow
        report.line({"day": when}, date=day(when), inflow=inflow, outflow=outflow, balance=balance)
    worst = min(closes, key=closes.__getitem__)
    came, went = inputs.total("in"), inputs.total("out")
    every, until_worst = (
        list({*opening.rows, *inputs.row_numbers(where)}) for where in (None, _DAY.le(worst))
    )
    first = "Saldo inicial" if opening.is_known else "Ponto de partida"
    report.figure("opening_balance", first, opening.amount, Unit.MONEY, opening.rows)
    report.figure("inflow", "Entradas", came, Unit.MONEY, pl.col("in") != 0)
    report.figure("outflow", "Saídas", went, Unit.MONEY, pl.col("out") != 0)
    report.figure("closing_balance", f"{name.capitalize()} final", balance, Unit.MONEY, every)
    report.figure("lowest_balance", f"Menor {name}", closes[worst], Unit.MONEY, until_worst)
    report.chart_table("line", f"{name.capitalize()} ao fim do dia", "date", "balance")
    if not opening.is_known:
        report.say(
            f"Entraram {money(came)} e saíram {money(went)}: o caixa variou {money(came - went)}."
        )
        report.say(
            f"O ponto mais baixo foi em {day(worst)}. Sem o saldo inicial, "
            "não sei quanto havia em caixa."
        )
        return
    report.say(
        f"O caixa vai de {money(opening.amount)} a {money(balance)}: entraram {money(came)} e "
        f"saíram {money(went)}."
    )
    report.say(f"O menor saldo de fim de dia é de {money(closes[worst])}, em {day(worst)}.")
    if red := [when for when, amount in closes.items() if amount < 0]:
        report.say(
            f"O saldo fica negativo em {counted(len(red), 'dia', 'dias')} de movimento, a partir "
            f"de {day(red[0])}."
        )


def _leave_unpaid(inputs: Inputs, report: Report) -> None:
    """What was due and not paid never reached the cash. What is still to come is a forecast."""
    for column in screening.status_columns(inputs):
        header, texts = column.header, screening.present(inputs, column, Status.OPEN)
        unpaid = screening.marked(inputs, header, texts)
        is_past = pl.col("date").dt.date() < inputs.today
        if inputs.count(unpaid) == inputs.rows.height:
            report.disclose(
                f"Nenhuma linha consta como paga em “{header}”: o fluxo é uma previsão."
            )
            continue
        if ahead := inputs.count(unpaid & ~is_past):
            report.disclose(
                f"De hoje em diante é previsão: {counted(ahead, 'linha', 'linhas')} com "
                f"{screening.quoted(texts, 'ou')} em “{header}”."
            )
        if late := screening.unless_kept(inputs, report, column, texts):
            where = screening.marked(inputs, header, late) & is_past
            screening.leave_out(inputs, report, column, late, where)
        if partial := screening.present(inputs, column, Status.PARTIAL):
            report.disclose(f"As linhas com {screening.quoted(partial)} contam pelo valor inteiro.")
        elif not texts and not screening.present(inputs, column, Status.UNKNOWN):
            report.disclose(f"“{header}” não marca nenhuma linha usada como pendente.")


def _texts(inputs: Inputs, table: Table) -> dict[str, pl.Series]:
    """Every column of words, as any of them may be the one that marks a transfer or a balance."""
    named = inputs.headers("description") if inputs.has("description") else []
    headers = [h for h in table.headers if h in named or table.kind(h) is Kind.TEXT]
    # With no date of its own, "Saldo anterior" is often written where the date would be.
    if table.dates(dated := inputs.headers("date")[0]).has_nulls():
        headers.append(dated)
    rows = inputs.whole.select(ROW).join(table.cells, on=ROW, how="left", maintain_order="left")
    return {f"text_{n}": cells.folded(rows[header]) for n, header in enumerate(headers)}


def _movements(
    inputs: Inputs, report: Report, table: Table, texts: dict[str, pl.Series]
) -> pl.DataFrame:
    """The whole sheet, with `in`, `out` and `net`, and the `label` of a row that is a balance."""
    labels = (pl.when(screening.is_balance(text)).then(text) for text in map(pl.col, texts))
    sheet = inputs.whole.with_columns(**texts).with_columns(
        day=pl.col("date").dt.date(), label=pl.coalesce(*labels, pl.lit(None, pl.String))
    )
    net: pl.Expr
    if inputs.has("inflow") or inputs.has("outflow"):
        inputs.require("inflow", "outflow")
        entry, way_out = inputs.headers("inflow")[0], inputs.headers("outflow")[0]
        report.disclose(f"As entradas vêm de “{entry}”, e as saídas de “{way_out}”.")
        # Against the column's usual sign, a value is a reversal.
        sign = -1 if inputs.total("outflow") < 0 else 1
        came, went = pl.col("inflow").fill_null(0), pl.col("outflow").fill_null(0) * sign
        net = pl.when(pl.col("inflow").is_not_null() | pl.col("outflow").is_not_null()).then(
            came - went
        )
    else:
        inputs.require("amount")
        net = _signed(inputs, report, table, sheet)
        came, went = (
            pl.when(net > 0).then(net).otherwise(0),
            pl.when(net < 0).then(-net).otherwise(0),
        )
    return sheet.with_columns(came.alias("in"), went.alias("out"), net=net)


def _signed(inputs: Inputs, report: Report, table: Table, sheet: pl.DataFrame) -> pl.Expr:
    """Null where neither the amount nor its direction tells which way it went."""
    amount = pl.col("amount")
    is_signed = not sheet.filter(_LABEL.is_null(), amount < 0).is_empty()
    if not inputs.params.flag("use_direction"):
        report.disclose("A pedido, só o sinal de cada valor diz se é entrada ou saída.")
        return amount
    if inputs.has("direction"):
        column: directions.Directions | None = directions.of(table, inputs.headers("direction")[0])
    else:
        column = screening.direction_column(inputs, report)
    if column is None and not is_signed and (told := _told_by_balance(inputs, sheet)) is not None:
        header = inputs.headers("balance")[0]
        report.disclose(f"Os valores não têm sinal: é saída o que faz “{header}” cair.")
        return told
    if column is None:
        report.disclose(
            "O sinal de cada valor diz se é entrada ou saída."
            if is_signed
            else "Não há valores negativos nem coluna de débito e crédito: tudo conta como entrada "
            "(se houver uma, escolha-a como “tipo” na aba Dados)."
        )
        return amount
    sides = (("entrada", column.spellings(IN)), ("saída", column.spellings(OUT)))
    said = [f"{screening.quoted(texts, 'ou')} é {name}" for name, texts in sides if texts]
    report.disclose(f"Em “{column.header}”, {', e '.join(said) or 'nada diz o sentido'}.")
    net = pl.when(inputs.among(column.rows(table, OUT))).then(-amount.abs())
    if is_signed:
        return net.otherwise(amount)
    plain = [text for text, sign in column.signs.items() if sign or directions.is_neutral(text)]
    return net.when(screening.marked(inputs, column.header, plain) | _LABEL.is_not_null()).then(
        amount
    )


def _told_by_balance(inputs: Inputs, sheet: pl.DataFrame) -> pl.Expr | None:
    """Each amount with the sign of the balance's step, where the steps are the amounts."""
    if not inputs.has("balance"):
        return None
    amount = pl.col("amount")
    balance = pl.col("balance").fill_null(pl.when(_LABEL.is_not_null()).then(amount))
    steps = (balance - balance.shift(1), balance - balance.shift(-1))
    days = sheet["day"].drop_nulls()
    step = steps[len(days) > 0 and days[0] > days[-1]]
    fits = sheet.select((step.abs() == amount).filter(_LABEL.is_null())).to_series().drop_nulls()
    if fits.sum() * 2 <= len(fits) or sheet.filter(step == -amount, amount > 0).is_empty():
        return None
    return pl.when(_LABEL.is_not_null()).then(amount).when(step.abs() == amount).then(step)


def _statement(inputs: Inputs, sheet: pl.DataFrame) -> pl.DataFrame:
    """The rows as `balances` reads them."""
    kinds = balances.Kind
    kind = (
        pl.when(_LABEL.is_null())
        .then(kinds.MOVE.value)
        .when(_LABEL.str.contains(vocabulary.OPENING))
        .then(kinds.OPENING.value)
        .when(_LABEL.str.contains(vocabulary.LAST_BALANCE))
        .then(kinds.LAST.value)
        .when(_LABEL.str.contains(vocabulary.END_OF_DAY))
        .then(kinds.DAILY.value)
        .otherwise(kinds.RUNNING.value)
    )
    running = pl.col("balance") if inputs.has("balance") else pl.lit(None, cells.WIDE)
    statement = sheet.filter(
        ~_LABEL.str.contains(vocabulary.OTHER_BALANCE).fill_null(False)
    ).select(
        ROW,
        "day",
        account=pl.col("account") if inputs.has("account") else pl.lit(""),
        net=pl.when(_LABEL.is_null()).then(_NET).fill_null(0).cast(cells.WIDE),
        stated=running.fill_null(pl.when(_LABEL.is_not_null()).then(_NET)).cast(cells.WIDE),
        kind=kind,
    )
    return statement.filter(balances.IS_MOVE | pl.col("stated").is_not_null())


def _leave_transfers(
    inputs: Inputs, report: Report, texts: dict[str, pl.Series], *, is_checked: bool
) -> None:
    def mentions(pattern: str, *, literal: bool = False) -> pl.Expr:
        found = (pl.col(name).str.contains(pattern, literal=literal) for name in texts)
        return pl.any_horizontal(pl.lit(False), *found)

    is_own, is_bare = mentions(_OWN_TRANSFER), mentions(_BARE_TRANSFER)
    if is_checked:
        # A leg whose other end is outside the file did move the balance that the file states.
        is_own &= _NET.filter(is_own).sum().over(_NET.abs()) == 0
    # "Transferência" is also a way to be paid: between own accounts, the two legs cancel.
    is_transfer = is_own | (is_bare & (_NET.filter(is_bare).sum().over(_DAY, _NET.abs()) == 0))
    for name, _ in literals.pairs(inputs.params.text("transfers")):
        is_transfer |= mentions(fold(name), literal=True)
    if rows := inputs.count(is_transfer):
        net = inputs.total("net", is_transfer)
        report.disclose(
            f"{counted(rows, 'transferência', 'transferências')} entre contas próprias "
            f"{'ficou' if rows == 1 else 'ficaram'} de fora"
            + (f", e o saldo final não inclui {money(net)} delas." if net else ".")
        )
    inputs.leave_out(is_transfer, "Transferência entre contas próprias.")
    if inputs.count(mentions("transf")):
        report.assume(
            "As demais transferências contam como movimento."
            if rows or is_checked
            else "Transferências que não dizem ser entre contas próprias contam como movimento."
        )
