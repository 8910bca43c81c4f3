"""What became of a message that we sent. A status only ever moves forward."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from balcao.core import failures
from balcao.core.db import sql
from balcao.core.delivery.services import outbox
from balcao.core.models import Author, Message, OutboxEntry
from gatte import statements
from gatte.channels.models import Channel, Receipt
from gatte.channels.rules import causes
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import CAMPAIGN, Status, Tick
from gatte.channels.services import connections, dispatch
from gatte.contacts.models import Contact, OptOut
from gatte.contacts.services import opt_outs

# A message that reached the phone has not failed, whatever is said of it later.
ORDER: tuple[str, ...] = (Tick.SENT, Tick.FAILED, Tick.DELIVERED, Tick.READ)
# By then no send can still claim it. Meta's ids hold the phone number, so none is kept.
UNCLAIMED_FOR = timedelta(minutes=5)


class State(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    DELIVERED = "delivered"
    READ = "read"
    FAILED = "failed"
    CANCELLED = "cancelled"
    UNCONFIRMED = "unconfirmed"


@dataclass(frozen=True)
class Delivery:
    state: State
    # In the reader's language: why it failed, or why it is still pending.
    cause: str
    # `outbox.retry` takes this.
    entry: OutboxEntry


def deliveries(message_ids: Iterable[int]) -> dict[int, Delivery]:
    """By message id, for those that went by a channel. Two queries."""
    entries = OutboxEntry.objects.filter(
        message_id__in=list(message_ids), destination__startswith=Channel.PREFIX
    )
    # A template that follows a refused message has the last word.
    return {
        entry.message_id: Delivery(_state(entry), failures.told(entry.error), entry)
        for entry in entries.order_by("pk").prefetch_related("receipts")
        if entry.message_id
    }


def delivery(message: Message) -> Delivery | None:
    return deliveries([message.pk]).get(message.pk)


def tag(entry: OutboxEntry, part: str) -> str:
    """What a send carries, for its statuses to name it by when its answer is lost."""
    return f"{entry.key.hex}:{part}"


def parts_sent(entry: OutboxEntry) -> set[str]:
    """Forgets those that failed, since someone has asked for another try."""
    parts = sql.rows(statements.PARTS_OF_ENTRY, entry.pk)
    if any(tick == Tick.FAILED for _part, tick in parts):
        entry.receipts.filter(tick=Tick.FAILED).delete()
    return {part for part, tick in parts if tick != Tick.FAILED}


def note_sent(channel: Channel, entry: OutboxEntry, part: str, provider_id: str) -> None:
    """Call inside a transaction."""
    if sql.change(statements.ADD_RECEIPT, channel.pk, provider_id, part, timezone.now(), entry.pk):
        return
    # Its status came first, or it was erased with its contact meanwhile.
    receipt = (
        Receipt.objects.select_for_update().filter(channel=channel, provider_id=provider_id).first()
    )
    if receipt and OutboxEntry.objects.filter(pk=entry.pk).exists():
        receipt.entry, receipt.part = entry, part
        receipt.save(update_fields=["entry", "part"])
        _follow_failure(channel, receipt)


def confirm(channel: Channel, entry: OutboxEntry, provider_id: str) -> None:
    """An echo gives the id of a send whose answer was lost. Call inside a transaction."""
    is_in_doubt = entry.is_sending or entry.error == Cause.UNCONFIRMED
    if is_in_doubt and not entry.receipts.exists():
        note_sent(channel, entry, "0", provider_id)


def advance(channel: Channel, status: Status) -> bool:
    """Apply good news of a send that is known. False when the status needs `apply`."""
    for (tick,) in sql.rows(statements.TICK, status.id, channel.pk):
        if Tick.FAILED not in (tick, status.tick):
            return ORDER.index(status.tick) <= ORDER.index(tick) or bool(
                sql.change(statements.ADVANCE_TICK, status.tick, status.id, channel.pk, tick)
            )
    return False


def apply(channel: Channel, status: Status) -> None:
    """Call inside a transaction."""
    news: dict[str, object] = {"tick": status.tick}
    if status.tick is Tick.FAILED:
        failure = status.failure or causes.failure(Cause.REFUSED)
        news |= {"error": connections.describe(failure), "window_closed": failure.window_closed}
    receipt, is_new = Receipt.objects.select_for_update().get_or_create(
        channel=channel, provider_id=status.id, defaults=news
    )
    if receipt.entry_id is None:
        _claim(channel, receipt, status)
    if is_new or ORDER.index(status.tick) <= ORDER.index(receipt.tick):
        return
    had_failed = receipt.tick == Tick.FAILED
    for name, value in news.items():
        setattr(receipt, name, value)
    receipt.save(update_fields=list(news))
    _follow_failure(channel, receipt)
    if had_failed:
        wronged = OutboxEntry.objects.filter(receipts=receipt, status=OutboxEntry.Status.FAILED)
        wronged.exclude(receipts__tick=Tick.FAILED).update(status=OutboxEntry.Status.SENT, error="")


def sweep() -> None:
    unclaimed = Receipt.objects.filter(entry=None, created_at__lte=timezone.now() - UNCLAIMED_FOR)
    if unclaimed.exists():
        unclaimed.delete()


def _claim(channel: Channel, receipt: Receipt, status: Status) -> None:
    """A status shows that a send went, though its answer has not come, and may never."""
    key, _colon, part = status.tag.partition(":")
    try:
        ours = OutboxEntry.objects.filter(key=UUID(key), destination=channel.label)
    except ValueError:
        return
    entry = ours.first()
    # After a failure the outbox tries again by itself, as it does not for a campaign.
    if entry and (status.tick is not Tick.FAILED or CAMPAIGN in entry.payload):
        receipt.entry, receipt.part = entry, part[:30]
        receipt.save(update_fields=["entry", "part"])
        outbox.hasten(ours)
        if CAMPAIGN in entry.payload:
            _follow_failure(channel, receipt)


def _follow_failure(channel: Channel, receipt: Receipt) -> None:
    if receipt.tick == Tick.FAILED and receipt.entry:
        outbox.fail(receipt.entry, receipt.error)
        dispatch.fall_back(channel, receipt.entry, window_closed=receipt.window_closed)
        if failures.cause_alone(receipt.error) == Cause.OPTED_OUT:
            for contact in Contact.objects.filter(thread=receipt.entry.thread_id):
                opt_outs.record(contact, OptOut.Source.WHATSAPP)
        transaction.on_commit(lambda: connections.note_error(channel.pk, receipt.error))


def _state(entry: OutboxEntry) -> State:
    is_in_doubt = entry.error == Cause.UNCONFIRMED
    if entry.status != OutboxEntry.Status.SENT and not is_in_doubt:
        return State(entry.status)
    # A long message is only as far along as its slowest part.
    ticks = [receipt.tick for receipt in entry.receipts.all()]
    return State(
        min(ticks, key=ORDER.index, default=State.UNCONFIRMED if is_in_doubt else Tick.SENT)
    )


def quoted(channel: Channel, thread_id: int, provider_id: str) -> int | None:
    """Only within the thread, since the sender chooses the id."""
    if not provider_id:
        return None
    sent = Receipt.objects.filter(channel=channel, provider_id=provider_id, entry__thread=thread_id)
    # The customer's own, or a reply from the company's phone.
    received = Message.objects.filter(
        thread=thread_id, origin=channel.label, external_id=provider_id
    ).exclude(author=Author.NOTE)
    return (
        sent.values_list("entry__message", flat=True).first()
        or received.values_list("pk", flat=True).first()
    )
