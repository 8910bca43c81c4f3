"""Why an assistant answered as it did. Each app registers how to read its own traces."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from balcao.core.models import Turn


@dataclass(frozen=True)
class Fact:
    label: str
    value: str


Reader = Callable[[Turn], Iterable[Fact]]

_readers: dict[str, Reader] = {}


def register(assistant: str, reader: Reader) -> None:
    _readers[assistant] = reader


def explain(assistant: str, turn: Turn) -> list[Fact]:
    facts = [Fact(_("Engine"), turn.get_engine_display())]
    if turn.status == Turn.Status.FAILED:
        facts.append(Fact(_("Status"), turn.get_status_display()))
    if reader := _readers.get(assistant):
        facts.extend(reader(turn))
    return [fact for fact in facts if fact.value]
