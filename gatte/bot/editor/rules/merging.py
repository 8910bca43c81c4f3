"""Bringing into a draft what someone else published since it began."""

from collections.abc import Collection

from gatte.bot.editor.rules.tree import MENU, Part


def parts(document: Part) -> dict[str, object]:
    """The menu and each flow, by place. Each is merged whole."""
    flows = {f"flows.{name}": flow for name, flow in document["flows"].items()}
    return {MENU: document[MENU], **flows}


def changed(old: Part, new: Part) -> list[str]:
    before, after = parts(old), parts(new)
    return [place for place in after | before if before.get(place) != after.get(place)]


def clashes(base: Part, mine: Part, theirs: Part) -> list[str]:
    """The parts that both changed, each in their own way."""
    both = {*changed(base, mine)} & {*changed(base, theirs)}
    return [place for place in changed(mine, theirs) if place in both]


def merge(base: Part, mine: Part, theirs: Part, yielded: Collection[str]) -> Part:
    """Theirs with my changes, except to the parts that I have yielded."""
    own = parts(mine)
    kept = {place: own.get(place) for place in changed(base, mine) if place not in yielded}
    merged = parts(theirs) | kept
    menu = merged.pop(MENU)
    flows = {place.removeprefix("flows."): flow for place, flow in merged.items()}
    return {MENU: menu, "flows": {name: flow for name, flow in flows.items() if flow is not None}}
