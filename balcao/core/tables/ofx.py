"""An OFX file's statements, read by ofxparse once the banks' departures from the format are mended.

Left alone, ofxparse trusts the header's charset, moves a date to UTC, and drops a transaction that
has any empty field.
"""

import html
import re
import warnings
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO
from itertools import count
from typing import Any

from ofxparse import AccountType, OfxParser

from balcao.core.tables.values import Unreadable

DAMAGED = "O extrato OFX está danificado ou incompleto. Baixe-o de novo no banco."

_HEADER = b"ENCODING:UTF-8\n\n"
_CDATA = re.compile(r"<!\[CDATA\[([^\]]*+(?:\](?!\]>)[^\]]*+)*+)\]\]>")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9._]*+)\s*+/?>")
_GROUPS = frozenset({"OFX", "STMTRS", "CCSTMTRS", "LEDGERBAL", "AVAILBAL"})
_DATES = frozenset({"DTPOSTED", "DTSTART", "DTEND", "DTASOF"})
_AMOUNTS = frozenset({"TRNAMT", "BALAMT"})
_TEXTS = frozenset(
    {"CURDEF", "BANKID", "BRANCHID", "ACCTID", "TRNTYPE", "CHECKNUM", "NAME", "MEMO"}
)
_INVESTMENTS = re.compile("(?i)<INVSTMTRS>")
_DAY_FIRST = re.compile(r"(\d\d)/(\d\d)/(\d{4})")
_AMOUNT = re.compile(r"[-+]?[\d.,]{0,20}\d[.,]?")


@dataclass(frozen=True)
class Entry:
    """A day or an amount that could not be read is None."""

    day: date | None
    description: str
    amount: Decimal | None
    kind: str = ""
    document: str = ""
    identifier: str = ""


@dataclass(frozen=True)
class Statement:
    account: str
    is_card: bool
    currency: str
    entries: list[Entry]
    start: date | None
    end: date | None
    balance: Decimal | None
    balance_day: date | None


def read(text: str) -> list[Statement]:
    if not re.search(r"(?i)</(OFX|(CC)?STMTRS)>[^<]*+(</[^<]*+)*+$", text[-2000:]):
        raise Unreadable(DAMAGED)
    mended, identifiers = _mended(text)
    if "STMTRS>" not in mended and not _INVESTMENTS.search(text):
        mended = f"<OFX><STMTRS>{mended}</STMTRS></OFX>"
    try:
        with warnings.catch_warnings(action="ignore"):
            accounts = OfxParser.parse(BytesIO(_HEADER + mended.encode()), fail_fast=False).accounts
    except MemoryError:
        raise
    except Exception as error:
        raise Unreadable(DAMAGED) from error
    statements = [_statement(account, identifiers) for account in accounts]
    if not identifiers:
        raise Unreadable("O extrato OFX não tem lançamentos de conta nem de cartão.")
    if sum(len(statement.entries) for statement in statements) != len(identifiers):
        if _INVESTMENTS.search(text):
            raise Unreadable("O OFX é de investimentos. Envie o extrato da conta ou do cartão.")
        raise Unreadable(DAMAGED)
    return statements


def _mended(text: str) -> tuple[str, list[str]]:
    """The fields that we use, each closed and none empty, and each transaction's own FITID.

    In their place goes the transaction's position, as banks repeat a FITID or leave it out.
    """
    pieces = _TAG.split(_CDATA.sub(lambda found: html.escape(found[1]), text))
    parts: list[str] = []
    identifiers: list[str] = []
    positions, is_open = count(), False
    for slash, name, content in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        tag, content = name.upper().replace("REFNUM", "CHECKNUM"), content.strip()
        if is_open and tag in {*_GROUPS, "STMTTRN", "BANKTRANLIST"}:
            parts.append("</STMTTRN>")
            is_open = False
        if tag in _GROUPS:
            parts.append(f"<{slash}{tag}>")
        elif slash:
            continue
        elif tag == "STMTTRN":
            parts.append(f"<STMTTRN><FITID>{next(positions)}</FITID>")
            identifiers.append("")
            is_open = True
        elif tag == "FITID" and is_open:
            identifiers[-1] = content
        elif value := _value(tag, content):
            parts.append(f"<{tag}>{value}</{tag}>")
    return "".join(parts), identifiers


def _value(tag: str, content: str) -> str:
    if tag in _DATES:
        # The day as the bank wrote it: the hour is a filler, and the zone is often wrong.
        return _DAY_FIRST.sub(r"\3\2\1", content).replace("-", "")[:8]
    if tag in _AMOUNTS:
        amount = re.sub(r"R\$|\s", "", content).replace("−", "-")
        return amount if _AMOUNT.fullmatch(amount) else ""
    if tag in _TEXTS:
        # Only a whole entity is one: "A&P" and "C&COPY" are names.
        plain = re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), content)
        return html.escape(" ".join(plain.split()))
    return ""


def _statement(account: Any, identifiers: list[str]) -> Statement:
    statement = account.statement
    entries = {
        int(each.id): Entry(
            _day(each.date),
            _description(each.payee, each.memo),
            each.amount,
            each.type.upper(),
            each.checknum,
            identifiers[int(each.id)],
        )
        for each in statement.transactions
    }
    for discarded in statement.discarded_entries:
        fields = {tag.name: tag.get_text() for tag in discarded["content"].find_all()}
        description = _description(fields.get("name", ""), fields.get("memo", ""))
        entries[int(fields["fitid"])] = Entry(None, description, None)
    parts = (account.routing_number, account.branch_id, account.account_id)
    return Statement(
        account=" / ".join(filter(None, parts)),
        is_card=account.type == AccountType.CreditCard,
        currency=(account.curdef or "").upper(),
        entries=[entries[position] for position in sorted(entries)],
        start=_day(statement.start_date),
        end=_day(statement.end_date),
        balance=getattr(statement, "balance", None),
        balance_day=_day(getattr(statement, "balance_date", None)),
    )


def _description(name: str, memo: str) -> str:
    if name.casefold() in memo.casefold():
        return memo
    return name if memo.casefold() in name.casefold() else f"{name} - {memo}"


def _day(moment: object) -> date | None:
    """Banks write year 0, 2 or 1902 for no date."""
    return moment.date() if isinstance(moment, datetime) and moment.year >= 1970 else None
