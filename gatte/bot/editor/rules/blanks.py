"""Reading a draft that still has blanks, which the definition's own parser stops at."""

import copy
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from gatte.bot.editor.rules import tree
from gatte.bot.editor.rules.tree import Part
from gatte.flows.rules import problems
from gatte.flows.rules.definition import Definition
from gatte.flows.rules.problems import Fault, Problem

# It passes for a text, a name or a number.
_FILLER = "1"
_UNFINISHED = (Fault.REQUIRED, Fault.TOO_LONG, Fault.NOT_A_NUMBER)


class Misshapen(ValueError):
    def __init__(self, found: list[Problem]) -> None:
        super().__init__("not a definition")
        self.problems = found


def filled(document: Any) -> tuple[Any, list[Problem]]:
    """A copy with something in each field that is unfinished, and what was wrong with those."""
    unfinished = [each for each in _faults(document) if each.fault in _UNFINISHED]
    whole = copy.deepcopy(document)
    _put(whole, ((each.place, _FILLER) for each in unfinished))
    return whole, unfinished


def tidied(document: Any) -> Part:
    """As the cards expect it, with its blanks left blank. Raises Misshapen."""
    faults = _faults(document)
    whole, _ = filled(document)
    if wrong := [each for each in faults if each.fault is not Fault.REQUIRED]:
        raise Misshapen(wrong)
    if unfillable := {each.place for each in _faults(whole)}:
        raise Misshapen([each for each in faults if each.place in unfillable] or faults)
    tidy = Definition.model_validate(whole).as_document()
    _put(tidy, ((each.place, "") for each in faults))
    return tidy


def _faults(document: Any) -> list[Problem]:
    try:
        Definition.model_validate(document)
    except ValidationError as error:
        return problems.of_shape(error)
    return []


def _put(document: Part, changes: Iterable[tuple[str, str]]) -> None:
    for place, value in changes:
        owner, _, key = place.rpartition(".")
        with suppress(tree.Gone):
            holder = tree.at(document, owner)
            if isinstance(holder, dict):
                holder[key] = value
            elif isinstance(holder, list) and key.isdecimal():
                holder[int(key)] = value
