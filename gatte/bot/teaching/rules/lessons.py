"""Recognising a message that a supervisor has taught, in the same words or in others.

Taught examples are neighbours to compare with, so a new one counts at once and trains nothing.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

import numpy as np
from numpy.typing import NDArray

from gatte.bot.reading import digits, mood
from gatte.bot.reading.acts import Act
from gatte.bot.reading.people import asks_for_person
from gatte.bot.reading.spelling import standardise
from gatte.bot.reading.wishes import Wish
from gatte.conversations.rules.intents import Intent
from gatte.tickets.rules import protocols

# The act that each meaning is read as.
ACTS = {
    **{act.intent: act for act in Act if act.name == act.intent.name},
    Intent.OPEN_TICKET: Act.PROBLEM,
    Intent.CAPTURE_LEAD: Act.BUY,
    Intent.SCHEDULE_DEMO: Act.BOOK,
    Intent.QUERY_SERVICES: Act.MY_SERVICES,
    Intent.QUERY_CERTIFICATE: Act.MY_CERTIFICATE,
    Intent.QUERY_TICKET_LIST: Act.LIST_TICKETS,
    Intent.MENU_OPEN: Act.MENU,
    Intent.HUMAN_REQUEST: Act.PERSON,
    Intent.COMPLAINT_FORMAL: Act.COMPLAINT,
    Intent.SMALLTALK: Act.CHAT,
}
# A menu option needs its digit, and "unknown" teaches nothing.
TEACHABLE = tuple(each for each in Intent if each not in (Intent.MENU_OPTION, Intent.UNKNOWN))
LONGEST_EXAMPLE = 1000
# The share of both messages' words that must pair up: three words allow one more, seven a swap.
SAME = 0.85
# A message resembles an example when it holds all its words, or half of them and its meaning.
ALIKE_IN_MEANING = 0.8
RESEMBLANCE = 0.7
# A slip of the finger leaves this much of a word. Shorter words differ by one letter all the time.
SAME_WORD, SHORTEST_WITH_SLIP = 0.8, 5
MOST_WORDS = 60

_FILLERS = frozenset(
    """oi ola opa bom boa dia tarde noite tudo bem por favor gentileza obrigado pessoal gente a o as
    os um uma de da do das dos eu meu minha aqui ai entao ne hoje agora""".split()  # noqa: SIM905
)
_NEGATIONS = frozenset({"nao", "nunca", "nem", "sem"})

Gist = frozenset[str]
Embed = Callable[[Sequence[str]], NDArray[np.float32] | None]


def gist(text: str) -> Gist:
    """The words that matter, whatever their order, accents or abbreviations."""
    said = frozenset(standardise(text).split())
    return said - _FILLERS or said


def key(text: str) -> str:
    """The same for messages with the same gist. A digest, so that any length can be indexed."""
    return hashlib.blake2s(" ".join(sorted(gist(text))).encode(), digest_size=16).hexdigest()


def has_words(text: str) -> bool:
    return any(not word.isdigit() for word in gist(text))


def is_ruled(text: str) -> bool:
    """Whether a grammar reads the message, which no example overrides."""
    return digits.choice(text) is not None or bool(protocols.find(text)) or asks_for_person(text)


class Lessons:
    """The taught examples, oldest first. Nothing in it changes, so threads can share one."""

    def __init__(
        self, examples: Iterable[tuple[str, str]] = (), embed: Embed = lambda texts: None
    ) -> None:
        taught = {gist(text): (text, ACTS[Intent(intent)]) for text, intent in examples}
        self._gists = list(taught)
        self._acts = [act for _, act in taught.values()]
        self._words = frozenset[str]().union(*self._gists)
        self._embed = embed
        self._vectors = embed([text for text, _ in taught.values()]) if taught else None

    def recall(self, text: str) -> Wish | None:
        """What a message was taught to mean. It is certain when the words are the example's."""
        if not self._gists or len(said := gist(text)) > MOST_WORDS:
            return None
        said = frozenset(map(self._respelt, said))
        related = [
            (2 * len(said & taught) / (len(said) + len(taught)), position)
            for position, taught in enumerate(self._gists)
            if said & taught and said & _NEGATIONS == taught & _NEGATIONS
        ]
        for likeness, position in sorted(related, reverse=True)[:5]:
            is_same = likeness >= SAME
            if (is_same or self._resembles(text, said, position)) and not is_ruled(text):
                how = mood.Mood.PLAIN if is_same else mood.of(text)
                return Wish(self._acts[position], 1 if is_same else RESEMBLANCE, text, how, is_same)
        return None

    def _resembles(self, text: str, said: Gist, position: int) -> bool:
        taught = self._gists[position]
        if taught <= said:
            return True
        vector = self._embed([text]) if 2 * len(said & taught) >= len(taught) else None
        if vector is None or self._vectors is None:
            return False
        return bool(self._vectors[position] @ vector[0] >= ALIKE_IN_MEANING)

    def _respelt(self, typed: str) -> str:
        if typed in self._words or len(typed) < SHORTEST_WITH_SLIP:
            return typed
        # A different start is usually a prefix, which turns "ativar" into "desativar".
        near = [w for w in self._words if w[0] == typed[0] and abs(len(w) - len(typed)) <= 1]
        return next(iter(get_close_matches(typed, near, n=1, cutoff=SAME_WORD)), typed)
