"""Downloading the models and preparing them, one process at a time."""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from filelock import Timeout
from huggingface_hub import errors, hf_hub_download, model_info
from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]
from tqdm import tqdm

from balcao.core.inference import causes, conversion, store
from balcao.core.inference.causes import Unusable
from balcao.core.inference.choices import TEXT_JOBS, WEIGHTS, Choice, Job, chosen

Say = Callable[[str], None]

UNFINISHED = "unfinished"
LOOKUP_SECONDS = 15
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)


def prepare_all(warm_up: Callable[[], None], say: Say) -> None:
    """Prepare what is missing, or raise the first Unusable.

    `warm_up` runs as soon as the text models are there, and before other processes use them, so
    that no customer's message waits for what it trains.
    """
    # A folder that is complete may be read-only.
    if store.text_folders() and store.speech_folder():
        warm_up()
        return
    with _writing(say):
        store.record(None)
        failures = []
        try:
            with store.withholding_text():
                for job in TEXT_JOBS:
                    _ensure(chosen(job), say)
                say("Training the local engines")
                warm_up()
        except Unusable as failure:
            failures.append(failure)
        try:
            _ensure(chosen(Job.SPEECH), say)
        except Unusable as failure:
            failures.append(failure)
        if failures:
            store.record(failures[0])
            raise failures[0]


@contextmanager
def _writing(say: Say) -> Iterator[None]:
    lock = store.lock(store.WRITING_LOCK)
    try:
        settings.MODELS_DIR.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=1)
        except Timeout:
            say("Waiting for another process that is preparing the models")
            lock.acquire()
        yield
    except OSError as error:
        raise Unusable(causes.UNWRITABLE, str(error)) from error
    finally:
        lock.release()


def _ensure(choice: Choice, say: Say) -> None:
    """The caller holds the writing lock."""
    if store.folder(choice.job):
        return
    work = settings.MODELS_DIR / UNFINISHED
    # What an interrupted run left.
    shutil.rmtree(work, ignore_errors=True)
    try:
        _prepare(choice, work / "original", work / "prepared", say)
    except Unusable as failure:
        raise Unusable(failure.cause, failure.detail, choice.name) from failure
    except OSError as error:
        if choice.local and error.filename and Path(error.filename).is_relative_to(choice.local):
            raise Unusable(causes.DAMAGED, str(error), choice.name) from error
        raise Unusable(causes.UNWRITABLE, str(error)) from error
    # The tokenizers' library raises nothing narrower for a file that it cannot read.
    except Exception as error:
        raise Unusable(causes.DAMAGED, repr(error), choice.name) from error
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _prepare(choice: Choice, original: Path, prepared: Path, say: Say) -> None:
    prepared.mkdir(parents=True)
    if choice.local:
        tag = _inspect(choice.job, choice.local)
    else:
        say(f"Downloading {choice.name}")
        tag = _download(choice, original)
    say(f"Converting {choice.name}")
    manifest = conversion.convert(choice.job, choice.local or original, prepared, tag)
    shutil.rmtree(original, ignore_errors=True)
    manifest.sizes = {path.name: path.stat().st_size for path in prepared.iterdir()}
    (prepared / store.MANIFEST).write_text(manifest.model_dump_json())
    for path in prepared.iterdir():
        with path.open("r+b") as file:
            os.fsync(file)
    # One that is there has lost a file, or part of one.
    shutil.rmtree(choice.folder, ignore_errors=True)
    prepared.rename(choice.folder)


def _inspect(job: Job, source: Path) -> str:
    """Check a local model, and return its tag."""
    if not source.is_dir():
        raise Unusable(causes.NOT_FOUND)
    conversion.check(job, source)
    if not (source / WEIGHTS).is_file():
        raise Unusable(causes.MISSING_FILE, WEIGHTS)
    with (source / WEIGHTS).open("rb") as file:
        return f"{source.name}@{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"


def _download(choice: Choice, target: Path) -> str:
    """Return the model's tag. An unsuitable model is refused before its weights are downloaded."""
    # The weights get a bar of ours, which shows outside a terminal too.
    disable_progress_bars()
    with _reaching_the_hub():
        found = model_info(choice.name, revision=choice.revision, timeout=LOOKUP_SECONDS)
        published = {each.rfilename for each in found.siblings or ()}
        commit = found.sha or choice.revision
        for name in published.intersection(conversion.SMALL_FILES):
            hf_hub_download(choice.name, name, revision=commit, local_dir=target)
    conversion.check(choice.job, target)
    if WEIGHTS not in published:
        raise Unusable(causes.MISSING_FILE, WEIGHTS)
    with _reaching_the_hub():
        hf_hub_download(choice.name, WEIGHTS, revision=commit, local_dir=target, tqdm_class=tqdm)
    return f"{choice.name}@{commit[:12]}"


@contextmanager
def _reaching_the_hub() -> Iterator[None]:
    try:
        yield
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise Unusable(causes.NOT_FOUND) from error
    # The library lets through whatever its HTTP and storage clients raise.
    except Exception as error:
        if isinstance(error, OSError) and error.errno in DISK_ERRORS:
            raise
        detail = str(error).strip().partition("\n")[0] or type(error).__name__
        raise Unusable(causes.UNREACHABLE, detail) from error
