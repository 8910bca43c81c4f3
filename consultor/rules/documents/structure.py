"""What every kind of document is made of. A model reads these docstrings in the schema."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pydantic import BaseModel

from consultor.rules.brief import Brief, Item, Source, Status
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case
from consultor.rules.process import Process


class Point(BaseModel):
    """One labelled line, with the ids of the evidence behind it."""

    label: str
    text: str
    evidence: list[int]


class Section(BaseModel):
    """A section in prose and points. Its title must not change."""

    title: str
    text: str
    points: list[Point]


class Citations:
    """Looks evidence up while a document is rendered, and remembers what was used."""

    def __init__(self, brief: Brief) -> None:
        self._items = {item.id: item for item in brief.of(*Source)}
        self.used: set[int] = set()

    def of(self, ids: Iterable[int], *sources: Source) -> list[Item]:
        items = [self._items[each] for each in dict.fromkeys(ids) if each in self._items]
        self.used.update(item.id for item in items)
        return [item for item in items if item.source in sources]

    def computed(self) -> list[Item]:
        """Every result that has figures to print."""
        return self.of((e.id for e in self._items.values() if e.figures), Source.COMPUTED)

    def quote(self, ids: Iterable[int], *sources: Source) -> str:
        return wording.together(self.of(ids, *sources))

    def standing(self, ids: Sequence[int]) -> str:
        """Read from the evidence, so that no writer can promote a hypothesis."""
        if held := self.of(ids, Source.HYPOTHESIS):
            return wording.standing(min(held, key=lambda item: item.status is Status.CONFIRMED))
        return wording.COMPUTED if self.of(ids, Source.COMPUTED) else wording.TYPICAL


@dataclass(frozen=True)
class Part:
    """A section that is drawn from a kind's own fields."""

    title: str
    # Other words by which it is asked for.
    names: str
    # Takes the document, and returns Markdown blocks. With none, the section is left out.
    draw: Callable[[Any, Citations], list[str]]
    # The document makes no sense without it, so it stays when other sections are asked for.
    is_core: bool = False


class Document(BaseModel):
    # The usual sections: its own parts, and the names of common ones.
    outline: ClassVar[tuple[Part | str, ...]] = ()

    sections: list[Section] = []

    @classmethod
    def draft(cls, case: Case) -> Self:
        """Everything but `sections`, from rules alone."""
        return cls()

    @classmethod
    def usual(cls, case: Case) -> tuple[Part | str, ...]:
        return cls.outline

    def faults(self, known: str) -> set[str]:
        """The fields that break a rule of this kind's own."""
        return set()

    def diagram(self) -> Process | None:
        return None
