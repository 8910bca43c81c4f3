import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.text.classifier import Senses, fingerprint, load, train

EXAMPLES = [
    ("vai chover amanhã", "weather"),
    ("previsão de chuva e frio", "weather"),
    ("receita de bolo", "food"),
    ("quero almoçar feijoada", "food"),
    ("quem ganhou o jogo", "sport"),
    ("placar do futebol", "sport"),
]


@pytest.fixture(scope="module")
def classifier():
    return train(EXAMPLES)


def test_a_misspelt_text_gets_the_label_of_its_like(classifier):
    assert classifier.rank("RECEYTA de bôlo")[0][0] == "food"


@settings(derandomize=True, max_examples=50, deadline=None)
@given(text=st.text())
def test_any_text_ranks_every_label_best_first(classifier, text):
    labels, shares = zip(*classifier.rank(text), strict=True)
    assert sorted(labels) == ["food", "sport", "weather"]
    assert list(shares) == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1)


def test_two_labels_are_enough():
    pair = train(EXAMPLES[:4])
    assert [pair.rank(text)[0][0] for text in ("chuva", "bolo")] == ["weather", "food"]


@pytest.mark.parametrize("examples", [[], EXAMPLES[:2]])
def test_fewer_than_two_labels_are_refused(examples):
    with pytest.raises(ValueError, match="two labels"):
        train(examples)


def test_an_embedding_carries_a_label_to_a_word_never_seen(tmp_path):
    def embed(texts):
        dishes = {"bolo", "pudim", "sushi"}
        return np.array([[text in dishes, text not in dishes] for text in texts], np.float32)

    senses = Senses(embed=embed)
    examples = [("bolo", "food"), ("pudim", "food"), ("chuva", "weather"), ("sol", "weather")]
    train(examples, senses).save(tmp_path / "model.npz")
    taught = load(tmp_path / "model.npz", senses)
    assert [taught.rank(text)[0][0] for text in ("sushi", "neve")] == ["food", "weather"]


def test_threads_get_the_same_answers(classifier):
    texts = [text for text, _ in EXAMPLES] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(classifier.rank, texts)) == [classifier.rank(text) for text in texts]


def test_training_apart_gives_the_same_model_without_importing_scikit_learn(classifier):
    script = f"""
import sys
from balcao.core.text.classifier import train
print(train({EXAMPLES!a}, apart=True).rank("bolo"), "sklearn" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == f"{classifier.rank('bolo')} False"


def test_a_saved_model_answers_alike(classifier, tmp_path):
    path = tmp_path / "new" / "model.npz"
    classifier.save(path)
    assert load(path).rank("bolo") == classifier.rank("bolo")


def test_the_fingerprint_follows_the_examples_and_their_spelling():
    changed = (fingerprint(EXAMPLES[1:]), fingerprint(EXAMPLES, Senses(spell=str.upper)))
    assert fingerprint(EXAMPLES) == fingerprint(list(EXAMPLES))
    assert fingerprint(EXAMPLES) not in changed


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a model",
        lambda data: data[: len(data) // 2],
        lambda data: data[:1000] + b"\xff" * 64 + data[1064:],
    ],
)
def test_a_damaged_file_is_not_loaded(classifier, tmp_path, damage):
    path = tmp_path / "model.npz"
    classifier.save(path)
    path.write_bytes(damage(path.read_bytes()))
    assert load(path) is None
