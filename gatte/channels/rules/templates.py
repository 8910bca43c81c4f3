"""Messages that the provider has approved beforehand, and filling in their variables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict

from gatte.channels.rules.values import Kind

_KEY = "template"
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")


class Place(StrEnum):
    HEADER = "header"
    BODY = "body"
    # The end of a button's address.
    LINK = "link"
    # What a button copies.
    CODE = "code"


# In characters, once filled in.
LIMITS = {Place.HEADER: 60, Place.BODY: 1024}


class Variable(BaseModel):
    model_config = ConfigDict(frozen=True)

    place: Place
    # What stands between the braces: a number or a name.
    name: str
    # Its button's position, from 1.
    button: int = 0
    example: str = ""

    @property
    def key(self) -> str:
        """Unique within its template, since each part numbers its own variables from 1."""
        if self.button:
            return f"button.{self.button}"
        return self.name if self.place is Place.BODY else f"{self.place}.{self.name}"

    def fitted(self, value: str) -> str:
        """On one line, as Meta demands."""
        line = " ".join(value.split())
        return quote(line, safe="%/:?#[]@!$&'()*+,;=") if self.place is Place.LINK else line


@dataclass(frozen=True)
class Button:
    label: str
    # Its address, phone or code.
    target: str = ""


@dataclass(frozen=True)
class Template:
    name: str
    language: str
    category: str
    body: str
    header: str = ""
    footer: str = ""
    buttons: tuple[Button, ...] = ()
    variables: tuple[Variable, ...] = ()
    # The kind of file that its header needs.
    file: Kind | None = None
    # A part that cannot be filled in here, such as a carousel, by the provider's name for it.
    unsupported: str = ""

    @property
    def text(self) -> str:
        """With each variable's key between braces."""
        return self.shown({each.key: f"{{{{{each.key}}}}}" for each in self.variables})

    def shown(self, values: Mapping[str, str]) -> str:
        """What the customer reads, given a value for each variable's key."""
        header = self.part(Place.HEADER, values)
        buttons = (
            f"[{button.label}] {self._filled(button.target, values, button=position)}".strip()
            for position, button in enumerate(self.buttons, 1)
        )
        parts = (header and f"*{header}*", self.part(Place.BODY, values), self.footer)
        return "\n\n".join(filter(None, (*parts, "\n".join(buttons))))

    def part(self, place: Place, values: Mapping[str, str]) -> str:
        return self._filled(self.header if place is Place.HEADER else self.body, values, place)

    def _filled(
        self, text: str, values: Mapping[str, str], place: Place | None = None, button: int = 0
    ) -> str:
        own = (each for each in self.variables if each.button == button)
        named = {each.name: values[each.key] for each in own if place in (None, each.place)}
        return _PLACEHOLDER.sub(lambda found: named.get(found[1], found[0]), text)


class Filled(BaseModel):
    """A template that is ready to go. A message carries it in its payload."""

    name: str
    language: str
    values: tuple[tuple[Variable, str], ...] = ()
    file: Kind | None = None
    # The channel whose account it belongs to.
    channel: int = 0

    def as_payload(self) -> dict[str, object]:
        return {_KEY: self.model_dump(mode="json", exclude_defaults=True)}


def read(payload: object) -> Filled | None:
    if isinstance(payload, dict) and _KEY in payload:
        return Filled.model_validate(payload[_KEY])
    return None


def names_in(text: str) -> list[str]:
    """Each once: numbers in their order, and names as they come."""
    names = dict.fromkeys(_PLACEHOLDER.findall(text))
    return sorted(names, key=lambda name: int(name) if name.isdecimal() else 0)
