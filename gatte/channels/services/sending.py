"""The outbox's sender for channels. A message can take several requests, and none is repeated."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils.translation import gettext_noop

from balcao.core.db import sql
from balcao.core.delivery.services import outbox
from balcao.core.jobs.services import retries
from balcao.core.models import Attachment, Author, Message, OutboxEntry
from balcao.core.turns.services import messages
from gatte.channels.contract import Remote
from gatte.channels.models import Channel
from gatte.channels.rules import causes, templates
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import File, Request, Verdict
from gatte.channels.services import connections, dispatch, files, holds, outgoing, receipts
from gatte.channels.services.connections import Failed
from gatte.channels.web import mailbox
from gatte.conversations.rules import notices

SWITCHED_OFF = gettext_noop("The channel was switched off or deleted.")
# How long a send that got no answer waits for a status that shows it went.
STATUS_WITHIN = timedelta(seconds=30)
FILE_GONE = gettext_noop("The file is no longer stored.")


class _Withdrawn(Exception):
    """The entry was cancelled, or failed, between two of its requests."""


class InDoubt(Failed):
    """The provider may have taken the send, and a status would say so."""


def send(entry: OutboxEntry) -> Callable[[], None] | None:
    channel, message = _ends(entry)
    if not channel.is_remote:
        return mailbox.delivery(entry, message)
    is_last_attempt = retries.URGENT_DELIVERY.is_spent(entry.attempts)
    if holds.is_resting(channel) and not is_last_attempt:
        raise outbox.Postponed(channel.trouble)
    try:
        return _make(_Attempt(channel, channel.remote, entry, message))
    except Failed as error:
        if error.is_final or is_last_attempt:
            with transaction.atomic():
                dispatch.fall_back(channel, entry, window_closed=error.failure.window_closed)
            raise outbox.Undeliverable(str(error)) from None
        wait = STATUS_WITHIN if isinstance(error, InDoubt) else timedelta()
        raise outbox.Postponed(str(error), at_least=wait) from None


def send_once(entry: OutboxEntry, attached: list[Attachment]) -> Callable[[], None] | None:
    """For a caller that never repeats a send. Raises Failed, or InDoubt if it may have gone."""
    channel, message = _ends(entry)
    return _make(_Attempt(channel, channel.remote, entry, message, attached, is_once=True))


def _ends(entry: OutboxEntry) -> tuple[Channel, Message]:
    channel = connections.active(entry.destination)
    message = sql.first(Message, "WHERE id = %s", entry.message_id)
    if channel is None or message is None:
        raise outbox.Undeliverable(SWITCHED_OFF)
    return channel, message


def _make(attempt: "_Attempt") -> Callable[[], None] | None:
    channel = attempt.channel
    try:
        attempt.run()
    except _Withdrawn:
        return None
    except Failed as error:
        connections.note_error(channel.pk, str(error))
        if error.failure.verdict is Verdict.HOLD:
            holds.hold(channel, str(error))
        raise
    if channel.is_held or channel.fault:
        outbox.record(partial(holds.release, channel))
    return attempt.unrecorded


@dataclass
class _Attempt:
    channel: Channel
    wire: Remote
    entry: OutboxEntry
    message: Message
    # In place of the message's own files.
    attached: list[Attachment] = field(default_factory=list)
    is_once: bool = False
    sent: set[str] = field(default_factory=set)
    calls: int = 0
    # Stores the latest part's receipt. The last one is left to the outbox, which saves a commit.
    unrecorded: Callable[[], None] | None = None

    @property
    def to(self) -> str:
        return str(self.entry.payload["to"])

    def run(self) -> None:
        self.sent = receipts.parts_sent(self.entry)
        try:
            for part, request, seconds in self._parts():
                if part not in self.sent:
                    self._send(part, request, seconds)
        except Exception:
            self._record()
            raise

    def _record(self) -> None:
        if write := self.unrecorded:
            self.unrecorded = None
            outbox.record(transaction.atomic(write))

    def _send(self, part: str, request: Request, seconds: float) -> None:
        tagged = self.wire.tagged(request, receipts.tag(self.entry, part))
        try:
            provider_id = self._call(tagged or request, seconds, self.wire.sent_id)
        except Failed as error:
            if not (error.may_have_gone if self.is_once else tagged and error.may_have_arrived):
                raise
            if part not in receipts.parts_sent(self.entry):
                raise InDoubt(error.failure) from None
        else:
            self.unrecorded = partial(
                receipts.note_sent, self.channel, self.entry, part, provider_id
            )

    def _parts(self) -> Iterator[tuple[str, Request, float]]:
        """Only the first carries the quote."""
        text, quote = outgoing.composed(self.channel, self.message)
        for part, request, seconds in self._plain_parts(text):
            yield part, self.wire.quoting(request, self.to, quote) if quote else request, seconds
            quote = None

    def _plain_parts(self, text: str) -> Iterator[tuple[str, Request, float]]:
        """Lazy, so that a file is uploaded only when those before it have gone."""
        attached = self.attached or messages.files_of(self.message)
        if self.entry.event == dispatch.TEMPLATE:
            yield "template", self._template(attached), connections.SECONDS
            return
        for each in attached:
            file, uploaded_id = self._uploaded(each, f"{each.pk}.0")
            caption = text if each is attached[-1] else ""
            requests = self.wire.media(self.to, file, uploaded_id=uploaded_id, caption=caption)
            for index, request in enumerate(requests):
                yield f"{each.pk}.{index}", request, connections.FILE_SECONDS
        if not attached:
            is_bot = self.message.author == Author.BOT
            for index, request in enumerate(self.wire.text(self.to, text, interactive=is_bot)):
                yield str(index), request, connections.SECONDS

    def _template(self, attached: list[Attachment]) -> Request:
        notice = notices.read(self.message.payload)
        filled = self.wire.template_for(notice) if notice else templates.read(self.message.payload)
        has_file = filled and filled.file and attached
        file, uploaded_id = self._uploaded(attached[0], "template") if has_file else (None, "")
        if filled and (request := self.wire.template(self.to, filled, file, uploaded_id)):
            return request
        raise Failed(causes.failure(Cause.BAD_TEMPLATE))

    def _uploaded(self, attachment: Attachment, part: str) -> tuple[File, str]:
        """The file as it goes, and the provider's id for it if it needs one."""
        try:
            with attachment.file.open("rb") as stored:
                file = File(attachment.name, attachment.content_type, stored.read())
        except FileNotFoundError:
            raise outbox.Undeliverable(FILE_GONE) from None
        file = files.fitted(self.wire, file)
        if part in self.sent or (upload := self.wire.upload(file)) is None:
            return file, ""
        return file, self._call(upload, connections.FILE_SECONDS, self.wire.uploaded_id)

    def _call(
        self, request: Request, seconds: float, read_id: Callable[[bytes], str | None]
    ) -> str:
        self._record()
        if self.calls and not outbox.renew(self.entry):
            raise _Withdrawn
        self.calls += 1
        # Evolution's answer repeats the file that it was sent.
        limit = connections.ANSWER_BYTES + 2 * len(request.body or b"")
        if found := read_id(connections.call(self.wire, request, seconds=seconds, limit=limit)):
            return found
        raise Failed(causes.failure(Cause.UNEXPECTED))
