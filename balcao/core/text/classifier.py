"""A classifier of short texts: trained by scikit-learn, run by numpy alone.

Linear support vector machines judge a text's letters and words. Where texts can be embedded, a
kernel regression judges its meaning too. Trained apart and added up, the two err less than one
model over both, which leans on a text's topic and overlooks its wording.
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
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from balcao.core.text.normalising import words

# Part of the fingerprint: raise it when the features, the training or the stored arrays change.
FORMAT = 4
GRAM_SIZES = (2, 3, 4, 5)
STEM_LETTERS = 5
# The length of each group of features in a text's vector: letters, words, pairs of stems.
GROUP_WEIGHTS = (1.0, 0.8, 0.5)
# A feature of each group counts when this many examples have it. The rest are many, and noise.
LEAST_EXAMPLES = (2, 1, 2)
# How fast an example's say falls with its distance from a text, between embeddings of length 1.
KERNEL_DECAY = 1.25
# These turn scores into shares that add up to 1, and are about as often right as they claim.
SHARPNESS = 4.5
SHARPNESS_WITH_MEANING = 3.8
REMEMBERED_TEXTS = 128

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


WORDS = Senses()


def _features(spelt: str) -> tuple[list[str], ...]:
    """One list for each of GROUP_WEIGHTS. The signs keep the groups apart."""
    found = spelt.split()
    padded = [f" {word} " for word in found]
    stems = sorted({word[:STEM_LETTERS] for word in found})
    return (
        [w[i : i + n] for w in padded for n in GRAM_SIZES for i in range(len(w) - n + 1)],
        [f"={word}" for word in found] + [f"={a} {b}" for a, b in pairwise(("^", *found, "$"))],
        [f"{a}+{b}" for a, b in combinations(stems, 2)],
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
    weights: Vectors
    bias: Vectors
    # The examples' embeddings, and what nearness to each adds to each label. Both may be empty.
    anchors: Vectors
    pulls: Vectors


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained model. Threads can share one."""

    _model: _Model
    _senses: Senses
    # A turn asks about the same text several times.
    _remembered: dict[str, dict[str, float]] = field(default_factory=dict)

    def odds(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """For each text, every label's share of the confidence."""
        known = {text: self._remembered.get(text) for text in texts}
        new = [text for text, odds in known.items() if odds is None]
        made = dict(zip(new, self._judge(new), strict=True))
        if len(self._remembered) > REMEMBERED_TEXTS:
            self._remembered.clear()
        self._remembered.update(made)
        return [known[text] or made[text] for text in texts]

    def _judge(self, texts: Sequence[str]) -> list[dict[str, float]]:
        if not texts:
            return []
        model, senses = self._model, self._senses
        rows = (model.vocabulary.vector(senses.spell(text)) for text in texts)
        scores = np.array([np.array(values) @ model.weights[columns] for columns, values in rows])
        scores += model.bias
        if senses.embed:
            # A matrix product would wake the linear algebra library's threads, for little work.
            cosines = np.einsum("td,ad->ta", senses.embed(texts), model.anchors)
            scores += np.einsum("ta,al->tl", np.exp(2 * KERNEL_DECAY * (cosines - 1)), model.pulls)
        sharpness = SHARPNESS_WITH_MEANING if senses.embed else SHARPNESS
        odds = np.exp(sharpness * (scores - scores.max(axis=1, keepdims=True)))
        return [dict(zip(model.labels, (row / row.sum()).tolist(), strict=True)) for row in odds]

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
            np.savez_compressed(
                draft,
                names=np.frombuffer(names.encode(), dtype=np.uint8),
                rarity=np.array(model.vocabulary.rarity),
                weights=model.weights.astype(np.float16),
                bias=model.bias,
                anchors=model.anchors,
                pulls=model.pulls,
            )
            draft.replace(path)


def load(path: Path, senses: Senses = WORDS) -> Classifier | None:
    """A saved classifier, or None if its file is missing or damaged."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            labels, names = json.loads(stored["names"].tobytes())
            rarity = stored["rarity"]
            arrays = [stored[n].astype(np.float32) for n in ("weights", "bias", "anchors", "pulls")]
    except (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None
    vocabulary = _Vocabulary({name: column for column, name in enumerate(names)}, rarity.tolist())
    return Classifier(_Model(tuple(labels), vocabulary, *arrays), senses)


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
    vectors = senses.embed(texts) if senses.embed else np.empty((0, 0), np.float32)
    lesson = ([senses.spell(text) for text in texts], vectors, labels)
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
    from scipy.sparse import csr_matrix
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.svm import LinearSVC

    vocabulary = _vocabulary(texts)
    columns: list[int] = []
    values: list[float] = []
    starts = [0]
    for text in texts:
        row_columns, row_values = vocabulary.vector(text)
        columns += row_columns
        values += row_values
        starts.append(len(columns))
    matrix = csr_matrix((values, columns, starts), shape=(len(texts), len(vocabulary.rarity)))
    machine = LinearSVC(C=0.7, dual=True, tol=0.1, random_state=0).fit(matrix, labels)
    weights, bias = machine.coef_, machine.intercept_
    if len(machine.classes_) == 2:  # scikit-learn then keeps the second label's row only
        weights, bias = np.vstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    pulls = vectors
    if len(vectors):
        targets = (np.array(labels)[:, None] == machine.classes_).astype(np.float32)
        regression = KernelRidge(alpha=0.2, kernel="rbf", gamma=KERNEL_DECAY)
        pulls = regression.fit(vectors, targets).dual_coef_
    # Rounded as it will be stored, in steps that compress well.
    arrays = ((np.round(weights.T * 1024) / 1024).astype(np.float16), bias, vectors, pulls)
    return _Model(
        tuple(machine.classes_.tolist()),
        vocabulary,
        *(np.ascontiguousarray(array, dtype=np.float32) for array in arrays),
    )


def _vocabulary(texts: Sequence[str]) -> _Vocabulary:
    seen: list[Counter[str]] = [Counter() for _ in GROUP_WEIGHTS]
    for text in texts:
        for counts, group in zip(seen, _features(text), strict=True):
            counts.update(dict.fromkeys(group, 1))
    kept = {
        name: count
        for counts, least in zip(seen, LEAST_EXAMPLES, strict=True)
        for name, count in counts.items()
        if count >= least
    }
    return _Vocabulary(
        {name: column for column, name in enumerate(kept)},
        [1 + math.log((1 + len(texts)) / (1 + count)) for count in kept.values()],
    )
