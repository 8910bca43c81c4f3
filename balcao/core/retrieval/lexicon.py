"""Comparing texts by their runs of letters, which forgives endings and slips of the finger."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from balcao.core.retrieval.wording import STOP_WORDS

Scores = NDArray[np.float32]

_STOP_WORD_WEIGHT = 0.4


class Lexicon:
    """TF-IDF over character 3- to 5-grams. Each text is a list of words."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        vocabulary: dict[str, int] = {}
        self._columns: dict[str, int] = {}
        # A word is cut into grams once, however many texts have it.
        by_word = _matrix(map(_weights, texts), vocabulary)
        spelling = _matrix((dict.fromkeys(_grams(word), 1.0) for word in vocabulary), self._columns)
        counts = by_word @ spelling
        self._size = len(texts)
        self._rarity = self._rarity_of(np.bincount(counts.indices, minlength=len(self._columns)))
        counts.data *= self._rarity[counts.indices]
        self._lengths = np.maximum(np.sqrt(counts.power(2).sum(axis=1)), 1e-6)
        self._by_gram = counts.tocsc()

    def similarities(self, asked: Sequence[str]) -> Scores:
        """The cosine with each text. Grams that no text has count against them all."""
        known: Counter[int] = Counter()
        unknown = 0.0
        for word, weight in _weights(asked).items():
            for gram in _grams(word):
                if gram in self._columns:
                    known[self._columns[gram]] += weight  # type: ignore[assignment]
                else:
                    unknown += (weight * float(self._rarity_of(np.zeros(1))[0])) ** 2
        columns = list(known)
        weights = np.array(list(known.values()), np.float32) * self._rarity[columns]
        length = max(float(np.sqrt(weights @ weights + unknown)), 1e-6)
        found: Scores = self._by_gram[:, columns] @ weights / self._lengths / length
        return found

    def _rarity_of(self, frequency: NDArray[np.generic]) -> Scores:
        return (1 + np.log((1 + self._size) / (1 + frequency))).astype(np.float32)


def _weights(text: Sequence[str]) -> dict[str, float]:
    return {
        word: count**0.5 * (_STOP_WORD_WEIGHT if word in STOP_WORDS else 1)
        for word, count in Counter(text).items()
    }


def _grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + size] for size in (3, 4, 5) for at in range(len(padded) - size + 1)]


def _matrix(rows: Iterable[dict[str, float]], columns: dict[str, int]) -> sparse.csr_array:
    """Adds to `columns` the names that it lacks."""
    values: list[float] = []
    indices: list[int] = []
    starts = [0]
    for row in rows:
        values.extend(row.values())
        indices.extend(columns.setdefault(name, len(columns)) for name in row)
        starts.append(len(values))
    parts = np.array(values, np.float32), np.array(indices, np.int32), np.array(starts, np.int32)
    return sparse.csr_array(parts, shape=(len(starts) - 1, len(columns)))
