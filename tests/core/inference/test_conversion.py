"""The prepared models against figures from PyTorch. Eight bits cost a little precision."""

import json

import numpy as np
import pytest

from balcao.core.inference import encoders, fetching, store
from tests.core.inference import reference

pytestmark = pytest.mark.slow

FIGURES = json.loads(reference.FIGURES.read_text())


def cosines(found, expected):
    return np.sum(found * expected, -1) / (
        np.linalg.norm(found, axis=-1) * np.linalg.norm(expected, axis=-1)
    )


@pytest.mark.parametrize(
    ("embedder", "reranker"), list(zip(reference.EMBEDDERS, reference.RERANKERS, strict=True))
)
def test_the_text_models_agree_with_the_reference(real_models, settings, embedder, reranker):
    settings.EMBEDDING_MODEL, settings.RERANKING_MODEL = embedder, reranker
    fetching.prepare_all(encoders.warm_up, print)

    vectors = encoders.embed(reference.TEXTS)
    logits = encoders.rerank(reference.QUESTION, reference.TEXTS)

    assert cosines(vectors[:, :: reference.STEP], np.array(FIGURES[embedder])).min() > 0.99
    assert logits == pytest.approx(FIGURES[reranker], abs=0.5)
    assert encoders.tag().startswith(f"{embedder}@")


def test_whisper_agrees_with_the_reference(real_models):
    from faster_whisper import WhisperModel

    whisper = WhisperModel(str(store.speech_folder()), compute_type="int8", local_files_only=True)
    half_a_minute = np.pad(reference.sound(), (0, 480_000 - len(reference.sound())))
    states = whisper.encode(whisper.feature_extractor(half_a_minute)[:, :3000])
    chances = [chance for _, chance in sorted(whisper.model.detect_language(states)[0])]

    expected = FIGURES[reference.LISTENER]
    found = np.asarray(states)[0, :150].mean(0)[:: reference.STEP]
    assert cosines(found, np.array(expected["states"])) > 0.99
    assert np.corrcoef(np.log(chances), expected["languages"])[0, 1] > 0.99
