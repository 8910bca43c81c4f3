"""The two text models. Each function returns None while they are off or not ready."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from balcao.core.db.batching import Batcher
from balcao.core.inference import store, tokens
from balcao.core.inference.store import Manifest
from balcao.core.inference.tokens import Tokens, Vocabulary
from balcao.core.jobs.services import pacing

Vectors = NDArray[np.float32]

# Each model runs two batches at once, on one core each, with one copy of its weights. Long lists
# take turns at one of the two, which leaves the other to customers' messages.
LANES = 2
# Larger batches are no faster on a CPU, and their memory is never given back.
BATCH_TOKENS = 512
# A message and its clauses.
FEW = 12
REMEMBERED_TEXTS = 128


def tag() -> str | None:
    """Names the embedding model and its revision. Vectors with different tags do not compare."""
    ready = _ready()
    return ready.tag if ready else None


def embed(texts: Sequence[str]) -> Vectors | None:
    """One row of length 1 for each text."""
    models = _models()
    if not models:
        return None
    return models.embed_few(texts) if 0 < len(texts) <= FEW else models.embed(texts)


def rerank(question: str, passages: Sequence[str]) -> list[float] | None:
    """A logit for each passage: the higher, the better it answers."""
    models = _models()
    return models.rerank(question, passages) if models else None


def warm_up() -> None:
    """Load the models now, if they are ready."""
    _look.cache_clear()
    embed([""])
    rerank("", [""])


class _Ready(NamedTuple):
    tag: str
    embedding: Path
    reranking: Path


class _Encoder:
    def __init__(self, folder: Path, vocabularies: dict[str, Vocabulary]) -> None:
        import ctranslate2

        self.manifest = Manifest.read(folder)
        digest = self.manifest.vocabulary_digest
        if digest not in vocabularies:
            vocabularies[digest] = tokens.load(folder)
        self.vocabulary = vocabularies[digest]
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=LANES, intra_threads=1
        )
        self._long_list = threading.Lock()

    def run(self, inputs: Sequence[Tokens], pool: Callable[[Vectors], Vectors]) -> list[Vectors]:
        """For each input, what `pool` makes of its tokens' states."""
        batches = _batches([len(each.ids) for each in inputs])
        found = {}
        for batch in batches:
            ids = [inputs[index].ids for index in batch]
            types = [inputs[index].types for index in batch]
            # It runs on a core of its own, so another worker may have the interpreter meanwhile.
            with pacing.computing(), self._long_list if len(batches) > 1 else nullcontext():
                output = self._model.forward_batch(
                    ids, token_type_ids=types if self.manifest.has_token_types else None
                )
            for index, states in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                found[index] = pool(states[: len(inputs[index].ids)])
        return [found[index] for index in range(len(inputs))]


class _Models:
    def __init__(self, ready: _Ready) -> None:
        vocabularies: dict[str, Vocabulary] = {}
        self._embedder = _Encoder(ready.embedding, vocabularies)
        self._reranker = _Encoder(ready.reranking, vocabularies)
        with np.load(ready.reranking / store.HEAD) as head:
            self._head = dict(head)
        self._remembered: OrderedDict[str, Vectors] = OrderedDict()
        self._batcher = Batcher(self._fill)

    def embed_few(self, texts: Sequence[str]) -> Vectors:
        """Most of a short text's cost is the call, so those of several turns share one."""
        found = {text: self._remembered.get(text) for text in texts}
        if any(vector is None for vector in found.values()):
            with pacing.computing():
                self._batcher.add(found)
        return np.array([found[text] for text in texts])

    def _fill(self, wanted: list[dict[str, Vectors | None]]) -> None:
        missing = list({text: 0 for each in wanted for text in each if each[text] is None})
        made = dict(zip(missing, self.embed(missing), strict=True))
        for each in wanted:
            each.update({text: made[text] for text in each if each[text] is None})
        self._remembered.update(made)
        while len(self._remembered) > REMEMBERED_TEXTS:
            self._remembered.popitem(last=False)

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.empty((0, self.embed([""]).shape[1]), np.float32)
        model = self._embedder
        inputs = [model.vocabulary.single(text, model.manifest.max_tokens) for text in texts]
        return np.array(model.run(inputs, self._vector))

    def rerank(self, question: str, passages: Sequence[str]) -> list[float]:
        model, limit = self._reranker, self._reranker.manifest.max_tokens
        inputs = [model.vocabulary.pair(question, passage, limit) for passage in passages]
        return [float(logit) for logit in model.run(inputs, self._logit)]

    def _vector(self, states: Vectors) -> Vectors:
        pooled = states.mean(axis=0) if self._embedder.manifest.pools_by_mean else states[0]
        return np.asarray(pooled / np.linalg.norm(pooled))

    def _logit(self, states: Vectors) -> Vectors:
        hidden = np.tanh(self._head["hidden"] @ states[0] + self._head["hidden_bias"])
        return np.asarray(self._head["output"] @ hidden + self._head["output_bias"])


def _batches(lengths: Sequence[int]) -> list[list[int]]:
    """Positions, grouped by length so that little of a batch is padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(index)
    return batches


_loading = threading.Lock()
_load = lru_cache(maxsize=1)(_Models)


def _models() -> _Models | None:
    ready = _ready()
    if not ready:
        return None
    with _loading:
        return _load(ready)


def _ready() -> _Ready | None:
    """The disk is asked once a second."""
    if not settings.USE_MODELS:
        return None
    wanted = (settings.MODELS_DIR, settings.EMBEDDING_MODEL, settings.RERANKING_MODEL)
    return _look(wanted, int(time.monotonic()))


@lru_cache(maxsize=1)
def _look(*_key: object) -> _Ready | None:
    folders = store.text_folders()
    return _Ready(Manifest.read(folders[0]).tag, *folders) if folders else None
