"""The balance that a cash flow starts from, and telling the reader where it came from."""

import re
from dataclasses import dataclass
from decimal import Decimal

import polars as pl

from balcao.core.tables.values import ROW
from consultor.rules.analyses.balances import Account, Books
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.wording import counted, day, money

MOST_LISTED = 6
# An OFX has no balance on each line. Its reader works them out, and notes from what.
_WORKED_OUT = re.compile(r"(Conta .+|Extrato): (o saldo|.*fica sem saldo)")
_DAY, _ACCOUNT = pl.col("day"), pl.col("account")


@dataclass(frozen=True)
class Opening:
    amount: Decimal
    rows: list[int]
    # Without it, the flow is only a change, and says nothing of being overdrawn.
    is_known: bool


def find(inputs: Inputs, report: Report, books: Books) -> Opening:
    accounts = _at_the_start(inputs, books)
    known = [each for each in accounts if each.opening is not None]
    amount = sum((each.opening or Decimal(0) for each in known), Decimal(0))
    rows = sorted(row for each in known for row in each.rows)
    if inputs.params.has("opening_balance"):
        given = inputs.params.number("opening_balance", signed=True)
        differs = f"; o arquivo indica {money(amount)}" if known and amount != given else ""
        report.disclose(f"O saldo inicial é o informado, {money(given)}{differs}.")
        opening = Opening(given, [], is_known=True)
    else:
        report.disclose(_source(inputs, books, accounts, amount))
        opening = Opening(amount, rows, is_known=len(known) == len(accounts))
    _check(inputs, report, books)
    return opening


def _at_the_start(inputs: Inputs, books: Books) -> list[Account]:
    """Each account's balance before the first row that passes the filters."""
    if not inputs.filters:
        return books.accounts
    passed = inputs.selected[ROW]
    is_chosen = pl.col(ROW).is_in(passed.implode())
    first, last = inputs.rows.select(_DAY.min(), last=_DAY.max()).row(0)
    skipped = set(books.moves.filter(_DAY.is_between(first, last), ~is_chosen)["account"])
    shown = set(books.moves.filter(is_chosen)["account"])
    is_by_account = inputs.has("account") and any(
        each.column in inputs.headers("account") for each in inputs.filters
    )
    found = []
    for account in books.accounts:
        if account.name not in shown and (is_by_account or skipped):
            continue
        if account.name in skipped or account.opening is None:
            # A part of the movements has no balance, unless the filter kept an opening row.
            is_kept = account.is_stated and passed.is_in(account.rows).any()
            found.append(account if is_kept else Account(account.name, None, [], is_stated=False))
            continue
        before = books.moves.filter(account.name == _ACCOUNT, first > _DAY)
        amount, rows = account.opening + Decimal(before["net"].sum()), [*account.rows, *before[ROW]]
        found.append(Account(account.name, amount, rows, account.is_stated and before.is_empty()))
    return found


def _source(inputs: Inputs, books: Books, accounts: list[Account], amount: Decimal) -> str:
    assert inputs.table is not None
    if all(each.opening is None for each in accounts):
        is_filtered = any(each.opening is not None for each in books.accounts)
        cause = (
            "O filtro deixa só parte dos movimentos"
            if is_filtered
            else "O arquivo não dá o saldo inicial"
        )
        how = "diga “saldo inicial de” e o valor"
        return f"{cause}: a conta parte de zero (para ver os saldos, {how})."
    if len(accounts) > 1:
        parts = [
            f"{each.name}, {'não informado' if each.opening is None else money(each.opening)}"
            for each in accounts[:MOST_LISTED]
        ]
        more = "; e outras" if len(accounts) > MOST_LISTED else ""
        return f"O saldo inicial, {money(amount)}, soma as contas: {'; '.join(parts)}{more}."
    (account,) = accounts
    if account.is_stated:
        lines = "da linha" if len(account.rows) == 1 else "das linhas"
        numbers = ", ".join(str(inputs.table.file_row(row)) for row in account.rows[:MOST_LISTED])
        return f"O saldo inicial, {money(amount)}, vem {lines} {numbers}."
    return f"O saldo inicial, {money(amount)}, foi deduzido dos saldos {_stated_in(inputs)}."


def _stated_in(inputs: Inputs) -> str:
    return (
        f"da coluna “{inputs.headers('balance')[0]}”"
        if inputs.has("balance")
        else "informados no extrato"
    )


def _check(inputs: Inputs, report: Report, books: Books) -> None:
    assert inputs.table is not None
    worked_out = [note for note in inputs.table.notes if _WORKED_OUT.match(note)]
    for note in worked_out[:MOST_LISTED]:
        report.disclose(note)
    if gap := books.first_gap:
        row = inputs.table.file_row(gap.row)
        report.disclose(
            f"Atenção: os saldos {_stated_in(inputs)} não conferem com os movimentos em "
            f"{counted(books.gaps, 'ponto', 'pontos')}. Na linha {row}, de {day(gap.day)}, o "
            f"arquivo diz {money(gap.stated)}, e a conta dá {money(gap.computed)}. Podem faltar "
            "lançamentos."
        )
    elif books.checks and not worked_out:
        report.disclose(f"Os saldos {_stated_in(inputs)} conferem com os movimentos.")
