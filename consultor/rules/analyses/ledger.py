"""One period's accounts, reduced to those that can be added without counting anything twice."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate

from balcao.core.text.normalising import fold
from consultor.rules.analyses import accounts
from consultor.rules.analyses.accounts import Line
from consultor.rules.analyses.wording import money

_LEADING_CODE = re.compile(r"\d+(\.\d+)*(?=\.?[\s-]+[^\W\d])")
# Under a classified parent, an account keeps its own line only in these cases.
_BREAKS_AWAY = {
    Line.REVENUE: {Line.DEDUCTIONS, Line.OTHER_INCOME, Line.FINANCIAL_INCOME, Line.EXCLUDED},
    Line.EXPENSES: {
        *(Line.COST, Line.OTHER_INCOME, Line.INCOME_TAX, Line.EXCLUDED),
        *(Line.FINANCIAL_INCOME, Line.FINANCIAL_EXPENSES, Line.FINANCIAL_RESULT),
    },
    Line.COST: {Line.FINANCIAL_EXPENSES},
    Line.FINANCIAL_RESULT: {Line.FINANCIAL_INCOME, Line.FINANCIAL_EXPENSES},
}
_MIXED_GROUP = re.compile(r"custos? e despesas|despesas e custos|contas de resultado")


@dataclass(eq=False)
class Entry:
    code: str
    account: str
    amount: Decimal
    rows: list[int]
    line: Line = Line.UNMAPPED
    children: list["Entry"] = field(default_factory=list)


def is_filing(entries: Sequence[Entry]) -> bool:
    """The CVM's standard statement, whose signs and top-level accounts are authoritative."""
    return any(
        e.code == "3.03" and accounts.plain(e.account).startswith("resultado bruto")
        for e in entries
    )


def reduce(
    entries: Sequence[Entry], chosen: Mapping[str, Line], assume: Callable[[str], None]
) -> list[Entry]:
    """Each branch of the chart of accounts gives either a parent or its children."""
    filing = is_filing(entries)
    roots = _by_code(entries)
    if len(roots) == len(entries):
        roots = _by_position(entries)
    for root in roots:
        _classify(root, Line.UNMAPPED, chosen, filing)
    kept = [entry for root in roots for entry in _addends(root, filing, assume)]
    if not any(entry.line is Line.REVENUE for entry in kept):
        # A statement that starts at net revenue has no other line of revenue.
        for entry in kept:
            if accounts.stated_figure(entry.account) == "net_revenue":
                entry.line = Line.REVENUE
    return kept


def _path(entry: Entry) -> tuple[str, ...]:
    leading = _LEADING_CODE.match(entry.account)
    code = entry.code or (leading[0] if leading else "")
    parts = [part.lstrip("0") for part in re.findall(r"[^.\s/-]+", code)]
    # Some charts pad a parent's code, as in 3.1.00.000.
    while parts and not parts[-1]:
        parts.pop()
    return tuple(parts)


def _by_code(entries: Sequence[Entry]) -> list[Entry]:
    paths = {entry: _path(entry) for entry in entries}
    is_dotted = any(len(path) > 1 for path in paths.values())
    if not is_dotted:
        paths = {entry: tuple("".join(path).rstrip("0")) for entry, path in paths.items()}
    holders = {path: entry for entry, path in reversed(paths.items()) if path}
    roots: list[Entry] = []
    for entry, path in paths.items():
        above = (path[:length] for length in range(len(path) - 1, 0, -1))
        parent = next((holders[prefix] for prefix in above if prefix in holders), None)
        (parent.children if parent else roots).append(entry)
    # Codes such as 1 and 12 may be a plain numbering: only sums that agree prove a hierarchy.
    if not is_dotted and not all(_adds_up(e) for e in entries if e.children and e.amount):
        for entry in entries:
            entry.children = []
        return list(entries)
    return roots


def _adds_up(parent: Entry) -> bool:
    amounts = [(child.amount, accounts.classify(child.account)) for child in parent.children]
    signed = sum(amount for amount, _ in amounts)
    netted = sum(-amount if line in accounts.OUTGOINGS else amount for amount, line in amounts)
    return abs(parent.amount) in {abs(signed), abs(netted)}


def _by_position(entries: Sequence[Entry]) -> list[Entry]:
    """With no codes, a group's name over accounts that add up to it is their parent."""
    roots: list[Entry] = []
    for entry in reversed(entries):
        if entry.amount and accounts.is_heading(entry.account):
            sums = enumerate(accumulate(below.amount for below in roots), 1)
            size = next((size for size, total in sums if abs(total) == abs(entry.amount)), 0)
            if size and _belong(entry, roots[:size]):
                entry.children, roots = roots[:size], roots[size:]
        roots.insert(0, entry)
    return roots


def _belong(parent: Entry, children: Sequence[Entry]) -> bool:
    """Guards against coincidence, such as costs and expenses that add up to the revenue."""
    line = accounts.classify(parent.account)
    lines = {accounts.classify(child.account) for child in children} - {Line.UNMAPPED}
    if len(children) == 1:
        return lines <= {line} and not accounts.is_heading(children[0].account)
    if line in accounts.OUTGOINGS:
        return lines <= accounts.OUTGOINGS
    return lines <= {line, *_BREAKS_AWAY.get(line, ())}


def _classify(entry: Entry, inherited: Line, chosen: Mapping[str, Line], filing: bool) -> None:
    own = accounts.classify(entry.account)
    if entry.children and _MIXED_GROUP.search(accounts.plain(entry.account)):
        own = Line.UNMAPPED
    if filing:
        keeps_own = inherited is Line.UNMAPPED or (inherited, own) == (
            Line.REVENUE,
            Line.DEDUCTIONS,
        )
    else:
        is_open = inherited in {Line.UNMAPPED, Line.SUBTOTAL}
        keeps_own = is_open or own in {Line.SUBTOTAL, *_BREAKS_AWAY.get(inherited, ())}
    picked = chosen.get(fold(entry.code)) or chosen.get(fold(entry.account))
    entry.line = picked or (own if keeps_own else inherited)
    for child in entry.children:
        # The user's choice for a parent binds its children as firmly as a filing does.
        _classify(child, entry.line, chosen, filing or picked is not None)


def _addends(entry: Entry, filing: bool, assume: Callable[[str], None]) -> list[Entry]:
    if not entry.children:
        return [entry]
    assume("Uma conta totalizadora nunca é somada às suas subcontas.")
    below = [addend for child in entry.children for addend in _addends(child, filing, assume)]
    if not entry.amount and not filing:
        return below
    total = sum((addend.amount for addend in below), Decimal(0))
    is_uniform = all(addend.line is entry.line for addend in below)
    if (is_uniform and entry.line is not Line.UNMAPPED) or (filing and total != entry.amount):
        is_counted = entry.line not in {Line.SUBTOTAL, Line.EXCLUDED}
        if is_counted and total and not _adds_up(entry):
            assume(
                f"“{entry.account}” informa {money(entry.amount)}, mas suas subcontas somam "
                f"{money(total)}. Vale a conta totalizadora."
            )
        return [entry]
    if not _adds_up(entry) and all(child.amount for child in entry.children):
        assume(
            f"“{entry.account}” informa {money(entry.amount)}, o que não confere com suas "
            "subcontas. Valem as subcontas, que são de linhas diferentes da DRE."
        )
    return [*below, entry] if entry.line is Line.SUBTOTAL else below
