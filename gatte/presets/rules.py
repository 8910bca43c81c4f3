"""What each kind of firm starts with, and how it joins what a firm has already made."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from gatte.flows.rules import stock
from gatte.flows.rules.definition import Action, Definition, OfferFlow, StartFlow
from gatte.flows.rules.program import Flow

RESELLER, BLANK = "reseller", "blank"


@dataclass(frozen=True)
class Preset:
    definition: Definition
    articles: Sequence[Mapping[str, Any]]
    # By shortcut.
    canned: Mapping[str, str]
    # Rewordings of the bot's texts, by key.
    texts: Mapping[str, str]
    calendars: Sequence[str] = ()


@cache
def preset(kind: str) -> Preset:
    canned = _read("canned_replies")
    if kind == RESELLER:
        return Preset(stock.DEFINITION, _read("articles")["article"], canned, {})
    blank, own = _read(f"kinds/{BLANK}"), _read(f"kinds/{kind}")
    return Preset(
        Definition.model_validate(own["bot"]),
        own["article"],
        canned | blank["canned"] | own["canned"],
        blank["texts"] | own.get("texts", {}),
        own.get("calendars", ()),
    )


def merged(current: Definition, old: Definition, new: Definition) -> Definition:
    """The new kind's bot, with every flow and menu option that the firm wrote or changed."""
    options = [each for each in current.menu if each.model_dump() not in old.model_dump()["menu"]]
    kept = {
        name
        for name, flow in current.flows.items()
        if name not in old.flows or flow.model_dump() != old.flows[name].model_dump()
    }
    kept |= {each.flow for each in options if each.flow}
    while needed := {each for name in kept for each in _led_to(name, current)} - kept:
        kept |= needed
    flows = new.flows | {name: flow for name, flow in current.flows.items() if name in kept}
    own = [each for each in current.menu if each in options or each.flow in kept]
    labels, targets = {each.label for each in own}, {each.flow or each.action for each in own}
    given = [
        each
        for each in new.menu
        if each.label not in labels
        and (each.flow or each.action) not in targets
        and (each.flow is None or flows[each.flow].enabled)
    ]
    menu = sorted([*given, *own], key=lambda each: each.action is Action.PERSON)
    return new.model_copy(update={"menu": tuple(menu), "flows": flows})


def _led_to(name: str, definition: Definition) -> Iterator[str]:
    for node in Flow(name, definition.flows[name]).nodes:
        if isinstance(node.step, OfferFlow | StartFlow) and node.step.flow in definition.flows:
            yield node.step.flow


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("gatte").joinpath(f"starter/{name}.toml").read_text("utf-8"))
