"""The classifiers of this process: trained once, and kept on disk for the next."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from django.conf import settings

from balcao.core.inference import encoders
from balcao.core.text import classifier
from balcao.core.text.classifier import Classifier, Example, Senses, Vectors

Made = TypeVar("Made")

# Every change to the examples makes new files, and two versions may share a folder.
KEPT_VERSIONS = 4


class Shelf(Generic[Made]):
    """An app's classifiers. `heads` gives each one's examples, under a name that no other app uses.

    `shipped` holds those that read by words alone, so that a first start trains nothing; `make
    trained` fills it. `assemble` receives the classifiers in the order of `heads`.
    """

    def __init__(
        self,
        heads: Mapping[str, Callable[[], Sequence[Example]]],
        spell: Callable[[str], str],
        shipped: Path,
        assemble: Callable[..., Made],
    ) -> None:
        self.heads, self.shipped = heads, shipped
        self._spell, self._assemble = spell, assemble
        # By the tag of the embedding model, which is None for words alone.
        self._ready: dict[str | None, Made] = {}
        # Two locks, so that a message never waits behind the slower training.
        self._training_by_words = threading.Lock()
        self._training_with_embeddings = threading.Lock()

    def current(self) -> Made:
        """The best that are ready. It never waits for the examples to be embedded."""
        return self._saved(encoders.tag()) or self.by_words()

    def by_words(self) -> Made:
        return self._trained(None)

    def warm_up(self) -> None:
        """Train and save whatever is missing. With embeddings, that takes a minute or so, once."""
        self.current()
        self._trained(encoders.tag())

    def _saved(self, tag: str | None) -> Made | None:
        if tag not in self._ready and all(self._path(head, tag).exists() for head in self.heads):
            found = [classifier.load(self._path(h, tag), self._senses(tag)) for h in self.heads]
            if all(found):
                self._ready[tag] = self._assemble(*found)
        return self._ready.get(tag)

    def _trained(self, tag: str | None) -> Made:
        with self._training_with_embeddings if tag else self._training_by_words:
            if saved := self._saved(tag):
                return saved
            made: dict[str, Classifier] = {
                head: classifier.train(read(), self._senses(tag), apart=True)
                for head, read in self.heads.items()
            }
            self._ready[tag] = self._assemble(*made.values())
            with suppress(OSError):  # a full or read-only disk only costs the next start its time
                for head, trained in made.items():
                    trained.save(self._path(head, tag))
                    _drop_old(self._path(head, tag).parent, head)
            return self._ready[tag]

    def _senses(self, tag: str | None) -> Senses:
        return Senses(self._spell, _embed if tag else None)

    def _path(self, head: str, tag: str | None) -> Path:
        folder = settings.MODELS_DIR / "classifiers" if tag else settings.CLASSIFIER_CACHE
        version = hashlib.sha256(f"{self._fingerprints[head]} {tag}".encode()).hexdigest()[:32]
        name = f"{head}-{version}.npz"
        return self.shipped / name if (self.shipped / name).exists() else folder / name

    @cached_property
    def _fingerprints(self) -> dict[str, str]:
        senses = self._senses(None)
        return {head: classifier.fingerprint(read(), senses) for head, read in self.heads.items()}


def _embed(texts: Sequence[str]) -> Vectors:
    # The model tells letter cases apart, and people who type in a chat do not.
    vectors = encoders.embed([text.lower() for text in texts])
    if vectors is None:
        raise RuntimeError("The embedding model is no longer available.")
    return vectors


def _drop_old(folder: Path, head: str) -> None:
    versions = sorted(folder.glob(f"{head}-*.npz"), key=lambda path: path.stat().st_mtime_ns)
    for path in versions[:-KEPT_VERSIONS]:
        path.unlink(missing_ok=True)
