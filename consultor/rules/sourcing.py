"""What an action would compute from: a dataset, or the client's own numbers."""

import re

from consultor.rules import mappings
from consultor.rules.actions import Analyze
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.analyses.spec import Method, Request
from consultor.rules.brief import Brief, Sheet
from consultor.rules.listening import quantities


def method_of(action: Analyze, brief: Brief) -> Method | None:
    playbook = brief.playbook(action.method)
    return METHODS.get(action.method) or METHODS.get(playbook.method if playbook else "")


def resolve(
    action: Analyze, brief: Brief, chosen: Sheet | None = None, text: str = ""
) -> tuple[Request, Sheet | None] | None:
    """None when there is nothing to compute from. `text` is the message being answered."""
    method = method_of(action, brief)
    if method is None:
        return None
    # An action's `params` can hold its other fields too.
    given = {n: v for n, v in action.params.items() if n in {p.name for p in method.params}}
    params = quantities.changes(method, action.question) | given
    moves = any(name.endswith("_change") or name == "scenarios" for name in params)
    if method.name == mappings.SCENARIOS and not moves:
        return None

    said = quantities.stated(method, f"{text}\n{action.question}", brief) | params
    # What a ranking is "por" may be the very column that no header suggested.
    is_told_by = method.ranks and re.search(r"\bpor\b", action.scope)
    latest = next(reversed(brief.sheets), None) if action.columns or is_told_by else None
    sheet = chosen or brief.sheet_for(method.name) or latest
    if not chosen and not action.columns and not method.needs_table:
        is_told = quantities.suffice(method, given)
        if is_told or (not sheet and (quantities.suffice(method, said) or (given and not moves))):
            return Request(method.name, params=said), None
    if sheet is None:
        return None
    asked = Request(method.name, action.columns, params, action.filters)
    return mappings.complete(asked, sheet.mapping(method.name), afresh=bool(action.scope)), sheet
