"""A draft's cards, with their problems and counts, and the diagram that they make."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from balcao.core.text.normalising import shorten
from gatte.bot.editor.rules import diagram, tree
from gatte.bot.editor.rules.diagram import Drawing, Item
from gatte.bot.editor.rules.tree import BRANCHES, MENU
from gatte.bot.editor.services.checks import Checked
from gatte.bot.editor.services.counts import Counts
from gatte.bot.editor.views import forms, words
from gatte.bot.editor.views.forms.base import CardForm
from gatte.bot.editor.views.scope import Scope
from gatte.flows.rules.problems import Problem

ENDINGS = ("hand_over", "offer", "start")
SUMMARY_CHARACTERS = 400


@dataclass(frozen=True)
class Note:
    """A problem, as its card shows it."""

    place: str
    text: str
    is_error: bool
    # Which card it is on, for the list of them all.
    where: str

    @property
    def flow(self) -> str:
        return tree.flow_of(self.place)


@dataclass(frozen=True)
class Way:
    """A list of cards: the menu, a flow's steps, or one side of a condition."""

    place: str
    cards: list["Card"]
    name: str = ""

    @property
    def end(self) -> str:
        return f"{self.place}.{len(self.cards)}"


@dataclass
class Card:
    place: str
    # A key of `forms.FORMS`.
    kind: str
    icon: str
    form: CardForm
    # Both may hold placeholders.
    heading: str
    said: str
    notes: list[Note] = field(default_factory=list)
    ways: list[Way] = field(default_factory=list)
    # By which the playground's current step finds it.
    marks: str = ""
    counted: tuple[int, int] | None = None

    @property
    def id(self) -> str:
        return self.place.replace(".", "-")

    @property
    def title(self) -> SafeString:
        return self.form.scope.marked(self.form.flow_name, self.heading)

    @property
    def summary(self) -> SafeString:
        return self.form.scope.marked(self.form.flow_name, shorten(self.said, SUMMARY_CHARACTERS))

    @property
    def plain_title(self) -> str:
        return self.form.scope.spelt(self.form.flow_name, self.heading)

    @property
    def plain_summary(self) -> str:
        return self.form.scope.spelt(self.form.flow_name, shorten(self.said, SUMMARY_CHARACTERS))

    @property
    def severity(self) -> str:
        return "error" if any(n.is_error for n in self.notes) else "warning" if self.notes else ""

    @property
    def up(self) -> str:
        return tree.gap_beside(self.form.scope.document, self.place, is_up=True)

    @property
    def down(self) -> str:
        return tree.gap_beside(self.form.scope.document, self.place, is_up=False)

    def within(self) -> Iterator["Card"]:
        """Itself, and then the cards of its branches."""
        yield self
        for way in self.ways:
            for card in way.cards:
                yield from card.within()


def card_at(scope: Scope, place: str) -> Card:
    form, sort = forms.at(scope, place), tree.sort_of(place)
    part = form.part
    if sort == "option":
        number = int(place.rpartition(".")[2]) + 1
        return Card(place, sort, "", form, f"{number}. {part['label']}", form.summary())
    if sort == "flow":
        heading = scope.title(form.flow_name)
        return Card(place, sort, words.FLOW.icon, form, heading, form.summary())
    kind = words.STEPS[name := tree.kind_of(part)]
    heading = _("Ask: %s") % part["label"] if name == "ask" and "label" in part else str(kind.title)
    said = form.summary() if form.fields else str(kind.about)
    sides = BRANCHES if name == "if" else ()
    ways = [way_at(scope, f"{place}.{side}", str(words.WAYS[side])) for side in sides]
    return Card(place, name, kind.icon, form, heading, said, ways=ways)


def way_at(scope: Scope, place: str, name: str = "") -> Way:
    owner, _dot, key = place.rpartition(".")
    parts = (tree.at(scope.document, owner) if owner else scope.document).get(key) or ()
    return Way(place, [card_at(scope, f"{place}.{at}") for at in range(len(parts))], name)


def mark(flow: str, key: str = "") -> str:
    return quote(f"{flow} {key}")


@dataclass(frozen=True)
class Board:
    """One flow's cards or, with no flow, the menu's and one for each flow."""

    scope: Scope
    checked: Checked
    flow: str
    counts: Counts | None = None

    @cached_property
    def way(self) -> Way:
        way = way_at(self.scope, f"flows.{self.flow}.steps" if self.flow else MENU)
        keys = self.checked.keys(self.flow) if self.flow else {}
        for card in (each for top in way.cards for each in top.within()):
            card.notes = [note for note in self.notes if note.place == card.place]
            card.marks = " ".join(mark(self.flow, key) for key in keys.get(card.place, ()))
            if self.counts and card.place in keys:
                card.counted = self.counts.at(keys[card.place])
        return way

    @cached_property
    def flows(self) -> list[Card]:
        names = [self.flow] if self.flow else self.scope.document["flows"]
        cards = [card_at(self.scope, f"flows.{name}") for name in names]
        for card in cards:
            own = [note for note in self.notes if note.flow == card.form.flow_name]
            card.notes = [note for note in own if note.place == card.place or not self.flow]
            card.marks = "" if self.flow else mark(card.form.flow_name)
        return cards

    @cached_property
    def cards(self) -> list[Card]:
        """All that can be opened here."""
        own = self.flows if self.flow else []
        return [*own, *(each for top in self.way.cards for each in top.within())]

    @cached_property
    def notes(self) -> list[Note]:
        """Of the whole draft, errors first."""
        found = ((self.checked.errors, True), (self.checked.warnings, False))
        return [self._note(each, is_error) for problems, is_error in found for each in problems]

    @cached_property
    def drawing(self) -> Drawing[Card]:
        return diagram.draw([Item(self.flows[0]), *_items(self.way)])

    def destinations(self, place: str) -> list[tuple[str, str]]:
        """The ends of the lists that a step can be moved to."""
        ends = [(self.way.end, _("The end of the flow"))]
        for card in self.cards:
            if not f"{card.place}.".startswith(f"{place}."):
                ends += [(w.end, f"{card.plain_summary} → {w.name}") for w in card.ways]
        return ends

    def _note(self, problem: Problem, is_error: bool) -> Note:
        place, keys = _owner(self.scope, problem.place)
        flow = tree.flow_of(place)
        if plainer := words.PLAINER.get(problem.fault):
            subjects = (self.scope.label(flow, str(each)) for each in problem.subjects)
            text = str(plainer).format(*subjects)
        else:
            text = problem.cause
        where = self.scope.name_of(place)
        if place:
            card = card_at(self.scope, place)
            names = ("target" if key in forms.menu.TARGETS else key for key in keys)
            fields = [card.form.fields[n] for n in (*keys, *names) if n in card.form.fields]
            text = f"{fields[0].label}: {text}" if fields else text
            where += "" if card.kind == "flow" else f" › {card.plain_title}"
        return Note(place, text, is_error, where)


def _owner(scope: Scope, place: str) -> tuple[str, list[str]]:
    """The card that a place is on, if any, and the keys that lead from there."""
    names = place.split(".")
    for length in range(len(names), 1, -1):
        try:
            tree.sort_of(owner := ".".join(names[:length]))
            tree.at(scope.document, owner)
        except tree.Gone:
            continue
        return owner, names[length:]
    return "", []


def _items(way: Way) -> list[Item[Card]]:
    return [
        Item(card, [(side.name, _items(side)) for side in card.ways], card.kind in ENDINGS)
        for card in way.cards
    ]
