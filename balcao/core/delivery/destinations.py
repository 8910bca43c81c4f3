"""Where deliveries go, as staff know each place."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from balcao.core import registry


@dataclass(frozen=True)
class Kind:
    # How each of its destinations begins.
    prefix: str
    # By destination.
    names: Callable[[], Mapping[str, str]]
    # What an entry for one of them tells of.
    subject: Callable[[Any], str]
    # Given a destination that someone asks to try now, ends any pause of the sender's own.
    rouse: Callable[[str], object] = lambda destination: None
    # Those whose failure is on the home page already, in a panel of their own.
    reported: Callable[[], Collection[str]] = tuple


def kind_of(destination: str) -> Kind | None:
    return next((kind for kind in registry.of(Kind) if destination.startswith(kind.prefix)), None)


def names() -> dict[str, str]:
    return {key: name for kind in registry.of(Kind) for key, name in kind.names().items()}


def reported() -> set[str]:
    return {each for kind in registry.of(Kind) for each in kind.reported()}


def name_of(destination: str, known: Mapping[str, str]) -> str:
    if destination in known or kind_of(destination) is None:
        return known.get(destination, destination)
    return _("Deleted destination")
