"""How an app plugs into core. It adds typed values in `ready()`, and core asks for a type."""

from typing import Any, TypeVar

Part = TypeVar("Part")

# Each part stands under every class that it is an instance of.
_parts: dict[type, tuple[Any, ...]] = {}


def add(*parts: object) -> None:
    for part in parts:
        for kind in type(part).__mro__:
            _parts[kind] = (*_parts.get(kind, ()), part)


def of(kind: type[Part]) -> list[Part]:
    """In the order in which they were added."""
    return list(_parts.get(kind, ()))
