"""What a person sees before confirming an import."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from balcao.core.tables.values import Excluded
from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.rules.customer_lists import planning
from gatte.contacts.rules.customer_lists.details import Details
from gatte.contacts.rules.customer_lists.listing import Listing
from gatte.contacts.rules.customer_lists.planning import Fate

SHOWN_OF_EACH_FATE = 50
SHOWN_ROWS = 1_000


def of(
    listing: Listing, stored: Mapping[str, Details], notes: Sequence[str], *, may_change: bool
) -> dict[str, Any]:
    """As JSON, for the page. Its counts are whole, and its lists are cut short."""
    counts: Counter[str] = Counter()
    errors, lines = list(listing.errors), []
    for entry in listing.entries.values():
        before = stored.get(entry.document)
        step = planning.step(before, entry.details, may_change=may_change)
        counts[step.fate] += 1
        if step.fate is Fate.REFUSED:
            errors += [Excluded(row, step.reason) for row in entry.rows]
        elif counts[step.fate] <= SHOWN_OF_EACH_FATE:
            lines.append(
                {
                    "row": entry.rows[0],
                    "fate": step.fate,
                    "name": entry.details.name or (before and before.name),
                    "document": taxpayer_ids.display(entry.document),
                    "changes": planning.described(before, step.changes),
                }
            )
    return {
        "counts": dict(counts),
        "lines": lines,
        "errors": _cut(errors),
        "remarks": _cut(listing.remarks),
        "notes": list(notes),
    }


def _cut(rows: Sequence[Excluded]) -> dict[str, Any]:
    first = sorted(rows, key=lambda each: each.row)[:SHOWN_ROWS]
    return {"count": len(rows), "rows": [[each.row, each.reason] for each in first]}
