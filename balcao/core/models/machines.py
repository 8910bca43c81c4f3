"""State machines that have one transition into each state."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.utils.functional import Promise
from django_fsm import FSMField, transition


def nobody(record: object, user: object) -> bool:
    """The permission of a transition that only an assistant or a timer makes."""
    return False


class Entries(dict[str, str]):
    """The name of the transition that enters each state, filled in as they are declared."""

    def __init__(self, sources: Mapping[Any, Iterable[str]], permission: str = "") -> None:
        super().__init__()
        self._sources, self._permission = sources, permission

    @classmethod
    def from_any(cls, states: Iterable[str], permission: str) -> "Entries":
        """For a machine in which any state can follow any other."""
        known = list(states)
        return cls({state: [s for s in known if s != state] for state in known}, permission)

    def declare(
        self, field: FSMField, target: str, label: Promise | None = None
    ) -> Callable[[Any], Any]:
        """Users are offered only the transitions that have a label."""

        def decorate(method: Callable[[Any], None]) -> Any:
            self[str(target)] = method.__name__
            return transition(
                field,
                source=[str(source) for source in self._sources[target]],
                target=str(target),
                permission=self._permission if label else nobody,
                custom={"label": label},
            )(method)

        return decorate
