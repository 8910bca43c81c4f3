"""A linear classifier of short texts: trained by scikit-learn, run by numpy alone."""

import hashlib
import json
import math
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from balcao.core.rules.text import words

# Part of the cache key: raise it when the features, the training or the stored arrays change.
FORMAT = 1
GRAM_SIZES = (2, 3, 4, 5)
# The length of each group of features in a text's vector: letters, words, concepts, their pairs.
GROUP_WEIGHTS = (1.0, 0.6, 0.6, 0.5)
# Turns the margins of the support vector machines into shares that add up to 1.
SHARPNESS = 4.0
CACHED_MODELS = 4


@dataclass(frozen=True)
class Reading:
    """What the classifier sees of a text: its words, and the concepts a domain finds in them."""

    words: tuple[str, ...]
    concepts: tuple[str, ...] = ()


Reader = Callable[[str], Reading]


def read_plainly(text: str) -> Reading:
    return Reading(tuple(words(text)))


def _features(reading: Reading) -> tuple[list[str], ...]:
    """One list for each of GROUP_WEIGHTS. The prefixes keep the groups apart."""
    padded = [f" {word} " for word in reading.words]
    concepts = sorted(set(reading.concepts))
    return (
        [w[i : i + n] for w in padded for n in GRAM_SIZES for i in range(len(w) - n + 1)],
        [f"={word}" for word in reading.words]
        + [f"={a} {b}" for a, b in pairwise(("^", *reading.words, "$"))],
        [f"#{concept}" for concept in concepts],
        [f"#{a}+{b}" for a, b in combinations(concepts, 2)],
    )


@dataclass(frozen=True, eq=False)
class _Vocabulary:
    columns: Mapping[str, int]
    rarity: Sequence[float]

    def vector(self, groups: Iterable[list[str]]) -> tuple[list[int], list[float]]:
        """The columns and TF-IDF values of the known features."""
        columns: list[int] = []
        values: list[float] = []
        for group, weight in zip(groups, GROUP_WEIGHTS, strict=True):
            known = Counter(c for c in map(self.columns.get, group) if c is not None)
            raw = [self.rarity[c] * (1 + math.log(n) if n > 1 else 1) for c, n in known.items()]
            if raw:
                scale = weight / math.hypot(*raw)
                columns.extend(known)
                values.extend(value * scale for value in raw)
        return columns, values


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained model. Nothing in it changes, so threads can share one."""

    labels: tuple[str, ...]
    _vocabulary: _Vocabulary
    _weights: NDArray[np.float32]
    _bias: NDArray[np.float32]
    _read: Reader

    def rank(self, text: str) -> list[tuple[str, float]]:
        """Every label with its share of the confidence, best first."""
        columns, values = self._vocabulary.vector(_features(self._read(text)))
        margins = np.array(values) @ self._weights[columns] + self._bias
        odds = np.exp(SHARPNESS * (margins - margins.max()))
        shares: list[float] = (odds / odds.sum()).tolist()
        return sorted(zip(self.labels, shares, strict=True), key=lambda pair: -pair[1])


def train(examples: Sequence[tuple[str, str]], read: Reader = read_plainly) -> Classifier:
    """Learn from (text, label) pairs. The same pairs always give the same model."""
    # These imports take a second, which a process that finds a cached model need not spend.
    from scipy.sparse import csr_matrix  # type: ignore[import-untyped,unused-ignore]
    from sklearn.svm import LinearSVC  # type: ignore[import-untyped,unused-ignore]

    if len({label for _, label in examples}) < 2:
        raise ValueError("Training needs examples of at least two labels.")
    texts = [_features(read(text)) for text, _ in examples]
    seen = Counter(name for groups in texts for group in groups for name in dict.fromkeys(group))
    vocabulary = _Vocabulary(
        {name: column for column, name in enumerate(seen)},
        [1 + math.log((1 + len(texts)) / (1 + count)) for count in seen.values()],
    )
    columns: list[int] = []
    values: list[float] = []
    starts = [0]
    for groups in texts:
        row_columns, row_values = vocabulary.vector(groups)
        columns += row_columns
        values += row_values
        starts.append(len(columns))
    matrix = csr_matrix((values, columns, starts), shape=(len(texts), len(seen)))
    machine = LinearSVC(C=0.7, class_weight="balanced", dual=True, tol=0.01, random_state=0)
    machine.fit(matrix, [label for _, label in examples])
    weights, bias = machine.coef_, machine.intercept_
    if len(machine.classes_) == 2:  # scikit-learn then keeps the second label's row only
        weights, bias = np.vstack([-weights, weights]), np.hstack([-bias, bias])
    return Classifier(
        tuple(machine.classes_.tolist()),
        vocabulary,
        np.ascontiguousarray(weights.T, dtype=np.float32),
        bias.astype(np.float32),
        read,
    )


def load_or_train(
    examples: Sequence[tuple[str, str]], cache_dir: Path, read: Reader = read_plainly
) -> Classifier:
    """Like `train`, but reuses the model that the same examples gave before."""
    # Hashing the readings, not the texts, makes a change to the reader retrain too.
    readings = [(vars(read(text)), label) for text, label in examples]
    key = hashlib.sha256(json.dumps([FORMAT, readings]).encode()).hexdigest()[:32]
    path = cache_dir / f"classifier-{key}.npz"
    damage = (OSError, EOFError, ValueError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error)
    with suppress(*damage):
        return _load(path, read)
    classifier = train(examples, read)
    with suppress(OSError):  # a full or read-only disk only costs the next start some seconds
        _save(classifier, path)
        _drop_old_models(cache_dir)
    return classifier


def _load(path: Path, read: Reader) -> Classifier:
    with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
        labels, names = json.loads(stored["names"].tobytes())
        rarity, weights, bias = stored["rarity"], stored["weights"], stored["bias"]
    if weights.shape != (len(names), len(labels)) or weights.shape != rarity.shape + bias.shape:
        raise ValueError("The stored arrays do not fit together.")
    columns = {name: column for column, name in enumerate(names)}
    return Classifier(tuple(labels), _Vocabulary(columns, rarity.tolist()), weights, bias, read)


def _save(classifier: Classifier, path: Path) -> None:
    names = json.dumps([classifier.labels, list(classifier._vocabulary.columns)])
    path.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be reading, so the file appears whole or not at all.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        np.savez(
            draft,
            names=np.frombuffer(names.encode(), dtype=np.uint8),
            rarity=np.array(classifier._vocabulary.rarity),
            weights=classifier._weights,
            bias=classifier._bias,
        )
        draft.replace(path)


def _drop_old_models(cache_dir: Path) -> None:
    """Every new example makes a new file of some megabytes."""
    models = sorted(cache_dir.glob("classifier-*.npz"), key=lambda path: path.stat().st_mtime_ns)
    for path in models[:-CACHED_MODELS]:
        path.unlink(missing_ok=True)
