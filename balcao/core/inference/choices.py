"""Which models the settings ask for, and where each is kept once it is prepared."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from django.conf import settings

WEIGHTS = "model.safetensors"
# Raising it makes every installation prepare its models again.
LAYOUT = 1
REVISIONS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
}


class Job(StrEnum):
    EMBEDDING = "embedding"
    RERANKING = "reranking"
    SPEECH = "speech"

    @property
    def setting(self) -> str:
        return f"{self.name}_MODEL"


TEXT_JOBS = (Job.EMBEDDING, Job.RERANKING)


@dataclass(frozen=True)
class Choice:
    job: Job
    name: str
    # The folder with the original files, for a model that does not come from Hugging Face.
    local: Path | None
    # A commit on Hugging Face, or what tells a local model from its earlier versions.
    revision: str

    @property
    def folder(self) -> Path:
        identity = f"{LAYOUT} {self.local or self.name} {self.revision}"
        digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
        return settings.MODELS_DIR / f"{self.job}-{digest}"


def chosen(job: Job) -> Choice:
    name: str = getattr(settings, job.setting)
    path = Path(name).expanduser()
    if not (path.is_absolute() or name.startswith(".") or path.is_dir()):
        return Choice(job, name, None, REVISIONS.get(name, "main"))
    try:
        weights = (path / WEIGHTS).stat()
    except OSError:
        return Choice(job, name, path.resolve(), "")
    return Choice(job, name, path.resolve(), f"{weights.st_size}-{weights.st_mtime_ns}")
