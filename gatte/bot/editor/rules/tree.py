"""A draft's parts, found and moved by place, such as `flows.boleto.steps.2.then.0`.

A draft is the definition as plain JSON, since it may be too incomplete to parse.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any

Part = dict[str, Any]

BRANCHES = ("then", "else")
KINDS = ("ask", "say", "if", "call")
MENU = "menu"

_STEPS = r"flows\.[\w-]+\.steps(?:\.\d{1,4}\.(?:then|else))*"
_SHAPES = {
    "option": re.compile(r"menu\.\d{1,4}"),
    "flow": re.compile(r"flows\.[\w-]+"),
    "step": re.compile(rf"{_STEPS}\.\d{{1,4}}"),
}


class Gone(Exception):
    """The draft has no such place."""


def digest(document: Part) -> str:
    return hashlib.blake2s(json.dumps(document, sort_keys=True).encode(), digest_size=8).hexdigest()


def sort_of(place: str) -> str:
    """Whether it names a menu's "option", a "flow" or a "step". Raises Gone."""
    for sort, shape in _SHAPES.items():
        if shape.fullmatch(place):
            return sort
    raise Gone


def flow_of(place: str) -> str:
    return place.split(".")[1] if place.startswith("flows.") else ""


def kind_of(step: Part) -> str:
    """One of KINDS, or what a `do` step does."""
    return str(step.get("do") or next((kind for kind in KINDS if kind in step), ""))


def at(document: Part, place: str) -> Any:
    """Raises Gone."""
    found: Any = document
    try:
        for name in place.split("."):
            found = found[int(name) if isinstance(found, list) else name]
    except (LookupError, TypeError, ValueError):
        raise Gone from None
    return found


def walk(steps: list[Part], place: str) -> Iterator[tuple[str, Part]]:
    """Each step with its place, a branch's own steps straight after it."""
    for index, step in enumerate(steps):
        yield f"{place}.{index}", step
        for branch in BRANCHES:
            yield from walk(step.get(branch) or [], f"{place}.{index}.{branch}")


def steps_of(document: Part, flow: str) -> list[tuple[str, Part]]:
    return list(walk(document["flows"].get(flow, {}).get("steps", []), f"flows.{flow}.steps"))


def before(document: Part, place: str) -> list[Part]:
    """The steps that a conversation may have passed on its way to a place."""
    sides = {place[: found.end()] for found in re.finditer(r"\.(?:then|else)\b", place)}
    avoided = tuple(
        f"{side.rpartition('.')[0]}.{branch}."
        for side in sides
        for branch in BRANCHES
        if not side.endswith(branch)
    )
    passed = []
    for each, step in steps_of(document, flow_of(place)):
        if each == place:
            break
        if not each.startswith(avoided):
            passed.append(step)
    return passed


def insert(document: Part, place: str, part: Part) -> None:
    siblings, index = _gap(document, place)
    siblings.insert(index, part)


def remove(document: Part, place: str) -> None:
    at(document, place)
    siblings, index = _gap(document, place)
    del siblings[index]


def move(document: Part, place: str, gap: str) -> str:
    """Put a step or an option just before whatever is at `gap`. Returns its new place."""
    part = at(document, place)
    if gap.startswith(f"{place}.") or flow_of(gap) != flow_of(place):
        raise Gone
    (source, taken), (target, put) = _gap(document, place), _gap(document, gap)
    del source[taken]
    target.insert(put - (source is target and taken < put), part)
    listed = steps_of(document, flow_of(place)) or walk(document[MENU], MENU)
    return next(each for each, found in listed if found is part)


def gap_beside(document: Part, place: str, *, is_up: bool) -> str:
    """Where one move up or down leads: past a neighbour, or out of a branch. Empty at an end."""
    siblings, index = _gap(document, place)
    parent = place.rpartition(".")[0]
    if index > 0 if is_up else index < len(siblings) - 1:
        return f"{parent}.{index - 1 if is_up else index + 2}"
    if not parent.endswith(BRANCHES):
        return ""
    outer, position, _ = parent.rsplit(".", 2)
    return f"{outer}.{int(position) + (not is_up)}"


def _gap(document: Part, place: str) -> tuple[list[Part], int]:
    if sort_of(place) == "flow":
        raise Gone
    parent, _, index = place.rpartition(".")
    owner, _, name = parent.rpartition(".")
    holder = at(document, owner) if owner else document
    if name in BRANCHES and "if" not in holder:
        raise Gone
    siblings = holder[name] = holder.get(name) or []
    if int(index) > len(siblings):
        raise Gone
    return siblings, int(index)
