"""The vocabulary in this folder's YAML files, as things to look words up in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from consultor.rules.queries.reading.vocabulary import words

Phrase = tuple[str, ...]
LONGEST_PHRASE = 6
# These join the words of one name, as in "data de entrega".
JOINTS = frozenset(
    {"de", "da", "do", "das", "dos", "em", "no", "na", "nos", "nas", "com", "o", "a", "os", "as"}
    | {"e", "para", "pra", "of", "the", "to", "in", "for", "from", "on", "(", ")", "-", "/", ","}
)


@dataclass(frozen=True)
class Concept:
    """concepts.yaml explains the fields."""

    name: str
    kind: str
    near: Phrase
    rows: Phrase
    never: Phrase
    who: Phrase
    ratio: Phrase
    traits: Phrase


@cache
def concepts() -> dict[str, Concept]:
    lists = ("near", "rows", "never", "who", "ratio", "is")
    return {
        name: Concept(name, entry["kind"], *(_items(entry.get(key, "")) for key in lists))
        for name, entry in _file("concepts").items()
    }


def of_kind(names: Iterable[str], *kinds: str) -> list[Concept]:
    return [concepts()[name] for name in sorted(names) if concepts()[name].kind in kinds]


def has_trait(names: Iterable[str], trait: str) -> bool:
    return any(trait in concepts()[name].traits for name in names)


@cache
def phrases() -> dict[Phrase, frozenset[str]]:
    found = defaultdict(set)
    for name, entry in _file("concepts").items():
        for phrase in _items(entry["words"]):
            found[words.plains(phrase)].add(name)
    return {phrase: frozenset(names) for phrase, names in found.items()}


@lru_cache(maxsize=20_000)
def meaning(plain: str) -> frozenset[str]:
    found = (phrases().get((form,)) for form in words.forms(plain))
    return next(filter(None, found), frozenset())


def listed(plains: Sequence[str]) -> frozenset[str]:
    """As the lexicon writes it, but for a plural."""
    return phrases().get(tuple(plains)) or phrases().get(
        tuple(map(words.singular, plains)), frozenset()
    )


def compound(plains: Sequence[str]) -> frozenset[str]:
    """The meaning of several words together, as "centro de custo", which is no cost."""
    bare = [plain for plain in plains if plain not in JOINTS]
    return listed(plains) or _bare_phrases().get(tuple(bare), frozenset())


def meanings(plains: Sequence[str]) -> list[frozenset[str]]:
    """Each word's, where a compound gives its own to all its words."""
    found: list[frozenset[str]] = []
    while (at := len(found)) < len(plains):
        ends = range(min(at + 4, len(plains)), at + 1, -1)
        end = next((end for end in ends if compound(plains[at:end])), 0)
        found += [compound(plains[at:end])] * (end - at) if end else [meaning(plains[at])]
    return found


@cache
def grammar() -> dict[Phrase, str]:
    kinds = _file("grammar")
    found = {words.plains(phrase): kind for kind, text in kinds.items() for phrase in _items(text)}
    return found | {(mark,): "filler" for mark in ",;()"}


@cache
def known() -> list[str]:
    """The single words that mean something, for mending a slip of the finger."""
    meant = (phrase for phrase, names in phrases().items() if not names <= {"idle", "firm"})
    shaping = (phrase for phrase, kind in grammar().items() if kind != "filler")
    return [phrase[0] for phrase in (*meant, *shaping) if len(phrase) == 1]


@cache
def places() -> dict[str, frozenset[str]]:
    """For a squeezed name, the squeezed names of the cells that it stands for."""
    held = _file("places")
    found: dict[str, frozenset[str]] = {}
    for line in held["same"]:
        names = frozenset(map(_key, _items(line)))
        found |= dict.fromkeys(names, names)
    for region, states in held["regions"].items():
        inside = (found[_key(state)] for state in _items(states))
        found[_key(region)] = found.get(_key(region), frozenset()).union(*inside)
    return found


@cache
def _bare_phrases() -> dict[Phrase, frozenset[str]]:
    """As headers write them: CENTRO_CUSTO."""
    bare = ((tuple(w for w in phrase if w not in JOINTS), it) for phrase, it in phrases().items())
    return {phrase: names for phrase, names in bare if len(phrase) > 1}


@cache
def _file(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8"))


def _items(text: str) -> Phrase:
    return tuple(item.strip() for item in text.split(",") if item.strip())


def _key(name: str) -> str:
    return words.squeezed(words.plains(name))
