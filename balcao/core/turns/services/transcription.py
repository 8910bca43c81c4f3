"""Turning contacts' voice notes into text, one at a time. Their turns wait with no thread."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from balcao.core.inference import speech, voice
from balcao.core.inference.voice import Heard, Unheard
from balcao.core.jobs.services import jobs
from balcao.core.text.normalising import storable
from balcao.core.turns.models import Author, Message, Thread, VoiceNote
from balcao.core.turns.services import assistants, threads, turns

# Renewed every few seconds. The whole line waits this long for a worker that died.
LEASE = timedelta(seconds=15)


def queue(message: Message) -> None:
    """Call once, when a message has its files. The caller holds the thread's lock."""
    if message.author != Author.CONTACT or not assistants.named(message.thread.assistant).hears:
        return
    for file in message.attachments.order_by("pk"):
        if not voice.is_audio(file.content_type):
            continue
        note = VoiceNote(attachment=file, thread_id=message.thread_id)
        if speech.is_on():
            jobs.queue(note)
        else:
            note.unheard = Unheard.NO_MODEL
            note.save()


def _lock_thread(thread_id: int) -> None:
    # If it was erased, so was the note.
    with suppress(Thread.DoesNotExist):
        threads.lock(thread_id)


def _is_next(note: VoiceNote) -> bool:
    """The others hold no worker meanwhile, so imports and documents are not kept waiting."""
    line = VoiceNote.unfinished()
    is_busy = line.filter(due_at__gt=timezone.now()).exclude(lease_token=None).exists()
    return not is_busy and line.first() == note


def _transcribe(leased: VoiceNote) -> None:
    heard = speech.transcribe(Path(leased.attachment.file.path), lambda: jobs.renew(leased))
    with transaction.atomic():
        if note := jobs.finish(leased):
            _store(note, heard)


def _store(note: VoiceNote, heard: Heard) -> None:
    """The caller holds the thread's lock."""
    message = note.attachment.message
    if heard.unheard:
        note.unheard = heard.unheard
        note.save(update_fields=["unheard"])
    else:
        parts = filter(None, (message.transcript, storable(heard.transcript)))
        message.transcript = "\n".join(parts)[: settings.MAX_MESSAGE_CHARACTERS]
        message.save(update_fields=["transcript"])
    turns.wake(note.thread)
    # Whoever sent many notes goes to the back of the line after each.
    VoiceNote.unfinished().filter(thread=note.thread, lease_token=None).update(
        due_at=timezone.now()
    )
    if following := VoiceNote.unfinished().first():
        jobs.wake(VoiceNote.objects.filter(pk=following.pk))


HANDLER = jobs.Handler(
    VoiceNote,
    work=_transcribe,
    give_up=lambda note: _store(note, Heard(unheard=Unheard.DAMAGED)),
    lease=LEASE,
    lock_first=lambda note: _lock_thread(note.thread_id),
    is_ready=_is_next,
)
