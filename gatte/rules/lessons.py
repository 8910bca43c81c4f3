"""Recognising a message that a supervisor has taught, in the same or nearly the same words."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

from balcao.core.rules.classifier import Classifier
from gatte.rules import spelling, understanding
from gatte.rules.certain import may_want_a_person
from gatte.rules.intents import ESCALATING, Finding, Intent, Understanding

# A menu option needs its digit, and "unknown" teaches nothing.
TEACHABLE = tuple(each for each in Intent if each not in (Intent.MENU_OPTION, Intent.UNKNOWN))
# The share of both messages' words that must pair up: three words allow one more, seven a swap.
CLOSE = 0.85
# A slip of the finger leaves this much of a word. Shorter words differ by one letter all the time.
SAME_WORD = 0.8
SHORTEST_WITH_SLIP = 5
LONGEST_EXAMPLE = 1000

_COURTESY = re.compile(
    r"\b(?:oi|ola|opa|bom dia|boa tarde|boa noite|tudo bem|por favor|por gentileza|obrigad[oa]"
    r"|pessoal|[ao]s?|um|uma|d[aeo]s?|eu|meu|minha)\b"
)
_NEGATIONS = frozenset({"nao", "nunca", "nem", "sem"})

Gist = frozenset[str]


def gist(text: str) -> Gist:
    """The words that matter, whatever their order, accents or abbreviations."""
    standard = spelling.standardise(text)
    return frozenset(_COURTESY.sub(" ", standard).split() or standard.split())


def key(text: str) -> str:
    """The same for messages with the same gist. A digest, so that any length can be indexed."""
    return hashlib.blake2s(" ".join(sorted(gist(text))).encode(), digest_size=16).hexdigest()


def has_words(text: str) -> bool:
    return any(not word.isdigit() for word in gist(text))


def likeliest(text: str, classifier: Classifier) -> list[Intent]:
    """What a missed message could be taught to mean, best guess first."""
    return [Intent(label) for label, _ in classifier.rank(text) if label in TEACHABLE]


class Lessons:
    """The taught examples, oldest first. Nothing in it changes, so threads can share one."""

    def __init__(self, examples: Iterable[tuple[str, str]] = ()) -> None:
        self.examples = tuple(examples)
        self._intents = {gist(text): Intent(intent) for text, intent in self.examples}
        self._gists = list(self._intents)
        self._using: dict[str, list[int]] = defaultdict(list)
        for position, taught in enumerate(self._gists):
            for word in taught:
                self._using[word].append(position)

    def recall(self, text: str) -> Understanding | None:
        """What a message was taught to mean. None too where a rule is certain: rules come first."""
        if not self.examples:
            return None
        said = gist(text)
        finding = (
            Finding(self._intents[said], 1.0, text.strip())
            if said in self._intents
            else self._closest(said, text.strip())
        )
        return Understanding((finding,)) if finding and not understanding.certain(text) else None

    def _closest(self, said: Gist, text: str) -> Finding | None:
        related = {position for word in said for position in self._using.get(word, ())}
        scored = ((_likeness(said, self._gists[position]), position) for position in related)
        likeness, position = max(scored, default=(0.0, 0))
        if likeness < CLOSE:
            return None
        intent = self._intents[self._gists[position]]
        # The one word that differs may be the request for a person.
        if intent not in ESCALATING and may_want_a_person(text):
            return None
        return Finding(intent, likeness, text)


def _likeness(said: Gist, taught: Gist) -> float:
    if said & _NEGATIONS != taught & _NEGATIONS:
        return 0.0
    size = len(said) + len(taught)
    if 2 * min(len(said), len(taught)) < CLOSE * size:
        return 0.0
    paired, spare = len(said & taught), sorted(taught - said)
    for word in sorted(said - taught):
        if twin := next((other for other in spare if _is_slip(word, other)), None):
            spare.remove(twin)
            paired += 1
    return 2 * paired / size


def _is_slip(typed: str, word: str) -> bool:
    # A different start is usually a prefix, which turns "ativar" into "desativar".
    if min(len(typed), len(word)) < SHORTEST_WITH_SLIP or typed[0] != word[0]:
        return False
    return abs(len(typed) - len(word)) <= 1 and (
        SequenceMatcher(None, typed, word).ratio() >= SAME_WORD
    )
