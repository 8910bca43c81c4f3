"""Webhook bodies: stored at once, then handled in order and deleted."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from balcao.core import failures
from balcao.core.db.batching import Batcher
from balcao.core.jobs.services import broker, retries
from balcao.core.jobs.services.broker import Queue
from gatte.channels.models import Arrival, Channel
from gatte.channels.rules.values import Event, Ignored
from gatte.channels.services import connections, receiving

logger = logging.getLogger(__name__)

TASK = "gatte.handle_arrivals"
# A webhook waits for SQLite's one writer, so a transaction ends once it has run this long.
TRANSACTION_SECONDS = 0.02
BODIES_A_TRANSACTION = 20
# After this, other channels get their turn.
TASK_SECONDS = 1.0
# A body holds personal data, so even one that failed goes in the end.
KEEP_FAILED = timedelta(days=7)
NOT_HANDLED = gettext_noop("An update from the provider could not be handled.")
OTHER_NUMBER = gettext_noop("An update came for a number that no channel has.")


@transaction.atomic
def _write(arrivals: list[Arrival]) -> None:
    Arrival.objects.bulk_create(arrivals)
    for channel_id in {arrival.channel_id for arrival in arrivals}:
        broker.wake(TASK, channel_id, Queue.ARRIVALS)


# With a commit each, posts queue for the writer faster than a busy server lets them through.
_batcher = Batcher(_write)


def store(channel: Channel, body: str) -> None:
    """Returns once the body is committed."""
    _batcher.add(Arrival(channel=channel, body=body))


def handle(channel_id: int) -> None:
    parsed: dict[int, list[Event]] = {}
    deadline = time.monotonic() + TASK_SECONDS
    while due := list(_due(channel_id).values_list("pk", flat=True)[:BODIES_A_TRANSACTION]):
        if time.monotonic() > deadline:
            broker.wake(TASK, channel_id, Queue.ARRIVALS)
            return
        # Outside the transaction: a large body takes longer to read than one should last.
        unread = Arrival.objects.filter(pk__in=set(due) - set(parsed)).select_related("channel")
        parsed |= {each.pk: found for each in unread if (found := _events(each)) is not None}
        _handle_some(channel_id, {pk: parsed[pk] for pk in due if pk in parsed})


def failed(channel: Channel) -> QuerySet[Arrival]:
    return channel.arrivals.exclude(error="")


@transaction.atomic
def retry(channel: Channel) -> int:
    """Try the bodies that failed again, now. Returns how many there are."""
    broker.wake(TASK, channel.pk, Queue.ARRIVALS)
    return failed(channel).update(due_at=timezone.now())


def sweep() -> None:
    now = timezone.now()
    due = Arrival.objects.filter(due_at__lte=now)
    for channel_id in due.values_list("channel_id", flat=True).distinct():
        broker.wake(TASK, channel_id, Queue.ARRIVALS)
    abandoned = Arrival.objects.filter(due_at=None, created_at__lte=now - KEEP_FAILED)
    if abandoned.exists():
        abandoned.delete()


def _due(channel_id: int) -> QuerySet[Arrival]:
    return Arrival.objects.filter(channel_id=channel_id, due_at__lte=timezone.now()).order_by("pk")


def _events(arrival: Arrival) -> list[Event] | None:
    try:
        return arrival.channel.provider.parse(arrival.body)
    except Exception as error:
        logger.exception("Could not read arrival %s", arrival.pk)
        arrival.error = _describe(error)
        _postpone(arrival)
        return None


@transaction.atomic
def _handle_some(channel_id: int, parsed: dict[int, list[Event]]) -> None:
    deadline = time.monotonic() + TRANSACTION_SECONDS
    # The lock keeps a channel's bodies in order across processes. Storing one does not take it.
    channel = Channel.objects.select_for_update(no_key=True).filter(pk=channel_id).first()
    if channel is None:
        return
    handled = []
    for arrival in _due(channel_id).filter(pk__in=parsed).defer("body"):
        if _advance(channel, arrival, parsed[arrival.pk], deadline):
            handled.append(arrival.pk)
        if time.monotonic() > deadline:
            break
    Arrival.objects.filter(pk__in=handled).delete()


def _advance(channel: Channel, arrival: Arrival, events: list[Event], deadline: float) -> bool:
    """Apply at least one more update. True when the body is done with."""
    # A retry that stops part way goes through the rest again, which changes nothing twice.
    only = set(arrival.failed) if arrival.position == 0 else set()
    for index in range(arrival.position, len(events)):
        if only and index not in only:
            continue
        arrival.failed = [other for other in arrival.failed if other != index]
        try:
            with transaction.atomic():
                _apply(channel, events[index])
        except Exception as error:
            logger.exception("Update %s of arrival %s failed", index, arrival.pk)
            arrival.failed.append(index)
            arrival.error = _describe(error)
        if time.monotonic() > deadline and index + 1 < len(events):
            arrival.position = index + 1
            arrival.save(update_fields=["position", "failed", "error"])
            return False
    if arrival.failed:
        _postpone(arrival)
    return not arrival.failed


def _apply(channel: Channel, event: Event) -> None:
    if isinstance(event, Ignored):
        return
    if event.number in ("", channel.provider.number):
        receiving.apply(channel, event)
        return
    siblings = (
        other
        for other in Channel.objects.filter(kind=channel.kind, is_active=True).order_by("pk")
        if (other.provider.signer, other.provider.number) == (channel.provider.signer, event.number)
    )
    if sibling := next(siblings, None):
        receiving.apply(sibling, event)
    else:
        connections.note_error(channel.pk, failures.stored(OTHER_NUMBER, event.number))


@transaction.atomic
def _postpone(arrival: Arrival) -> None:
    Arrival.objects.filter(pk=arrival.pk).update(
        position=0,
        failed=arrival.failed,
        error=arrival.error,
        attempts=arrival.attempts + 1,
        due_at=retries.ARRIVAL.next_at(arrival.attempts + 1),
    )
    connections.note_error(arrival.channel_id, arrival.error)


def _describe(error: Exception) -> str:
    # The exception's text could quote the customer.
    return failures.stored(NOT_HANDLED, type(error).__name__)
