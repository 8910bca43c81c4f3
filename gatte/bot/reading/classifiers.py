"""The classifiers of this process: trained once, and kept on disk."""

import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

from balcao.core.text import classifier
from balcao.core.text.classifier import Classifier, Example, Senses
from gatte.bot.reading import corpus
from gatte.bot.reading.spelling import standardise
from gatte.bot.reading.wishes import Classifiers, phrase_book

_training = threading.Lock()


def current() -> Classifiers:
    """The best that are ready."""
    with _training:
        return _by_words()


def warm_up() -> None:
    """Train and save whatever is missing."""
    current()


@cache
def _by_words() -> Classifiers:
    acts = corpus.acts()
    heads = [
        _head(settings.CLASSIFIER_CACHE, name, examples)
        for name, examples in (
            ("acts", acts),
            ("urgencies", corpus.urgencies()),
            ("names", corpus.names()),
        )
    ]
    return Classifiers(heads[0], heads[1], heads[2], phrase_book(acts))


def _head(folder: Path, name: str, examples: list[Example]) -> Classifier:
    senses = Senses(standardise)
    path = folder / f"{name}-{classifier.fingerprint(examples, senses)}.npz"
    if saved := classifier.load(path, senses):
        return saved
    trained = classifier.train(examples, senses, apart=True)
    with suppress(OSError):  # a full or read-only disk only costs the next start some seconds
        trained.save(path)
    return trained
