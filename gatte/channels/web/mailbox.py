"""A visitor's lines: adding one, reading them, and learning how far their page has got."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from balcao.core.delivery.services import outbox
from balcao.core.jobs.services import sweeps
from balcao.core.models import Message, OutboxEntry
from gatte.channels.models import Receipt
from gatte.channels.rules.values import Tick
from gatte.channels.services import dispatch, receipts
from gatte.channels.web.models import Line, Visitor
from gatte.conversations.rules import notices

PAGE = 50
MAIL_AFTER = timedelta(minutes=2)
ENDED = gettext_noop(
    "The visitor ended the chat in their browser, so nothing can reach them there."
)


def lock(visitor_id: int) -> Visitor | None:
    """Take it after the thread's. It makes positions appear in order."""
    return Visitor.objects.select_for_update(no_key=True).filter(pk=visitor_id).first()


def add(visitor: Visitor, message: Message, mail_at: datetime | None = None) -> Line:
    """The caller holds the visitor's lock."""
    visitor.latest += 1
    visitor.save(update_fields=["latest"])
    return Line.objects.create(
        visitor=visitor, position=visitor.latest, message=message, mail_at=mail_at
    )


def delivery(entry: OutboxEntry, message: Message) -> Callable[[], None]:
    """The write that sends an entry of the outbox. Raises Undeliverable."""
    visitor = Visitor.objects.filter(address=entry.payload["to"]).first()
    if visitor is None:
        raise outbox.Undeliverable(ENDED)
    if visitor.secret_digest is None:
        with transaction.atomic():
            dispatch.fall_back(visitor.channel, entry, window_closed=False)
        raise outbox.Undeliverable(ENDED)
    return partial(_deliver, visitor.pk, entry, message)


def page(visitor: Visitor, *, after: int | None, before: int | None) -> list[Line]:
    """Oldest first: those that follow `after`, or else the last ones."""
    lines = visitor.lines.select_related("message").prefetch_related("message__attachments")
    if after is not None:
        return list(lines.filter(position__gt=after).order_by("position")[:PAGE])
    earlier = lines if before is None else lines.filter(position__lt=before)
    return list(earlier.order_by("-position")[:PAGE])[::-1]


@transaction.atomic
def acknowledge(visitor_id: int, *, delivered: int, read: int) -> None:
    """The page has the lines up to one position, and has shown those up to another."""
    if (visitor := lock(visitor_id)) is None:
        return
    read = min(max(read, visitor.read), visitor.latest)
    delivered = min(max(delivered, read, visitor.delivered), visitor.latest)
    _tick(visitor, visitor.delivered, delivered, Tick.DELIVERED)
    _tick(visitor, visitor.read, read, Tick.READ)
    visitor.delivered, visitor.read = delivered, read
    visitor.save(update_fields=["delivered", "read"])


def sweep() -> None:
    """A visitor who has left hears of a notice only by e-mail."""
    due = Line.objects.filter(mail_at__lte=timezone.now())
    for line in due.select_related("visitor__channel").order_by("mail_at")[: sweeps.BATCH]:
        channel = line.visitor.channel
        with transaction.atomic():
            if due.filter(pk=line.pk).update(mail_at=None) and line.position > line.visitor.read:
                sent = OutboxEntry.objects.filter(message=line.message_id)
                for entry in sent.filter(destination=channel.label):
                    dispatch.fall_back(channel, entry, window_closed=False)


def _deliver(visitor_id: int, entry: OutboxEntry, message: Message) -> None:
    visitor = lock(visitor_id)
    # It was erased meanwhile, or an attempt that was taken for lost got here first.
    if visitor is None or Line.objects.filter(message=message).exists():
        return
    mail_at = timezone.now() + MAIL_AFTER if notices.read(message.payload) else None
    line = add(visitor, message, mail_at)
    receipts.note_sent(visitor.channel, entry, "0", _receipt_id(visitor, line.position))


def _tick(visitor: Visitor, after: int, until: int, tick: Tick) -> None:
    ids = [_receipt_id(visitor, position) for position in range(after + 1, until + 1)]
    Receipt.objects.filter(channel=visitor.channel_id, provider_id__in=ids).update(tick=tick)


def _receipt_id(visitor: Visitor, position: int) -> str:
    return f"{visitor.address}:{position}"
