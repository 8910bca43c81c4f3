"""What the editor's buttons do to a draft. Each returns the place to look at next."""

import copy

from gatte.bot.editor.rules import naming, tree
from gatte.bot.editor.rules.tree import MENU, Part
from gatte.flows.rules.definition import DEEDS, Action

_BLANK: dict[str, Part] = {
    "say": {"say": ""},
    "ask": {"ask": "", "text": ""},
    "if": {"if": {"value": ""}},
    "call": {"call": ""},
    **{deed: {"do": deed} for deed in DEEDS},
    "label": {"do": "label", "label": ""},
    **{deed: {"do": deed, "flow": ""} for deed in ("offer", "start")},
}
_NAMED = {"ask": ("ask", naming.ANSWER), "call": ("save", naming.REPLY)}


def add(document: Part, place: str, kind: str) -> str:
    """A blank step of that kind, or a blank option. Raises Gone."""
    if tree.sort_of(place) == "option":
        tree.insert(document, place, {"label": ""})
        return place
    if kind not in _BLANK:
        raise tree.Gone
    step = copy.deepcopy(_BLANK[kind])
    if kind in _NAMED:
        key, usual = _NAMED[kind]
        step[key] = naming.for_value(document, tree.flow_of(place), "", usual)
    tree.insert(document, place, step)
    return place


def add_flow(document: Part, flow: Part, *, name: str = "", is_in_menu: bool = False) -> str:
    if not name or name in document["flows"]:
        name = naming.for_flow(document, flow["title"])
    document["flows"][name] = flow
    if is_in_menu:
        menu = document[MENU]
        # The way to a person stays last.
        at = len(menu) - bool(menu and menu[-1].get("action") == Action.PERSON)
        menu.insert(at, {"label": flow["title"], "flow": name})
    return f"flows.{name}"


def copy_flow(document: Part, place: str, title: str) -> str:
    """Without the examples, which would start both."""
    twin = copy.deepcopy(tree.at(document, place))
    return add_flow(document, {**twin, "title": title, "examples": []})


def copy_step(document: Part, place: str) -> str:
    """Its answers and replies get names of their own, which its own branches follow."""
    twin, flow = copy.deepcopy(tree.at(document, place)), tree.flow_of(place)
    parent, _, index = place.rpartition(".")
    below = f"{parent}.{int(index) + 1}"
    tree.insert(document, below, twin)
    alone = {"flows": {flow: {"steps": [twin]}}}
    for old in dict.fromkeys(naming.defined(alone, flow)):
        new = naming.for_value(document, flow, old, naming.ANSWER)
        naming.rename(alone, flow, old, new)
        for _, step in tree.steps_of(alone, flow):
            step.update({key: new for key in ("ask", "save") if step.get(key) == old})
    return below


def remove(document: Part, place: str) -> str:
    tree.at(document, place)
    if tree.sort_of(place) == "flow":
        del document["flows"][tree.flow_of(place)]
        return ""
    tree.remove(document, place)
    parent, _, index = place.rpartition(".")
    if left := len(tree.at(document, parent)):
        return f"{parent}.{min(int(index), left - 1)}"
    return parent.rpartition(".")[0]


def switch(document: Part, place: str) -> str:
    """Turn a flow off, or on again."""
    if tree.sort_of(place) != "flow":
        raise tree.Gone
    flow = tree.at(document, place)
    if flow.pop("enabled", True):
        flow["enabled"] = False
    return place
