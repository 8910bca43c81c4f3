"""How like a message is to each of a firm's own flows, from what its author wrote of it.

Nothing is trained, so a flow counts from the first message. The flows compete with each other and
with "none of them", as articles do in a search.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balcao.core.retrieval import wording
from gatte.bot.reading import terms
from gatte.bot.reading.acts import Act
from gatte.bot.reading.wishes import MAX_CHARACTERS, Classifiers
from gatte.bot.teaching.rules.lessons import Embed
from gatte.conversations.rules.intents import Intent
from gatte.flows.rules.definition import MOST_FLOWS

# For a constant and each piece of `_Profile.evidence`. `python -m benchmarks.flows fit` finds them.
BY_WORDS = (-4.4, 2.5, 5.9, 3.4, 7.2)
BY_MEANING = (-7.3, 1.6, 5.2, 3.1, 6.6, 7.6)
# The chances from which a flow is started, and offered.
CLEAR, POSSIBLE = 0.45, 0.15
# The classifier knows these in any words, and in any trade.
KINDRED = (Act.BOOK, Act.BUY, Act.PROBLEM, Act.LEAVING)
# More words in common than this prove no more.
ENOUGH_TERMS = 3
MOST_TERMS = 30
# The first message waits while examples are studied. Any further ones match only their own words.
STUDIED = 20
MOSTLY = 0.6


@dataclass(frozen=True)
class Described:
    name: str
    title: str
    description: str
    examples: tuple[str, ...]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.title, self.description, *self.examples[:STUDIED])))


@dataclass(frozen=True)
class Match:
    flow: str
    chance: float
    # The words are its title, or one of its examples.
    is_exact: bool = False


class Matcher:
    """Nothing in it changes, so threads can share one."""

    def __init__(
        self, flows: Sequence[Described], classifiers: Classifiers, embed: Embed | None = None
    ) -> None:
        self._classifiers, self._embed = classifiers, embed
        self._profiles = {flow.name: _profile(flow, classifiers, embed) for flow in flows}

    def matches(self, text: str) -> list[Match]:
        """The likeliest first."""
        text = text[:MAX_CHARACTERS]
        said = _spelling(text)
        if exact := [name for name, each in self._profiles.items() if said in each.spellings]:
            return [Match(name, 1 / len(exact), is_exact=True) for name in exact]
        # "cancelar o pedido" has the words of every flow about orders, and asks for none of them.
        undoes = terms.undoes(text)
        odds = {
            name: np.exp(np.dot(row, BY_WORDS if len(row) == len(BY_WORDS) else BY_MEANING))
            for name, row in self.evidence(text).items()
            if self._profiles[name].undoes or not undoes
        }
        found = (Match(name, float(each / (1 + sum(odds.values())))) for name, each in odds.items())
        return sorted(found, key=lambda each: -each.chance)

    def evidence(self, text: str) -> dict[str, list[float]]:
        vectors = self._embed([wording.tidy(text)]) if self._embed else None
        said = _Said(
            terms.of(text)[:MOST_TERMS],
            self._classifiers.odds(text),
            None if vectors is None else vectors[0],
        )
        return {name: each.evidence(said) for name, each in self._profiles.items()}

    def sounds_like(self, flow: str, intent: Intent) -> bool:
        """Whether the classifier hears this in most of the flow's own examples."""
        heard = self._profiles[flow].acts
        return sum(heard[act] for act in Act if act.intent is intent) > MOSTLY


class _Said(NamedTuple):
    terms: Sequence[str]
    odds: Mapping[Act, float]
    meaning: NDArray[np.float32] | None


class _Profile:
    def __init__(self, flow: Described, classifiers: Classifiers, embed: Embed | None) -> None:
        self.spellings = {_spelling(each) for each in (flow.title, *flow.examples)} - {""}
        self.undoes = any(map(terms.undoes, flow.texts))
        texts = [terms.of(each) for each in flow.texts]
        self._terms = sorted({term for text in texts for term in text})
        # A word that the author keeps coming back to is what the flow is about.
        shares = [sum(_best(term, text) for text in texts) / len(texts) for term in self._terms]
        self._keys = dict(zip(self._terms, shares, strict=True))
        heard = [classifiers.odds(each) for each in flow.examples[:STUDIED] or (flow.title,)]
        self.acts = {act: sum(odds[act] for odds in heard) / len(heard) for act in Act}
        vectors = embed([wording.tidy(each) for each in flow.texts]) if embed else None
        centre = None if vectors is None else vectors.mean(axis=0)
        self._meaning = None if centre is None else centre / np.linalg.norm(centre)

    def evidence(self, said: _Said) -> list[float]:
        shared = sum(_best(term, self._terms) for term in said.terms)
        keys = self._keys.items()
        row = [
            1.0,
            shared / (len(said.terms) or 1),
            min(shared / ENOUGH_TERMS, 1.0),
            sum(share**2 * _best(term, said.terms) for term, share in keys)
            / (sum(share**2 for _, share in keys) or 1),
            sum(self.acts[act] * said.odds[act] for act in KINDRED),
        ]
        if said.meaning is None or self._meaning is None:
            return row
        return [*row, float(self._meaning @ said.meaning)]


# A new version or a draft studies only the flows that changed.
_profile = lru_cache(maxsize=2 * MOST_FLOWS)(_Profile)


def _best(term: str, others: Sequence[str]) -> float:
    return max((terms.likeness(term, other) for other in others), default=0.0)


def _spelling(text: str) -> str:
    return " ".join(wording.gist(text))
