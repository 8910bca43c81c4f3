"""Webhook bodies: stored at once, then handled in order and deleted."""

import logging
import time
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from balcao.core import failures
from balcao.core.db import sql
from balcao.core.db.batching import Batcher
from balcao.core.jobs.services import broker, pacing, retries
from balcao.core.jobs.services.broker import Queue
from gatte import statements
from gatte.channels.models import Arrival, Channel
from gatte.channels.rules.values import Event, Ignored, Status
from gatte.channels.services import connections, receipts, receiving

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
def _write(bodies: list[tuple[Channel, str, list[Status]]]) -> None:
    kept = set()
    for channel, body, statuses in bodies:
        if not (statuses and all(receipts.advance(channel, each) for each in statuses)):
            kept.add(sql.insert(Arrival(channel=channel, body=body)).channel_id)
    for channel_id in kept:
        broker.wake(TASK, channel_id, Queue.ARRIVALS)


# With a commit each, posts queue for the writer faster than a busy server lets them through.
_batcher = Batcher(_write, lambda: pacing.working(urgent=True))


def store(channel: Channel, body: str) -> None:
    """Returns once the body is committed or, if it only moves ticks forward, applied."""
    _batcher.add((channel, body, _only_statuses(channel, body)))


def handle(channel_id: int) -> None:
    parsed: dict[int, list[Event] | None] = {}
    deadline = time.monotonic() + TASK_SECONDS
    while due := _due(channel_id):
        channel = connections.channels().get(f"{Channel.PREFIX}{channel_id}")
        if channel is None:
            return
        if time.monotonic() > deadline:
            broker.wake(TASK, channel_id, Queue.ARRIVALS)
            return
        # Outside the transaction: a large body takes longer to read than one should last.
        parsed |= {each.pk: _events(channel, each) for each in due if parsed.get(each.pk) is None}
        with pacing.working(urgent=True):
            _handle_some(channel, [(each, parsed[each.pk]) for each in due])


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


def _only_statuses(channel: Channel, body: str) -> list[Status]:
    """Empty if it holds anything else, or cannot be read: a worker then reports why."""
    with suppress(Exception):
        wire = channel.remote
        events, own = wire.parse(body), ("", wire.number)
        statuses = [each for each in events if isinstance(each, Status) and each.number in own]
        if len(statuses) == len(events):
            return statuses
    return []


def _due(channel_id: int) -> list[Arrival]:
    now = timezone.now()
    return sql.records(Arrival, statements.DUE_ARRIVALS, channel_id, now, BODIES_A_TRANSACTION)


def _events(channel: Channel, arrival: Arrival) -> list[Event] | None:
    try:
        return channel.remote.parse(arrival.body)
    except Exception as error:
        logger.exception("Could not read arrival %s", arrival.pk)
        arrival.error = _describe(error)
        _postpone(arrival)
        return None


@transaction.atomic
def _handle_some(channel: Channel, arrivals: list[tuple[Arrival, list[Event] | None]]) -> None:
    deadline = time.monotonic() + TRANSACTION_SECONDS
    # The lock keeps a channel's bodies in order across processes. Storing one does not take it.
    sql.rows(sql.locking(statements.CHANNEL), channel.pk)
    for arrival, events in arrivals:
        if events is None:
            continue
        if not sql.rows(
            statements.ARRIVAL_UNCHANGED, arrival.pk, arrival.position, arrival.attempts
        ):
            return  # Another worker was here, so the rest must be read again.
        if _advance(channel, arrival, events, deadline):
            sql.change(statements.DELETE_ARRIVAL, arrival.pk)
        if time.monotonic() > deadline:
            return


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
        except OperationalError:
            raise  # An outage or a full disk is no fault of this body.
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
    if event.number in ("", channel.remote.number):
        receiving.apply(channel, event)
        return
    siblings = (
        other
        for other in connections.channels().values()
        if other.is_active
        and other.kind == channel.kind
        and (other.remote.signer, other.remote.number) == (channel.remote.signer, event.number)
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
