"""Fetching a customer's files from the provider."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from balcao.core import failures
from balcao.core.jobs.services import broker, retries, sweeps
from balcao.core.jobs.services.broker import Queue
from balcao.core.models import Author, Message
from balcao.core.text.normalising import storable
from balcao.core.turns.services import messages, threads, transcription, turns
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import Channel, Download
from gatte.channels.rules import causes, contents
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import Failure, File, Located, Media, Request, Verdict
from gatte.channels.services import connections
from gatte.channels.services.connections import Failed

TASK = "gatte.download"
FETCH_WITHIN = timedelta(minutes=2)
# The key in the payload of a message whose content did not reach us.
UNREADABLE = "unreadable"
TOO_LARGE = Failure(Verdict.FINAL, gettext_noop("The file is larger than this server accepts."))


def queue(channel: Channel, message: Message, media: Media) -> None:
    download = Download.objects.create(
        message=message,
        channel=channel,
        media_id=storable(media.id),
        name=storable(media.name),
        content_type=storable(media.content_type),
    )
    broker.wake(TASK, download.pk, Queue.DOWNLOADS)


def fetch(download_id: int) -> None:
    download = _reserve(download_id)
    if download is None:
        return
    try:
        # Its worker died on every attempt.
        if retries.DOWNLOAD.is_spent(download.attempts - 1):
            raise Failed(causes.failure(Cause.NO_FILE))
        _finish(download, _file(download))
    except Failed as error:
        connections.note_error(download.channel_id, str(error))
        due_at = retries.DOWNLOAD.next_at(download.attempts)
        if error.is_final or due_at is None:
            _finish(download, error.failure)
        else:
            _postpone(download, due_at)


def clear_leases() -> None:
    Download.objects.update(due_at=timezone.now())


def sweep() -> None:
    due = Download.objects.filter(due_at__lte=timezone.now()).order_by("pk")
    for download_id in due.values_list("pk", flat=True)[: sweeps.BATCH]:
        broker.wake(TASK, download_id, Queue.DOWNLOADS)


@transaction.atomic
def _reserve(download_id: int) -> Download | None:
    due = Download.objects.filter(pk=download_id, due_at__lte=timezone.now())
    download = due.select_for_update(of=["self"]).select_related("channel", "message").first()
    if download:
        download.attempts += 1
        download.due_at = timezone.now() + FETCH_WITHIN
        download.save(update_fields=["attempts", "due_at"])
    return download


@transaction.atomic
def _postpone(download: Download, due_at: datetime) -> None:
    Download.objects.filter(pk=download.pk).update(due_at=due_at)
    broker.wake_at(due_at, TASK, download.pk, Queue.DOWNLOADS)


def _file(download: Download) -> File:
    wire = download.channel.remote
    media = Media(download.media_id, download.content_type, download.name)

    def get(request: Request, most: int) -> bytes:
        body = connections.call(wire, request, seconds=connections.FILE_SECONDS, limit=most + 1)
        if len(body) > most:
            raise Failed(TOO_LARGE)
        return body

    # The first answer may hold the file itself, in base64.
    encoded = settings.MAX_UPLOAD_BYTES * 4 // 3 + connections.ANSWER_BYTES
    found = wire.downloaded(media, get(wire.download(media), encoded))
    if isinstance(found, Located):
        if (found.size or 0) > settings.MAX_UPLOAD_BYTES:
            raise Failed(TOO_LARGE)
        file = File(media.name, media.content_type, get(found, settings.MAX_UPLOAD_BYTES))
        found = file if contents.is_intact(file, found) else causes.failure(Cause.DAMAGED_FILE)
    if isinstance(found, Failure):
        raise Failed(found)
    if len(found.data) > settings.MAX_UPLOAD_BYTES:
        raise Failed(TOO_LARGE)
    return found


@transaction.atomic
def _finish(download: Download, outcome: File | Failure) -> None:
    thread_id = download.message.thread_id
    threads.outdate(thread_id)
    message = Message.objects.filter(download=download).first()
    if message is None:
        return  # Another worker has finished it, or the contact was erased.
    download.delete()
    if isinstance(outcome, File):
        upload = SimpleUploadedFile("file", outcome.data, outcome.content_type)
        if outcome.name.strip("./ "):
            upload.name = outcome.name.replace("/", "_")
        messages.attach(message, upload)
        transcription.queue(message)
    else:
        message.payload = {**(message.payload or {}), UNREADABLE: True}
        message.save(update_fields=["payload"])
        cause = failures.told(connections.describe(outcome))
        note = _("The file %(name)s could not be downloaded. %(cause)s")
        draft = Draft(note % {"name": download.name, "cause": cause})
        messages.write(thread_id, message.conversation, Author.NOTE, draft)
    turns.wake(message.thread)
