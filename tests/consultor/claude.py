"""Claude's side of a turn, for the stand-in to say."""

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


def _action(type, cards=(), **fields):
    listed = {name: v if isinstance(v, list) else [v] for name, v in fields.items()}
    return {
        "type": type,
        "fields": [{"name": n, "value": v} for n, values in listed.items() for v in values],
        "cards": [{**CARD, **card} for card in cards],
    }
