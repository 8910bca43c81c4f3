"""How an app plugs into core. It adds typed values in `ready()`, and core asks for a type."""

from typing import TypeVar

Part = TypeVar("Part")

_parts: list[object] = []


def add(*parts: object) -> None:
    _parts.extend(parts)


def of(kind: type[Part]) -> list[Part]:
    """In the order in which they were added."""
    return [part for part in _parts if isinstance(part, kind)]
