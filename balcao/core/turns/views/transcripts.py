"""Reading messages for display, a page at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.turns.models import Message, VoiceNote
from balcao.core.turns.services import bursts, files

PAGE_SIZE = 100
# The parameter that names the message to open at.
AT = "at"


@dataclass(frozen=True)
class Line:
    message: Message
    # None at the very start of the transcript.
    previous: Message | None
    quoted: Message | None = None

    @property
    def starts_conversation(self) -> bool:
        return self.previous is not None and self.previous.conversation != self.message.conversation

    @property
    def starts_day(self) -> bool:
        day = timezone.localdate(self.message.created_at)
        return self.previous is None or timezone.localdate(self.previous.created_at) != day


def cursor(request: HttpRequest, name: str) -> int | None:
    """A message's id from the query string."""
    given = request.GET.get(name, "")
    return int(given) if re.fullmatch(r"[0-9]{1,18}", given) else None


def latest(transcript: QuerySet[Message], before: int | None = None) -> list[Line]:
    """The last page, oldest first. Its first line has a `previous` if there are earlier pages."""
    if before is not None:
        transcript = transcript.filter(pk__lt=before)
    found = list(_for_display(transcript).order_by("-pk")[: PAGE_SIZE + 1])[::-1]
    if len(found) > PAGE_SIZE:
        return _lines(found[0], found[1:])
    return _lines(None, found)


def around(transcript: QuerySet[Message], at: int) -> list[Line]:
    """A page that holds this message near its start. The page's polls bring the rest."""
    later = transcript.filter(pk__gt=at).order_by("pk").values_list("pk", flat=True)
    return latest(transcript, before=next(iter(later[PAGE_SIZE * 3 // 4 :][:1]), None))


def following(transcript: QuerySet[Message], after: int) -> list[Line]:
    """The page after a message. Within a thread, whose writers take turns, this skips none."""
    found = list(_for_display(transcript).filter(pk__gt=after).order_by("pk")[:PAGE_SIZE])
    if not found:
        return []
    return _lines(transcript.filter(pk__lte=after).order_by("pk").last(), found)


def heard(transcript: QuerySet[Message], request: HttpRequest) -> list[VoiceNote]:
    """Of the voice notes that the page shows as being transcribed, those that are over."""
    asked = re.findall(r"[0-9]{1,18}", request.GET.get("listening", ""))[:PAGE_SIZE]
    over = VoiceNote.objects.filter(pk__in=asked, due_at=None, attachment__message__in=transcript)
    return list(over.select_related("attachment__message"))


def first_id(lines: Sequence[Line]) -> int:
    """Where the earlier page ends. A message that arrived late is shown above lower ids."""
    return min(line.message.pk for line in lines)


def _for_display(transcript: QuerySet[Message]) -> QuerySet[Message]:
    return transcript.select_related("thread", "turn", "user").prefetch_related(
        "attachments__voice_note"
    )


def _lines(previous: Message | None, messages: Sequence[Message]) -> list[Line]:
    messages = bursts.as_sent(messages)
    wanted = {each.quoted_id for each in messages} - {None}
    quoted = Message.objects.select_related("user").prefetch_related("attachments").in_bulk(wanted)
    return [
        Line(message, earlier, quoted.get(message.quoted_id))
        for earlier, message in zip([previous, *messages], messages, strict=False)
    ]


@pages.page()
def attachment(request: StaffRequest, public_id: UUID) -> HttpResponseBase:
    return files.serve(request, request.user, public_id, inline=True)
