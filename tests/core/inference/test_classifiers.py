import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from balcao.core.inference import classifiers, encoders
from balcao.core.text import classifier

EXAMPLES = [("bolo de fubá", "food"), ("chuva forte", "other")]


@pytest.fixture
def trainings(settings, tmp_path, monkeypatch):
    """Lists the senses of each training."""
    settings.CLASSIFIER_CACHE, settings.MODELS_DIR = tmp_path / "cache", tmp_path / "models"
    done, train = [], classifier.train

    def train_here(examples, senses, apart):
        done.append(senses)
        return train(examples, senses)

    monkeypatch.setattr(classifier, "train", train_here)
    return done


@pytest.fixture
def start(trainings, tmp_path):
    """Gives the shelf of a process that has just started."""

    def started():
        trainings.clear()
        return classifiers.Shelf({"acts": lambda: EXAMPLES}, str, tmp_path / "none", lambda c: c)

    return started


def food(shelf):
    return shelf.current().odds(["bolo"])[0]["food"]


def test_the_next_process_trains_nothing(start, trainings):
    assert food(start()) == food(start())
    assert trainings == []


def test_a_damaged_file_is_replaced(start, settings):
    start().warm_up()
    path = next(settings.CLASSIFIER_CACHE.iterdir())
    path.write_bytes(b"damaged")
    assert food(start()) > 0.5
    assert classifier.load(path)


def test_a_folder_that_cannot_be_written_is_done_without(start, settings):
    settings.CLASSIFIER_CACHE.touch()
    assert food(start()) > 0.5


def test_old_versions_are_dropped(start, settings):
    settings.CLASSIFIER_CACHE.mkdir()
    for number in range(6):
        (settings.CLASSIFIER_CACHE / f"acts-{number}.npz").touch()
    start().warm_up()
    assert len(list(settings.CLASSIFIER_CACHE.glob("acts-*"))) == classifiers.KEPT_VERSIONS


def test_words_answer_while_the_examples_are_being_embedded(
    start, trainings, settings, monkeypatch
):
    started, allowed = threading.Event(), threading.Event()

    def embed(texts):
        started.set()
        assert allowed.wait(60)
        return np.eye(len(texts), 2, dtype=np.float32)

    monkeypatch.setattr(encoders, "tag", lambda: "a/model@1")
    monkeypatch.setattr(encoders, "embed", embed)
    shelf = start()
    by_words = shelf.current()
    assert not started.is_set()
    with ThreadPoolExecutor(1) as pool:
        warming = pool.submit(shelf.warm_up)
        assert started.wait(60)
        meanwhile = shelf.current()
        allowed.set()
        warming.result()
    assert meanwhile is by_words
    assert shelf.current() is not by_words

    shutil.rmtree(settings.CLASSIFIER_CACHE)
    start().warm_up()
    assert trainings == []
