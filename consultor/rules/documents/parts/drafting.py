"""What the writers of sections share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from consultor.rules.brief import Item, Source
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Exhibit, Point, Section, Shown, literal


@dataclass(frozen=True)
class Part:
    title: str
    # Other words by which it is asked for.
    names: str
    # A section with no title of its own takes the part's.
    write: Callable[[Case], list[Section]]
    # The document makes no sense without it, so it stays when other sections are asked for.
    is_core: bool = False


def ref(item: Item, view: str = "") -> str:
    return f"{{{item.id}{'.' * bool(view)}{view}}}"


def point(text: str, label: str = "") -> Point:
    return Point(label=label, text=text)


def cite(item: Item) -> Point:
    """Any item, with a mark on what the client did not say and nobody computed."""
    if item.source is Source.HYPOTHESIS:
        return point(ref(item), wording.standing(item))
    if item.source is Source.GOAL:
        return point(ref(item), "Meta proposta")
    if item.source is Source.FACT and item.label:
        name = wording.name(item)
        return point(ref(item, "stake"), "" if wording.holds(item.text, name) else literal(name))
    return point(ref(item))


def show(what: Shown, *items: Item) -> Exhibit:
    return Exhibit(shows=what, evidence=[item.id for item in items])


def listed(points: Iterable[Point], text: str = "") -> list[Section]:
    """The opening line goes with its points."""
    found = list(points)
    return [Section(title="", text=text * bool(found), points=found)]


def showing(what: Shown) -> Callable[[Case], list[Section]]:
    return lambda case: [Section(title="", exhibits=[show(what)])]
