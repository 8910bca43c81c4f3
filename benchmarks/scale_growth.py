"""The same requests against a history and one ten times as long."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from urllib.parse import quote

from benchmarks.scale_history import Installation

LIMIT = 2
WARM_UPS = 1
LISTS = (
    "gatte/conversation",
    "gatte/contact",
    "gatte/ticket",
    "gatte/escalation",
    "gatte/lead",
    "core/turn",
    "core/transitionlog",
)
_WORK = """
    SELECT coalesce(sum(shared_blks_hit + shared_blks_read), 0), coalesce(sum(total_exec_time), 0)
    FROM pg_stat_statements JOIN pg_database ON oid = dbid WHERE datname = current_database()
"""
# The same customer in both histories, as rows depend only on their age.
_SOUGHT = """
    SELECT address, contact.name, protocol
    FROM gatte_ticket ticket JOIN gatte_contact contact ON contact.id = contact_id
    ORDER BY ticket.created_at DESC OFFSET 100 LIMIT 1
"""

Request = Callable[[Installation], object]


def compare(small: Installation, large: Installation, repeats: int) -> dict[str, float]:
    """Print a table, and return each request's ratio of median times."""
    print("| Request | Median (ms) | Ratio | In PostgreSQL (ms) | Pages read |")
    print("|---|---|---|---|---|")
    ratios = {}
    for name, request in _requests(*small.row(_SOUGHT)):
        _alternate(request, (small, large), WARM_UPS)
        small.row("SELECT pg_stat_statements_reset()")
        short, long = _alternate(request, (small, large), repeats)
        pages, inside = (
            " → ".join(f"{total / repeats:,.0f}" for total in totals)
            for totals in zip(small.row(_WORK), large.row(_WORK), strict=True)
        )
        ratios[name] = long / short
        verdict = f"{ratios[name]:.2f}" + (f", over {LIMIT}" if ratios[name] > LIMIT else "")
        medians = f"{1000 * short:.0f} → {1000 * long:.0f}"
        print(f"| {name} | {medians} | {verdict} | {inside} | {pages} |", flush=True)
    return ratios


def _requests(phone: str, name: str, protocol: str) -> Iterator[tuple[str, Request]]:
    contacts = count()
    yield "A turn", lambda side: side.product.say(f"newcomer-{next(contacts)}", "oi")
    yield "Inbox", partial(_open, "/console/gatte/inbox/", "")
    yield "Home", partial(_open, "/admin/", "")
    yield "Reports, 30 days", partial(_open, "/console/gatte/reports/", "")
    for records in LISTS:
        yield f"List of {records}", partial(_open, f"/admin/{records}/", "")
    for kind, term in (("phone", phone), ("name", name), ("protocol", protocol)):
        query = f"q={quote(term)}"
        yield (
            f"Inbox, by {kind}",
            partial(_open, f"/console/gatte/inbox/?kind=tickets&{query}", protocol),
        )
        yield f"Tickets, by {kind}", partial(_open, f"/admin/gatte/ticket/?{query}", protocol)
        if kind != "protocol":
            for model in ("contact", "conversation"):
                path = f"/admin/gatte/{model}/?{query}"
                yield f"{model.title()}s, by {kind}", partial(_open, path, name)


def _open(path: str, expected: str, side: Installation) -> None:
    # A search box repeats its term, which is no proof that anything was found.
    if expected not in side.page(path).replace(f'value="{expected}"', ""):
        raise RuntimeError(f"{path} does not show {expected}")


def _alternate(request: Request, sides: Sequence[Installation], repeats: int) -> list[float]:
    """Each side's median seconds. Taking turns spreads other load on the machine over both."""
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(repeats):
        for side, taken in zip(sides, times, strict=True):
            began = time.monotonic()
            request(side)
            taken.append(time.monotonic() - began)
    return [statistics.median(taken) for taken in times]
