"""Finding the documents that answer a question in Portuguese."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from balcao.core.text.normalising import words

_STOP_WORDS = frozenset(
    """a agora ai ainda ajuda ajudar algum alguma ao aos aqui as ate boa bom com como consigo da
    das de devo dia do dos duvida e ela ele em entao essa esse esta estou este eu fala falar faco
    favor faz fazer gente gostaria ha isso ja la mais mas me meu meus minha minhas muito n na nao
    nas no noite nos nossa nosso o obrigada obrigado oi ola onde os ou para pela pelo pf pfv pode
    podem por posso pq pra precisa preciso pro q quais qual quando que quem queria quero saber sao
    se sei ser seu sim so sobre sua ta tambem tarde tb tem tenho ter to tudo um uma vc vcs voce
    voces vou""".split()  # noqa: SIM905
)
_ENDINGS = (
    *("amentos", "amento", "acoes", "acao", "ando", "endo", "indo", "ados", "adas", "ado", "ada"),
    *("oes", "ais", "ao", "al", "ar", "er", "ir", "am", "em", "ei", "os", "as", "es"),
    *("o", "a", "e", "s"),
)
_SHORTEST_STEM = 3
_MOST_TERMS = 40
# A word in the body counts for this much of one in the heading.
_BODY_WEIGHT = 0.45


@dataclass(frozen=True)
class Document:
    # The title, with the other ways in which people ask for it.
    heading: str
    body: str


@dataclass(frozen=True)
class Match:
    position: int
    # The share of the question that the document covers, rare words counting more: 0 to 1.
    score: float
    # How many of the question's words it has.
    words: int


def terms(text: str) -> list[str]:
    return [_stem(word) for word in words(text) if word not in _STOP_WORDS]


class Index:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._weights = [
            dict.fromkeys(terms(document.body), _BODY_WEIGHT)
            | dict.fromkeys(terms(document.heading), 1.0)
            for document in documents
        ]
        self._frequency = Counter(term for weights in self._weights for term in weights)

    def search(self, question: str) -> list[Match]:
        """Documents that share a word with the question, best first; ties keep their order."""
        asked = list(dict.fromkeys(terms(question)))[:_MOST_TERMS]
        rarity = {term: self._rarity(term) for term in map(self._respell, asked)}
        total = sum(rarity.values())
        matches = [
            Match(position, covered / total, len(weights.keys() & rarity))
            for position, weights in enumerate(self._weights)
            if (covered := sum(weights.get(term, 0) * rare for term, rare in rarity.items()))
        ]
        return sorted(matches, key=lambda match: -match.score)

    def _rarity(self, term: str) -> float:
        return math.log(1 + len(self._weights) / max(self._frequency[term], 1))

    def _respell(self, term: str) -> str:
        if term in self._frequency or not 5 <= len(term) <= 20:
            return term
        return next(iter(get_close_matches(term, self._frequency, n=1, cutoff=0.84)), term)


def _stem(word: str) -> str:
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word.removesuffix(ending)
    return word
