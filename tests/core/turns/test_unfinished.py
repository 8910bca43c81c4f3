"""No file stays without its row."""

import errno
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from balcao.core.models import Attachment, Author, Thread
from balcao.core.turns.services import messages, unfinished

pytestmark = pytest.mark.django_db


@pytest.fixture
def stored(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    return lambda: [file for file in (tmp_path / "files").rglob("*") if file.is_file()]


def write(file):
    thread = Thread.objects.create(assistant="gatte")
    messages.write(thread.pk, uuid.uuid4(), Author.NOTE, messages.Draft("", files=[file]))


def test_half_a_file_goes_at_once(stored):
    class OnAFullDisk(SimpleUploadedFile):
        def chunks(self, chunk_size=None):
            yield b"half"
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space"), transaction.atomic():
        write(OnAFullDisk("a.png", b"whole"))
    assert stored() == []


def test_a_file_whose_row_was_rolled_back_goes_later_and_the_others_stay(stored, monkeypatch):
    write(SimpleUploadedFile("kept.png", b"kept"))
    with transaction.atomic():
        write(SimpleUploadedFile("lost.png", b"lost"))
        transaction.set_rollback(True)
    unfinished.sweep()
    assert len(stored()) == 2
    monkeypatch.setattr(unfinished, "ABANDONED_AFTER_SECONDS", -1)
    unfinished.sweep()
    assert [file.read_bytes() for file in stored()] == [Attachment.objects.get().file.read()]
