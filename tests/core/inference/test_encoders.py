import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from balcao.core.inference import encoders, fetching, store, tokens
from tests.core.inference import tiny
from tests.running import ROOT, eventually

TEXTS = [f"{letter * 3} " * (at * 7 % 23 + 1) for at, letter in enumerate("abcdefghijklmnop" * 3)]
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=200)


@pytest.fixture
def prepared(originals):
    fetching.prepare_all(encoders.warm_up, print)


def test_models_that_appear_are_noticed(originals):
    assert encoders.tag() is encoders.embed(["oi"]) is None
    fetching.prepare_all(lambda: None, print)

    assert eventually(encoders.tag, seconds=10).startswith("embedder@")


def test_a_text_gets_the_same_result_alone_in_a_list_and_from_many_threads(prepared):
    with ThreadPoolExecutor(8) as pool:
        listed = pool.submit(encoders.embed, TEXTS)
        vectors = list(pool.map(lambda text: encoders.embed([text])[0], TEXTS))
        logits = list(pool.map(lambda text: encoders.rerank("qual", [text])[0], TEXTS))

    assert np.allclose(listed.result(), vectors, atol=0.01)
    assert not np.allclose(vectors[0], vectors[1], atol=0.01)
    assert encoders.rerank("qual", TEXTS) == pytest.approx(logits, abs=0.01)


def test_changing_a_vector_does_not_change_the_remembered_one(prepared):
    encoders.embed(["oi"])[:] = 0

    assert np.linalg.norm(encoders.embed(["oi"])) == pytest.approx(1)


def test_no_texts_give_no_rows(prepared):
    assert encoders.embed([]).shape == (0, tiny.WIDTH)
    assert encoders.rerank("oi", []) == []


@hypothesis_settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(ANY_TEXT, ANY_TEXT)
def test_any_text_gets_a_unit_vector_and_a_score(prepared, first, second):
    vectors = encoders.embed([first, second * 50])

    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1], abs=1e-5)
    assert np.isfinite(encoders.rerank(first * 50, [second, second * 50])).all()


@pytest.mark.parametrize(
    ("question", "passage", "kept"), [(3, 99, (3, 17)), (99, 3, (17, 3)), (99, 99, (10, 10))]
)
def test_the_longer_text_of_a_pair_is_cut_first(prepared, question, passage, kept):
    pair = tokens.load(store.text_folders()[1]).pair("a " * question, "b " * passage, 23)

    assert tuple(pair.ids.count(tiny.TOKENS.index(letter)) for letter in "ab") == kept


@pytest.mark.slow
def test_the_real_vocabulary_takes_any_text(real_models):
    vectors = encoders.embed(["", " \n", "\0", "\ud83d", "a" * 100_000, "<s> </s> <mask>"])

    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * 6, abs=1e-5)


@pytest.mark.slow
def test_a_server_without_models_imports_none_of_their_libraries():
    script = "import sys, balcao.wsgi, balcao.urls, balcao.celery; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()

    assert "balcao.core.inference.encoders" in imported
    assert not {"ctranslate2", "sentencepiece", "huggingface_hub"} & set(imported)
