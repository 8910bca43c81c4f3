"""What differs between two documents, card by card, in the cards' own words."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from gatte.bot.editor.rules import merging, tree
from gatte.bot.editor.rules.tree import MENU, Part
from gatte.bot.editor.services.lists import Lists
from gatte.bot.editor.views import cards, words
from gatte.bot.editor.views.cards import Way
from gatte.bot.editor.views.scope import Scope


@dataclass(frozen=True)
class Entry:
    depth: int
    kind: str
    facts: tuple[tuple[str, str], ...]
    icon: str = field(compare=False)
    title: str = field(compare=False)
    summary: str = field(default="", compare=False)


@dataclass(frozen=True)
class Row:
    # "same", "added", "removed" or "changed".
    change: str
    entry: Entry
    # Each field that differs: its label, what it was, and what it is.
    facts: list[tuple[str, str, str]]


def compare(old: Part, new: Part) -> list[tuple[str, list[Row]]]:
    """For the menu and each flow that differs, its name and its cards."""
    lists = Lists()
    before, after = Scope(old, lists), Scope(new, lists)
    return [
        (
            (after if place in merging.parts(new) else before).name_of(place),
            list(_rows(_entries(before, place), _entries(after, place))),
        )
        for place in merging.changed(old, new)
    ]


def _entries(scope: Scope, place: str) -> list[Entry]:
    if place == MENU:
        return list(_of_way(cards.way_at(scope, MENU), 0))
    if tree.flow_of(place) not in scope.document["flows"]:
        return []
    own = cards.card_at(scope, place)
    about = Entry(0, own.kind, tuple(own.form.facts()), own.icon, str(words.FLOW.title))
    return [about, *_of_way(cards.way_at(scope, f"{place}.steps"), 0)]


def _of_way(way: Way, depth: int) -> Iterator[Entry]:
    for card in way.cards:
        facts = tuple(card.form.facts())
        yield Entry(depth, card.kind, facts, card.icon, card.plain_title, card.plain_summary)
        for side in (each for each in card.ways if each.cards):
            yield Entry(depth + 1, side.name, (), "subdirectory_arrow_right", side.name)
            yield from _of_way(side, depth + 2)


def _rows(old: list[Entry], new: list[Entry]) -> Iterator[Row]:
    for is_equal, gone, come in _matched(old, new, old, new):
        if is_equal:
            yield from (Row("same", entry, []) for entry in come)
            continue
        # Among what is left, a card of the same kind in the same position was edited.
        shapes = ([(each.depth, each.kind) for each in side] for side in (gone, come))
        for is_edit, before, after in _matched(gone, come, *shapes):
            if is_edit:
                yield from (_row("changed", b, a, b) for a, b in zip(before, after, strict=True))
            else:
                yield from (_row("removed", entry, entry, None) for entry in before)
                yield from (_row("added", entry, None, entry) for entry in after)


def _matched(
    old: list[Entry], new: list[Entry], *keys: Sequence[Hashable]
) -> Iterator[tuple[bool, list[Entry], list[Entry]]]:
    for tag, a, b, c, d in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        yield tag == "equal", old[a:b], new[c:d]


def _row(change: str, entry: Entry, old: Entry | None, new: Entry | None) -> Row:
    was, now = (dict(side.facts if side else ()) for side in (old, new))
    pairs = ((label, was.get(label, ""), now.get(label, "")) for label in was | now)
    return Row(change, entry, [pair for pair in pairs if pair[1] != pair[2]])
