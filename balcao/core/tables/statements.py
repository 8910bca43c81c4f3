"""Bank statements as a table: one row a transaction, with the balance where the file proves it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from balcao.core.tables import ofx
from balcao.core.tables.grid import Grid, Record, of_records, shown, text_of
from balcao.core.tables.ofx import Entry, Statement
from balcao.core.tables.values import Excluded, Limits
from balcao.core.text.normalising import fold, shorten

HEADERS = ("Data", "Descrição", "Valor", "Saldo", "Conta", "Tipo", "Documento")
LABELS = ("Descrição", "Conta", "Tipo", "Documento")
DEBITS = frozenset(
    {"DEBIT", "PAYMENT", "FEE", "SRVCHG", "CHECK", "ATM", "POS", "CASH", "DIRECTDEBIT", "REPEATPMT"}
)
# So long with no transaction is still the same statement.
QUIET = timedelta(days=10)

_YIELD = re.compile(r"(?i)<BAL>\s*<NAME>\s*RENDIMENTO")
_OPENING = re.compile(r"(saldo|sdo)\.? (anterior|inicial|ant\b)")
_BALANCE = re.compile(
    r"(saldo|sdo|s a l d o)\.?(\W+(d[oae]|em|n[oa]|a|anterior|ant|inicial|final|atual|dia|diario"
    r"|total|parcial|disponivel|disp|bloqueado|bloq|liberar|conta|corrente|cta|c|cc|apl|aplic|aut"
    r"|automaticas?|movimentacao|periodo|mes|invest|facil|\d+))*\W*"
)


def load(text: str, limits: Limits) -> Grid:
    limits.check(rows=text.upper().count("<STMTTRN>"))
    statements = ofx.read(text)
    records: list[Record] = []
    excluded: list[Excluded] = []
    notes = ["Extrato OFX: cada linha é um lançamento, e elas são numeradas em ordem de data."]
    if _YIELD.search(text):
        notes.append("O banco soma ao saldo rendimentos que não lista como lançamentos.")
    earlier: Counter[tuple[str, Entry]] = Counter()
    for statement in sorted(statements, key=lambda each: (each.account, each.end or date.max)):
        entries, said = _signed(_in_order(statement.entries))
        moves = [entry for entry in entries if not _fault(entry)]
        balance, basis = _opening(statement, entries, moves)
        where = f"Conta {statement.account}: " if statement.account else "Extrato: "
        notes += [where + note for note in (*said, *_remarks(statement, moves), basis) if moves]
        repeats = earlier.copy()
        for entry in entries:
            number, fault = len(records) + len(excluded) + 1, _fault(entry)
            if not fault and balance is not None:
                balance += entry.amount or 0
            if not fault and repeats[statement.account, entry]:
                repeats[statement.account, entry] -= 1
                fault = "Repete um lançamento de outro extrato da mesma conta."
            if fault:
                excluded.append(Excluded(number, fault))
            else:
                records.append((number, _cells(statement, entry, balance)))
        earlier |= Counter((statement.account, entry) for entry in moves)
    return of_records(HEADERS, records, LABELS, excluded, notes, optional=("Saldo",))


def _cells(statement: Statement, entry: Entry, balance: Decimal | None) -> list[str]:
    kind = "Débito" if (entry.amount or 0) < 0 else "Crédito"
    values = (entry.day, entry.description, entry.amount, balance, statement.account, kind)
    return [*map(text_of, values), text_of(entry.document)]


def _is_balance(entry: Entry) -> bool:
    return _BALANCE.fullmatch(fold(entry.description)) is not None


def _fault(entry: Entry) -> str:
    """Why an entry is no transaction, or ""."""
    name = f"“{shorten(entry.description, 60)}”"
    if _is_balance(entry):
        return f"{name} informa um saldo, e não é um lançamento."
    if entry.day is None or entry.amount is None:
        return f"O lançamento {name} não tem data ou valor legível."
    return ""


def _in_order(entries: Sequence[Entry]) -> list[Entry]:
    days = [entry.day for entry in entries if entry.day and not _is_balance(entry)]
    is_newest_first = len(set(days)) > 1 and days == sorted(days, reverse=True)
    return sorted(entries[::-1] if is_newest_first else entries, key=lambda e: e.day or date.max)


def _signed(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """The amount's sign rules, unless no debit has one: then the type tells them."""
    moves = [(e.kind, e.amount < 0) for e in entries if not _fault(e) and e.amount]
    debits = [is_negative for kind, is_negative in moves if kind in DEBITS]
    negatives = {kind for kind, is_negative in moves if is_negative}
    if not debits or negatives - {"CREDIT"}:
        odd = moves.count(("DEBIT", False))
        note = f"há débitos com valor positivo ({odd}), e valeu o sinal do valor."
        return entries, [note] if odd else []
    signed = [
        replace(e, amount=abs(e.amount) * (-1 if e.kind in DEBITS else 1))
        if e.amount and not _is_balance(e)
        else e
        for e in entries
    ]
    return signed, ["os débitos vêm sem sinal, e foram lidos como negativos pelo tipo."]


