import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from balcao.core.inference import encoders
from balcao.core.text import classifier
from gatte.bot.reading import classifiers

EXAMPLES = [("bolo de fubá", "name"), ("chuva forte", "other")]


@pytest.fixture
def trainings(settings, tmp_path, monkeypatch):
    """A process that has just started, with few examples. Lists the senses of each training."""
    settings.CLASSIFIER_CACHE, settings.MODELS_DIR = tmp_path / "cache", tmp_path / "models"
    done, train = [], classifier.train

    def train_here(examples, senses, apart):
        done.append(senses)
        return train(EXAMPLES, senses)

    monkeypatch.setattr(classifiers, "SHIPPED", tmp_path / "none")
    monkeypatch.setattr(classifiers, "_ready", {})
    monkeypatch.setattr(classifier, "train", train_here)
    return done


def restart(trainings):
    classifiers._ready.clear()
    trainings.clear()


def test_a_first_start_trains_nothing(settings, tmp_path, monkeypatch):
    """When this fails, the examples or their spelling have changed: run `make trained`."""
    settings.CLASSIFIER_CACHE = tmp_path
    monkeypatch.setattr(classifiers, "_ready", {})
    monkeypatch.setattr(classifier, "train", None)
    assert classifiers.current().wishes("quero abrir um chamado")[0].act == "ticket"
    assert len(list(classifiers.SHIPPED.iterdir())) == len(classifiers.HEADS)


def test_the_next_process_trains_nothing(trainings):
    expected = classifiers.current().name_odds("bolo")
    restart(trainings)
    assert classifiers.current().name_odds("bolo") == expected
    assert trainings == []


def test_a_damaged_file_is_replaced(trainings, settings):
    classifiers.warm_up()
    path = next(settings.CLASSIFIER_CACHE.iterdir())
    path.write_bytes(b"damaged")
    restart(trainings)
    assert classifiers.current().name_odds("bolo") > 0.5
    assert classifier.load(path)


def test_a_folder_that_cannot_be_written_is_done_without(trainings, settings):
    settings.CLASSIFIER_CACHE.touch()
    assert classifiers.current().name_odds("bolo") > 0.5


def test_old_versions_are_dropped(trainings, settings):
    settings.CLASSIFIER_CACHE.mkdir()
    for number in range(6):
        (settings.CLASSIFIER_CACHE / f"acts-{number}.npz").touch()
    classifiers.warm_up()
    assert len(list(settings.CLASSIFIER_CACHE.glob("acts-*"))) == classifiers.KEPT_VERSIONS


def test_words_answer_while_the_examples_are_being_embedded(trainings, settings, monkeypatch):
    started, allowed = threading.Event(), threading.Event()

    def embed(texts):
        started.set()
        assert allowed.wait(60)
        return np.eye(len(texts), 2, dtype=np.float32)

    monkeypatch.setattr(encoders, "tag", lambda: "a/model@1")
    monkeypatch.setattr(encoders, "embed", embed)
    by_words = classifiers.current()
    assert not started.is_set()
    with ThreadPoolExecutor(1) as pool:
        warming = pool.submit(classifiers.warm_up)
        assert started.wait(60)
        meanwhile = classifiers.current()
        allowed.set()
        warming.result()
    assert meanwhile is by_words
    assert classifiers.current() is not by_words

    shutil.rmtree(settings.CLASSIFIER_CACHE)
    restart(trainings)
    classifiers.warm_up()
    assert trainings == []
