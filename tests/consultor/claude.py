"""Claude's side of a turn, for the stand-in to say."""

from typing import get_origin

from consultor.rules.queries import filling

PART = ("text", "act", "served_by")
ITEM = dict.fromkeys(("subject", "amount", "name", "owner", "due", "about"), "")
CARD = dict.fromkeys(("description", "owner", "due"), "")


def item(kind, quote, **parts):
    return {**ITEM, "kind": kind, "quote": quote, **parts}


def plan(message="", actions=(), *, items=(), parts=(), changes=(), company=""):
    """Each action is written as a program would post it, and each part holds the start of PART."""
    return {
        "parts": [dict(zip(PART, (*part, ""), strict=False)) for part in parts],
        "company": company,
        "items": list(items),
        "changes": list(changes),
        "actions": [_action(**each) for each in actions],
        "message": message,
    }


def filled(dataset, of="Valor", **parts):
    total = {"how": "sum", "of": of, "filters": []}
    measure = {"label": "", "total": total, "per": [], "per_period": "", "is_percent": False}
    blank = {
        name: {int: 0, bool: False, list: []}.get(get_origin(f.annotation) or f.annotation, "")
        for name, f in filling.Filled.model_fields.items()
    }
    return {**blank, "dataset": dataset, "measures": [measure], **parts}


def reading(*query, ask_back="", remarks=()):
    return {"query": list(query), "ask_back": ask_back, "remarks": list(remarks)}


def _action(type, cards=(), **fields):
    listed = {name: v if isinstance(v, list) else [v] for name, v in fields.items()}
    return {
        "type": type,
        "fields": [{"name": n, "value": v} for n, values in listed.items() for v in values],
        "cards": [{**CARD, **card} for card in cards],
    }
