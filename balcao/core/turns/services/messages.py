"""Writing to the message log, and reading it without gaps."""

import mimetypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PureWindowsPath
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from balcao.core import registry
from balcao.core.db import sql, statements
from balcao.core.errors import Conflict
from balcao.core.text.normalising import storable
from balcao.core.turns.models import Attachment, Author, Message, Turn
from balcao.core.turns.services import unfinished

# PostgreSQL hands out ids before commit, so message 8 can become visible before message 7.
# Writers share this advisory lock; a reader takes it alone, for an instant, to wait them out.
_LOG_LOCK = 0xBA1CA0

# Python takes these from the system's list, which a container may lack.
mimetypes.add_type("audio/ogg", ".ogg")
mimetypes.add_type("audio/mp4", ".m4a")


@dataclass(frozen=True)
class Listener:
    """Hears of every message, inside the transaction that writes it."""

    hear: Callable[[Message], None]


@dataclass(frozen=True)
class Draft:
    """A message as it was handed in."""

    text: str
    user: User | None = None
    external_id: str = ""
    files: Sequence["UploadedFile[bytes]"] = ()
    payload: Mapping[str, Any] | None = None
    # The channel that handed it in, when no user did.
    channel: str = ""
    sent_at: datetime | None = None

    @property
    def origin(self) -> str:
        return f"user:{self.user.pk}" if self.user else self.channel

    def carrying(self, more: Mapping[str, Any]) -> "Draft":
        return replace(self, payload={**(self.payload or {}), **more})


def is_stored(thread_id: int, draft: Draft) -> bool:
    return _copy(thread_id, draft) is not None


def earlier_copy(thread_id: int, draft: Draft, author: Author) -> Message | None:
    """The stored message with this draft's id. Raises Conflict if it says something else."""
    if (copy := _copy(thread_id, draft)) is None:
        return None
    sizes = [file.size for file in files_of(copy)]
    posted = (storable(draft.text), draft.payload, author, [file.size for file in draft.files])
    if (copy.text, copy.payload, copy.author, sizes) != posted:
        raise Conflict(_("This id was already used for a different message."), field="id")
    return copy


def write(
    thread_id: int, conversation: UUID, author: Author, draft: Draft, turn: Turn | None = None
) -> Message:
    """The caller holds the thread's lock."""
    _lock_log("pg_advisory_xact_lock_shared")
    message = Message(
        thread_id=thread_id,
        conversation=conversation,
        turn=turn,
        author=author,
        user=draft.user,
        text=storable(draft.text),
        payload=draft.payload,
        origin=draft.origin,
        external_id=draft.external_id,
        sent_at=draft.sent_at,
    )
    sql.insert(message)
    for file in draft.files:
        attach(message, file)
    for listener in registry.of(Listener):
        listener.hear(message)
    return message


def attach(message: Message, file: "UploadedFile[bytes]") -> None:
    name = PureWindowsPath(storable(file.name or "")).name[-255:] or "arquivo"
    attachment = Attachment(
        message=message, file=file, name=name, content_type=type_of(file), size=file.size or 0
    )
    with unfinished.writing(attachment):
        attachment.save()


def type_of(file: "UploadedFile[bytes]") -> str:
    declared = storable(file.content_type or "").lower()
    # A voice note's container is also called `application/ogg`.
    if declared in {"", "application/octet-stream", "application/ogg"}:
        declared = mimetypes.guess_type(storable(file.name or ""))[0] or declared
    return declared[:100] or "application/octet-stream"


def settled_id() -> int:
    """The highest id below which no message can still appear."""
    if connection.vendor != "postgresql":
        return _highest_id()
    with transaction.atomic():
        _lock_log("pg_advisory_xact_lock")
        return _highest_id()


def recent(conversation: UUID, *, before: int | None, limit: int) -> list[Message]:
    """What was said before a message, oldest first, without private notes.

    Replies to earlier messages count even when they were written after this one arrived.
    """
    said = Message.objects.filter(conversation=conversation).exclude(author=Author.NOTE)
    if before is not None:
        said = said.exclude(author=Author.CONTACT, pk__gte=before)
    return list(said.order_by("-pk")[:limit])[::-1]


def said_in(*turn_ids: int) -> list[Message]:
    """The contact's messages, in the order sent."""
    statement = statements.SAID_IN_TURNS.format(sql.marks(len(turn_ids)))
    return sql.records(Message, statement, *turn_ids)


def files_of(message: Message) -> list[Attachment]:
    has_files = sql.rows(statements.HAS_FILES, message.pk)
    return list(message.attachments.order_by("pk")) if has_files else []


def _copy(thread_id: int, draft: Draft) -> Message | None:
    if not draft.external_id:
        return None
    return sql.first(
        Message, statements.COPY_OF_MESSAGE, thread_id, draft.origin, draft.external_id
    )


def _highest_id() -> int:
    return Message.objects.aggregate(highest=Max("pk"))["highest"] or 0


def _lock_log(function: str) -> None:
    if connection.vendor == "postgresql":
        sql.rows(f"SELECT {function}(%s)", _LOG_LOCK)
