import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.rules import classifier as module
from balcao.core.rules.classifier import Reading, load_or_train, train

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


def test_a_concept_carries_a_label_to_a_word_never_seen():
    def read(text):
        return Reading(tuple(text.split()), ("dish",) if text in {"bolo", "pudim", "sushi"} else ())

    taught = train(
        [("bolo", "food"), ("pudim", "food"), ("chuva", "weather"), ("sol", "weather")], read
    )
    assert taught.rank("sushi")[0][0] == "food"


def test_threads_get_the_same_answers(classifier):
    texts = [text for text, _ in EXAMPLES] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(classifier.rank, texts)) == [classifier.rank(text) for text in texts]


def test_a_cached_model_answers_alike_without_scikit_learn(tmp_path):
    expected = load_or_train(EXAMPLES, tmp_path).rank("bolo")
    script = f"""
import pathlib, sys
from balcao.core.rules.classifier import load_or_train
print(load_or_train({EXAMPLES!a}, pathlib.Path(sys.argv[1])).rank("bolo"), "sklearn" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert printed.strip() == f"{expected} False"


def test_a_new_example_gives_a_new_model(tmp_path):
    load_or_train(EXAMPLES, tmp_path)
    assert load_or_train([*EXAMPLES, ("violão", "music")], tmp_path).rank("violão")[0][0] == "music"


def test_a_new_reader_gives_a_new_model(tmp_path):
    load_or_train(EXAMPLES, tmp_path)
    backwards = load_or_train(EXAMPLES, tmp_path, lambda text: Reading((text[::-1],)))
    assert [backwards.rank(text)[0][0] for text, _ in EXAMPLES] == [label for _, label in EXAMPLES]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a model",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4000] + b"\xff" * 64 + data[4064:],
    ],
)
def test_a_damaged_cache_is_replaced(tmp_path, damage):
    expected = load_or_train(EXAMPLES, tmp_path).rank("bolo")
    (path,) = tmp_path.iterdir()
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    assert load_or_train(EXAMPLES, tmp_path).rank("bolo") == expected
    assert path.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert load_or_train(EXAMPLES, tmp_path / "file" / "models").rank("bolo")[0][0] == "food"


def test_old_models_are_dropped(tmp_path):
    for number in range(module.CACHED_MODELS + 2):
        load_or_train([*EXAMPLES, (f"gol {number}", "sport")], tmp_path)
    assert len(list(tmp_path.iterdir())) == module.CACHED_MODELS
