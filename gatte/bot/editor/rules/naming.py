"""Making identifiers of what a supervisor types, and following one when it changes."""

from collections.abc import Collection
from typing import Any

from balcao.core.text.normalising import fold
from gatte.bot.editor.rules import tree
from gatte.bot.editor.rules.tree import Part
from gatte.contacts.rules import custom_values
from gatte.flows.rules import checking, values
from gatte.flows.rules.definition import BUILT_IN

LONGEST, LONGEST_TITLE = 30, 60
# Customers never see these, but staff do, in placeholders and exports.
ANSWER, REPLY, FLOW = "resposta", "consulta", "fluxo"

_GIVEN = (checking.FIRM, *checking.CONTACT, *(n for g in checking.GIVEN_BY.values() for n in g))
_RESERVED = {name.partition(".")[0] for name in _GIVEN}


def for_flow(document: Part, title: str) -> str:
    return _identifier(title, FLOW, {*document["flows"], *BUILT_IN, *checking.RESERVED_FLOWS})


def for_value(document: Part, flow: str, typed: str, usual: str, own: str = "") -> str:
    """A name that no other answer or reply of the flow has."""
    return _identifier(typed, usual, {*defined(document, flow), *_RESERVED} - {own})


def defined(document: Part, flow: str) -> list[str]:
    names = (step.get("ask") or step.get("save") for _, step in tree.steps_of(document, flow))
    return [name for name in names if name]


def used(document: Part, flow: str) -> list[str]:
    """The values that a flow's texts and conditions name."""
    steps = [step for _, step in tree.steps_of(document, flow)]
    tested = [step["if"]["value"] for step in steps if "if" in step]
    return list(dict.fromkeys([*tested, *values.named(document["flows"][flow]["steps"])]))


def rename(document: Part, flow: str, old: str, new: str) -> None:
    """In the flow's placeholders and conditions."""

    def path(named: str) -> str:
        first, dot, rest = named.partition(".")
        return new + dot + rest if first == old else named

    def within(part: Any) -> Any:
        if isinstance(part, dict):
            return {name: within(each) for name, each in part.items()}
        if isinstance(part, list):
            return [within(each) for each in part]
        if isinstance(part, str):
            return values.PLACEHOLDER.sub(lambda found: f"{{{path(found[1])}}}", part)
        return part

    for _, step in tree.steps_of(document, flow):
        step.update({key: within(each) for key, each in step.items() if key not in tree.BRANCHES})
        if "if" in step:
            step["if"]["value"] = path(step["if"]["value"])


def _identifier(typed: str, usual: str, taken: Collection[str]) -> str:
    return custom_values.key_for(fold(typed).replace("-", "")[:LONGEST] or usual, taken)
