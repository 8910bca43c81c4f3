"""Comparing texts by their runs of letters, which forgives endings and slips of the finger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from balcao.core.retrieval.wording import STOP_WORDS

Scores = NDArray[np.float32]

# Little of the subject is in them, but "quando" and "quanto" ask different things about it.
_STOP_WORD_WEIGHT = 0.7
_TINY = 1e-6


class Lexicon:
    """TF-IDF over character 3- to 5-grams. Each text is a list of words."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        vocabulary: dict[str, int] = {}
        self._columns: dict[str, int] = {}
        # A word is cut into grams once, however many texts have it.
        by_word = _matrix(map(_weights, texts), vocabulary)
        spelling = _matrix((dict.fromkeys(_grams(word), 1.0) for word in vocabulary), self._columns)
        counts = by_word @ spelling
        # The extra last place is for a gram that no text has.
        frequency = np.bincount(counts.indices, minlength=len(self._columns) + 1)
        self._rarity = (1 + np.log((1 + len(texts)) / (1 + frequency))).astype(np.float32)
        counts.data *= self._rarity[counts.indices]
        self._lengths = np.maximum(np.sqrt(counts.power(2).sum(axis=1)), _TINY)
        self._by_gram = counts.tocsc()

    def compare(self, asked: Sequence[str]) -> tuple[Scores, Scores]:
        """For each text, its cosine, and the share of the question's subject that it has.

        Rare words count more, and a word that no text has counts most, against them all.
        """
        weights: defaultdict[str, float] = defaultdict(float)
        shares: defaultdict[str, float] = defaultdict(float)
        for word, weight in _weights(asked).items():
            grams = _grams(word)
            for gram in grams:
                weights[gram] += weight
                shares[gram] += 0 if word in STOP_WORDS else 1 / len(grams)
        columns = np.array([self._columns.get(gram, -1) for gram in weights], np.int32)
        known, rarity = columns >= 0, self._rarity[columns]
        weight_of = rarity * np.array(list(weights.values()), np.float32)
        share_of = rarity * np.array(list(shares.values()), np.float32)
        # Slicing the matrix through SciPy takes longer than all the rest.
        matrix, count = self._by_gram, len(self._lengths)
        starts = matrix.indptr[columns[known]]
        sizes = matrix.indptr[columns[known] + 1] - starts
        places = np.arange(sizes.sum()) + (starts - sizes.cumsum() + sizes).repeat(sizes)
        texts = matrix.indices[places]
        products = np.bincount(texts, matrix.data[places] * weight_of[known].repeat(sizes), count)
        covered = np.bincount(texts, share_of[known].repeat(sizes), count)
        cosines = products / self._lengths / max(float(weight_of @ weight_of) ** 0.5, _TINY)
        return cosines.astype(np.float32), (covered / max(share_of.sum(), _TINY)).astype(np.float32)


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
