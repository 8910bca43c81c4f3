"""Filling in the variables of a canned reply."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

VARIABLES = ("name", "first_name", "protocol", "agent", "company", "hours")

_VARIABLE = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Filled:
    text: str
    # The variables that had no value, as they stand in the text, for the agent to type over.
    gaps: tuple[str, ...]


def fill(template: str, values: Mapping[str, str]) -> Filled:
    """One pass, so that braces in a value are never filled in."""
    gaps = (found[0] for found in _VARIABLE.finditer(template) if not values.get(found[1]))
    text = _VARIABLE.sub(lambda found: values.get(found[1]) or found[0], template)
    return Filled(text, tuple(dict.fromkeys(gaps)))


def unfilled(text: str, values: Collection[str]) -> list[str]:
    """The variables still in a text. Braces that came in a value, such as a name, are text."""
    left = (f"{{{name}}}" for name in VARIABLES)
    return [each for each in left if each in text and not any(each in value for value in values)]


def unknown(template: str) -> list[str]:
    return sorted(set(_VARIABLE.findall(template)) - set(VARIABLES))
