"""The classifiers of this process: trained once, and kept on disk for the next."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

from balcao.core.inference import encoders
from balcao.core.text import classifier
from balcao.core.text.classifier import Senses, Vectors
from gatte.bot.reading import corpus
from gatte.bot.reading.spelling import unambiguous
from gatte.bot.reading.wishes import Classifiers, phrase_book

HEADS = {"acts": corpus.acts, "urgencies": corpus.urgencies, "names": corpus.names}
# Every change to the examples makes new files, and two versions may share a folder.
KEPT_VERSIONS = 4
# Those that read by words alone, so that a first start trains nothing. `make trained` makes them.
SHIPPED = Path(__file__).with_name("trained")

# By the tag of the embedding model, which is None for words alone.
_ready: dict[str | None, Classifiers] = {}
# Two locks, so that a message never waits behind the slower training.
_training_by_words = threading.Lock()
_training_with_embeddings = threading.Lock()


def current() -> Classifiers:
    """The best that are ready. It never waits for the examples to be embedded."""
    return _saved(encoders.tag()) or _trained(None)


def warm_up() -> None:
    """Train and save whatever is missing. With embeddings, that takes a minute or so, once."""
    current()
    _trained(encoders.tag())


def _saved(tag: str | None) -> Classifiers | None:
    if tag not in _ready and all(_path(head, tag).exists() for head in HEADS):
        acts, urgencies, names = (classifier.load(_path(h, tag), _senses(tag)) for h in HEADS)
        if acts and urgencies and names:
            _ready[tag] = Classifiers(acts, urgencies, names, phrase_book(corpus.acts()))
    return _ready.get(tag)


def _trained(tag: str | None) -> Classifiers:
    with _training_with_embeddings if tag else _training_by_words:
        if saved := _saved(tag):
            return saved
        heads = [classifier.train(read(), _senses(tag), apart=True) for read in HEADS.values()]
        acts, urgencies, names = heads
        _ready[tag] = Classifiers(acts, urgencies, names, phrase_book(corpus.acts()))
        with suppress(OSError):  # a full or read-only disk only costs the next start its time
            for head, trained in zip(HEADS, heads, strict=True):
                trained.save(_path(head, tag))
                _drop_old(_path(head, tag).parent, head)
        return _ready[tag]


def _senses(tag: str | None) -> Senses:
    return Senses(unambiguous, _embed if tag else None)


def _embed(texts: Sequence[str]) -> Vectors:
    # The model tells letter cases apart, and customers do not.
    vectors = encoders.embed([text.lower() for text in texts])
    if vectors is None:
        raise RuntimeError("The embedding model is no longer available.")
    return vectors


def _path(head: str, tag: str | None) -> Path:
    folder = settings.MODELS_DIR / "classifiers" if tag else settings.CLASSIFIER_CACHE
    version = hashlib.sha256(f"{_fingerprint(head)} {tag}".encode()).hexdigest()[:32]
    name = f"{head}-{version}.npz"
    return SHIPPED / name if (SHIPPED / name).exists() else folder / name


@cache
def _fingerprint(head: str) -> str:
    return classifier.fingerprint(HEADS[head](), _senses(None))


def _drop_old(folder: Path, head: str) -> None:
    versions = sorted(folder.glob(f"{head}-*.npz"), key=lambda path: path.stat().st_mtime_ns)
    for path in versions[:-KEPT_VERSIONS]:
        path.unlink(missing_ok=True)
