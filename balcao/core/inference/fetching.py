"""Downloading the models and preparing them, one process at a time."""

import shutil
from pathlib import Path

from django.conf import settings
from huggingface_hub import snapshot_download

from balcao.core.inference import conversion, store
from balcao.core.inference.choices import WEIGHTS, Choice, Job, chosen


def prepare_all() -> None:
    with store.lock(store.WRITING_LOCK):
        for job in Job:
            if not store.folder(job):
                prepare(chosen(job))


def prepare(choice: Choice) -> None:
    work = settings.MODELS_DIR / "unfinished"
    shutil.rmtree(work, ignore_errors=True)
    (work / "prepared").mkdir(parents=True)
    source = choice.local or Path(
        snapshot_download(
            choice.name,
            revision=choice.revision,
            allow_patterns=[*conversion.SMALL_FILES, WEIGHTS],
            local_dir=work / "original",
        )
    )
    conversion.check(choice.job, source)
    manifest = conversion.convert(
        choice.job, source, work / "prepared", f"{choice.name}@{choice.revision[:12]}"
    )
    (work / "prepared" / store.MANIFEST).write_text(manifest.model_dump_json())
    (work / "prepared").rename(choice.folder)
    shutil.rmtree(work)
