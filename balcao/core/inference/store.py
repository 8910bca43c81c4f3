"""What the models' folder holds, as any process sees it.

A model's folder appears whole, by a rename, and is ready while its files keep their sizes.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout
from pydantic import BaseModel

from balcao.core.inference import causes
from balcao.core.inference.causes import Unusable
from balcao.core.inference.choices import TEXT_JOBS, Job, chosen

MANIFEST = "balcao.json"
HEAD = "head.npz"
# The process that writes to the folder holds the first. `up` holds the second while its child
# starts, or waits for the first.
WRITING_LOCK = "writing.lock"
WANTED_LOCK = "wanted.lock"

_is_withholding = False


class Manifest(BaseModel):
    """What using a prepared model takes, besides its weights."""

    tag: str
    max_tokens: int = 0
    pools_by_mean: bool = False
    has_token_types: bool = False
    vocabulary_digest: str = ""
    sizes: dict[str, int] = {}

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        return cls.model_validate_json((folder / MANIFEST).read_bytes())


class Mode(StrEnum):
    READY = "ready"
    FETCHING = "fetching"
    OFF = "off"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class Status:
    # That of the text models. Speech comes after them.
    mode: Mode
    speech_ready: bool = False
    # Why what is not ready is not on its way either.
    cause: str = ""

    @property
    def description(self) -> str:
        if self.mode is Mode.OFF:
            return _("Reading by words alone, and not hearing voice notes: BALCAO_MODELS is off.")
        if self.mode is Mode.FETCHING:
            return _("Reading by words alone while the models are fetched.")
        if self.mode is Mode.UNAVAILABLE:
            return _("Reading by words alone. %(cause)s") % {"cause": self.cause}
        if self.speech_ready:
            return _("Reading by meaning, and hearing voice notes.")
        if self.cause:
            return _("Reading by meaning, but not hearing voice notes. %(cause)s") % {
                "cause": self.cause
            }
        return _("Reading by meaning. The model for voice notes is being fetched.")


def folder(job: Job) -> Path | None:
    """Where the job's model is, if the models are on and it is ready."""
    if not settings.USE_MODELS:
        return None
    found = chosen(job).folder
    try:
        sizes = Manifest.read(found).sizes
        return (
            found if all((found / name).stat().st_size == sizes[name] for name in sizes) else None
        )
    except (OSError, ValueError):
        return None


def text_folders() -> tuple[Path, Path] | None:
    """The embedding model's and the reranker's. Scores are set for the pair, so none goes alone."""
    embedding, reranking = map(folder, TEXT_JOBS)
    if embedding and reranking and (_is_withholding or not _withheld_file().exists()):
        return embedding, reranking
    return None


@contextmanager
def withholding_text() -> Iterator[None]:
    """Text models that appear in this block are for this process alone, until it ends well."""
    global _is_withholding
    if not text_folders():
        _withheld_file().touch()
    _is_withholding = True
    try:
        yield
    finally:
        _is_withholding = False
    _withheld_file().unlink(missing_ok=True)


def speech_folder() -> Path | None:
    """A folder that `faster_whisper.WhisperModel` opens with no network."""
    return folder(Job.SPEECH)


def status() -> Status:
    if not settings.USE_MODELS:
        return Status(Mode.OFF)
    reads, hears = bool(text_folders()), bool(speech_folder())
    if reads and hears:
        return Status(Mode.READY, speech_ready=True)
    if _is_held(WRITING_LOCK) or _is_held(WANTED_LOCK):
        return Status(Mode.READY if reads else Mode.FETCHING, hears)
    return Status(Mode.READY if reads else Mode.UNAVAILABLE, hears, str(last_failure()))


def lock(name: str) -> FileLock:
    """The system frees it when its process ends, however that ends."""
    return FileLock(settings.MODELS_DIR / name)


def record(failure: Unusable | None) -> None:
    """Keep how the latest attempt ended. A full disk may be the very failure."""
    with suppress(OSError):
        if failure:
            _failure_file().write_text(json.dumps([failure.cause, failure.detail, failure.model]))
        else:
            _failure_file().unlink()


def last_failure() -> Unusable:
    with suppress(OSError, ValueError):
        return Unusable(*json.loads(_failure_file().read_text()))
    path = settings.MODELS_DIR.absolute()
    nearest = next(each for each in (path, *path.parents) if os.access(each, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Unusable(causes.UNWRITABLE, str(path))
    return Unusable(causes.NOT_FETCHED)


def _failure_file() -> Path:
    return _note("failure", *Job)


def _withheld_file() -> Path:
    return _note("withheld", *TEXT_JOBS)


def _note(kind: str, *jobs: Job) -> Path:
    """Installations that share the folder may choose different models."""
    return settings.MODELS_DIR / ".".join([*(chosen(job).folder.name for job in jobs), kind])


def _is_held(name: str) -> bool:
    if not os.access(settings.MODELS_DIR / name, os.W_OK):
        return False
    try:
        with lock(name).acquire(blocking=False):
            return False
    except Timeout:
        return True
