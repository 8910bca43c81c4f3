"""A linear classifier of short texts: trained by scikit-learn, run by numpy alone.

It sees a text's character n-grams, its words and their pairs and, if given one, its embedding.
"""

import hashlib
import json
import math
import os
import pickle
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from balcao.core.rules.text import words

# Part of the fingerprint: raise it when the features, the training or the stored arrays change.
FORMAT = 2
GRAM_SIZES = (2, 3, 4, 5)
# The length of each group of features in a text's vector: letters, then words.
GROUP_WEIGHTS = (1.0, 0.6)
EMBEDDING_WEIGHT = 1.0
# Turns the margins of the support vector machines into shares that add up to 1.
SHARPNESS = 4.5

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors]
# A text and its label.
Example = tuple[str, str]


def _plain(text: str) -> str:
    return " ".join(words(text))


@dataclass(frozen=True)
class Senses:
    """How a classifier sees a text: as words between spaces, and as a vector of length 1."""

    spell: Callable[[str], str] = _plain
    embed: Embed | None = None

    def vectors(self, texts: Sequence[str]) -> Vectors:
        if self.embed is None:
            return np.zeros((len(texts), 0), dtype=np.float32)
        return EMBEDDING_WEIGHT * self.embed(texts)


WORDS = Senses()


def _features(spelt: str) -> tuple[list[str], ...]:
    """One list for each of GROUP_WEIGHTS. The prefix keeps the groups apart."""
    found = spelt.split()
    padded = [f" {word} " for word in found]
    return (
        [w[i : i + n] for w in padded for n in GRAM_SIZES for i in range(len(w) - n + 1)],
        [f"={word}" for word in found] + [f"={a} {b}" for a, b in pairwise(("^", *found, "$"))],
    )


@dataclass(frozen=True, eq=False)
class _Vocabulary:
    columns: Mapping[str, int]
    rarity: Sequence[float]

    def vector(self, spelt: str) -> tuple[list[int], list[float]]:
        """The columns and TF-IDF values of the known features."""
        columns: list[int] = []
        values: list[float] = []
        for group, weight in zip(_features(spelt), GROUP_WEIGHTS, strict=True):
            known = Counter(c for c in map(self.columns.get, group) if c is not None)
            raw = [self.rarity[c] * (1 + math.log(n) if n > 1 else 1) for c, n in known.items()]
            if raw:
                scale = weight / math.hypot(*raw)
                columns.extend(known)
                values.extend(value * scale for value in raw)
        return columns, values


@dataclass(frozen=True, eq=False)
class _Model:
    labels: tuple[str, ...]
    vocabulary: _Vocabulary
    # A row for each feature of the vocabulary, then one for each dimension of the embedding.
    weights: Vectors
    bias: Vectors


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained model. Nothing in it changes, so threads can share one."""

    _model: _Model
    _senses: Senses

    def odds(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """For each text, every label's share of the confidence."""
        model = self._model
        dense = model.weights[len(model.vocabulary.columns) :]
        found = []
        for text, vector in zip(texts, self._senses.vectors(texts), strict=True):
            columns, values = model.vocabulary.vector(self._senses.spell(text))
            margins = np.array(values) @ model.weights[columns] + vector @ dense + model.bias
            odds = np.exp(SHARPNESS * (margins - margins.max()))
            found.append(dict(zip(model.labels, (odds / odds.sum()).tolist(), strict=True)))
        return found

    def rank(self, text: str) -> list[tuple[str, float]]:
        """Every label with its share of the confidence, best first."""
        return sorted(self.odds([text])[0].items(), key=lambda pair: -pair[1])

    def save(self, path: Path) -> None:
        model = self._model
        names = json.dumps([model.labels, list(model.vocabulary.columns)])
        path.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be reading, so the file appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / "draft.npz"
            np.savez(
                draft,
                names=np.frombuffer(names.encode(), dtype=np.uint8),
                rarity=np.array(model.vocabulary.rarity),
                weights=model.weights,
                bias=model.bias,
            )
            draft.replace(path)


def load(path: Path, senses: Senses = WORDS) -> Classifier | None:
    """A saved classifier, or None if its file is missing or damaged."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            labels, names = json.loads(stored["names"].tobytes())
            rarity, weights, bias = stored["rarity"], stored["weights"], stored["bias"]
    except (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None
    vocabulary = _Vocabulary({name: column for column, name in enumerate(names)}, rarity.tolist())
    return Classifier(_Model(tuple(labels), vocabulary, weights, bias), senses)


def fingerprint(examples: Sequence[Example], senses: Senses = WORDS) -> str:
    """Changes with the examples and with their spelling. It embeds nothing."""
    seen = [(text, senses.spell(text), label) for text, label in examples]
    return hashlib.sha256(json.dumps([FORMAT, seen]).encode()).hexdigest()[:32]


def train(
    examples: Sequence[Example], senses: Senses = WORDS, *, apart: bool = False
) -> Classifier:
    """Learn from examples. The same ones always give the same model.

    With `apart`, a child process does the fitting, and takes scikit-learn's memory away with it.
    """
    labels = [label for _, label in examples]
    if len(set(labels)) < 2:
        raise ValueError("Training needs examples of at least two labels.")
    texts = [text for text, _ in examples]
    lesson = ([senses.spell(text) for text in texts], senses.vectors(texts), labels)
    if not apart:
        return Classifier(_fit(*lesson), senses)
    child = subprocess.run(
        [sys.executable, "-c", f"import {__name__} as module; module._fit_for_parent()"],
        input=pickle.dumps(lesson),
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    return Classifier(pickle.loads(child.stdout), senses)


def _fit_for_parent() -> None:
    pickle.dump(_fit(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def _fit(texts: Sequence[str], vectors: Vectors, labels: Sequence[str]) -> _Model:
    # These imports take a second, which a process that finds a saved model need not spend.
    from scipy.sparse import csr_matrix, hstack
    from sklearn.svm import LinearSVC

    seen = Counter(
        name for text in texts for group in _features(text) for name in dict.fromkeys(group)
    )
    vocabulary = _Vocabulary(
        {name: column for column, name in enumerate(seen)},
        [1 + math.log((1 + len(texts)) / (1 + count)) for count in seen.values()],
    )
    columns: list[int] = []
    values: list[float] = []
    starts = [0]
    for text in texts:
        row_columns, row_values = vocabulary.vector(text)
        columns += row_columns
        values += row_values
        starts.append(len(columns))
    matrix = csr_matrix((values, columns, starts), shape=(len(texts), len(seen)))
    machine = LinearSVC(C=0.7, class_weight="balanced", dual=True, tol=0.01, random_state=0)
    machine.fit(hstack([matrix, csr_matrix(vectors)], format="csr"), labels)
    weights, bias = machine.coef_, machine.intercept_
    if len(machine.classes_) == 2:  # scikit-learn then keeps the second label's row only
        weights, bias = np.vstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return _Model(
        tuple(machine.classes_.tolist()),
        vocabulary,
        np.ascontiguousarray(weights.T, dtype=np.float32),
        bias.astype(np.float32),
    )
