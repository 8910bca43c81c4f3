"""Why an assistant answered as it did. Each app registers the words for its own terms."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from balcao.core import registry
from balcao.core.turns.models import Author, Turn


@dataclass(frozen=True)
class Fact:
    label: str
    value: str


@dataclass(frozen=True)
class Glossary:
    assistant: str
    # What the assistant is called under its messages.
    signature: StrOrPromise
    read: Callable[[Turn], Iterable[Fact]]
    states: Mapping[Any, StrOrPromise]


def signature(assistant: str) -> str:
    glossary = _glossary(assistant)
    return str(glossary.signature if glossary else Author.BOT.label)


def state(assistant: str, value: str) -> str:
    glossary = _glossary(assistant)
    return str(glossary.states.get(value, value)) if glossary else value


def explain(assistant: str, turn: Turn) -> list[Fact]:
    facts = [Fact(_("Engine"), turn.get_engine_display())]
    if turn.status == Turn.Status.FAILED:
        facts.append(Fact(_("Status"), turn.get_status_display()))
    if glossary := _glossary(assistant):
        facts.extend(glossary.read(turn))
    return [fact for fact in facts if fact.value]


def _glossary(assistant: str) -> Glossary | None:
    return next((each for each in registry.of(Glossary) if each.assistant == assistant), None)