def _remarks(statement: Statement, moves: Sequence[Entry]) -> list[str]:
    remarks = []
    if statement.currency not in {"", "BRL", "BRC", "R$"}:
        remarks.append(f"os valores estão em {statement.currency}, e nada foi convertido.")
    if twins := len(moves) - len(set(moves)):
        remarks.append(
            f"há lançamentos iguais a outro até no identificador ({twins}). Foram mantidos, "
            "pois há bancos que o repetem."
        )
    return remarks


def _opening(
    statement: Statement, entries: Sequence[Entry], moves: Sequence[Entry]
) -> tuple[Decimal | None, str]:
    """The balance before the first transaction, and where it comes from or why there is none."""
    if statement.is_card:
        return None, "é um cartão de crédito, e fica sem saldo."
    if any(_fault(entry) and not _is_balance(entry) for entry in entries):
        return None, "fica sem saldo, pois há lançamentos ilegíveis."
    day, closing = statement.balance_day or date.max, statement.balance or Decimal(0)
    moved = sum((e.amount or 0 for e in moves if e.day and e.day <= day), Decimal(0))
    doubt = _doubt(statement, moves)
    stated = next(
        (e for e in entries if _is_balance(e) and _OPENING.match(fold(e.description))), None
    )
    if stated and stated.amount is not None and (stated.amount or doubt):
        basis = f"o saldo parte do saldo anterior do extrato, {shown(stated.amount)}"
        if statement.balance is not None and stated.amount + moved == closing:
            return stated.amount, f"{basis}, e confere com o saldo final."
        if doubt:
            return stated.amount, f"{basis}."
        return stated.amount, (
            f"{basis}, e chega a {shown(stated.amount + moved)}, mas o banco informa "
            f"{shown(closing)}. Podem faltar lançamentos."
        )
    if doubt:
        return None, f"fica sem saldo, pois {doubt}."
    when = f" em {day:%d/%m/%Y}" if statement.balance_day else ", sem data"
    return closing - moved, (
        f"o saldo de cada linha foi calculado de trás para a frente, a partir do que o banco "
        f"informa ({shown(closing)}{when}). Antes do primeiro lançamento, era de "
        f"{shown(closing - moved)}."
    )


def _doubt(statement: Statement, moves: Sequence[Entry]) -> str:
    """Why the file's closing balance may not be the balance after its transactions, or ""."""
    days = [entry.day for entry in moves if entry.day]
    balance, day = statement.balance, statement.balance_day
    if balance is None or not days:
        return "o arquivo não informa o saldo final"
    if not balance:
        return "o saldo final é zero, e alguns bancos escrevem zero quando não o informam"
    if "." not in str(balance) and all("." in str(entry.amount) for entry in moves):
        return f"o saldo final ({balance}) vem sem vírgula, e pode estar em centavos"
    if day and day < days[0]:
        return f"o saldo informado é de {day:%d/%m/%Y}, antes dos lançamentos"
    day = day or statement.end
    covered = max(statement.end or date.max, days[-1])
    # Some banks give the day of the download as both ends of the period.
    if statement.start and statement.start > days[-1]:
        covered = min(days[-1], date.max - QUIET) + QUIET
    if day and day - covered > timedelta(days=1):
        return f"o saldo informado ({shown(balance)}) é de {day:%d/%m/%Y}, depois do fim do extrato"
    return ""
