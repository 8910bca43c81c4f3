"""The files that flows send."""

from collections.abc import Sequence
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from gatte.flows.models import FlowFile


def named(name: str) -> FlowFile | None:
    found = FlowFile.called(name)
    return found if found and Path(found.file.path).is_file() else None


def uploads(names: Sequence[str]) -> list[SimpleUploadedFile]:
    """Each as a message takes it."""
    stored = filter(None, map(named, dict.fromkeys(names)))
    return [SimpleUploadedFile(each.name, Path(each.file.path).read_bytes(), "") for each in stored]
