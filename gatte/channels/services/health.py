"""Whether a channel works: its connection to the provider, and the provider's to us."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from balcao.core import failures
from balcao.core.db import encryption
from balcao.core.errors import Conflict
from balcao.core.jobs.services import broker
from balcao.core.text.normalising import storable
from gatte.channels.contract import Remote, kinds
from gatte.channels.models import Channel
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import Connection, Failure, Verdict
from gatte.channels.services import connections, holds

TASK = "gatte.probe_channel"
PROBE_EVERY = timedelta(minutes=2)
# Whoever has the webhook's URL can be refused at will, and must not be able to make us write.
NOTE_REFUSALS_EVERY = timedelta(seconds=10)

_WORKS = Q(is_held=False, fault="", refusal="")


def working() -> QuerySet[Channel]:
    return Channel.objects.filter(_WORKS, is_active=True)


def failing() -> QuerySet[Channel]:
    return Channel.objects.filter(~_WORKS, is_active=True).order_by("pk")


def check(channel: Channel) -> str:
    """Test the connection, sending nothing. Returns the number's name, or raises Conflict."""
    found = _ask(channel)
    if isinstance(found, Failure):
        raise Conflict(failures.told(_note_fault(channel, found)))
    holds.release(channel)
    # The test says nothing of the webhook.
    if not channel.refusal:
        connections.note_error(channel.pk, "")
    return storable(found)


def probe(channel_id: int) -> None:
    """A provider that has lost the number, or a webhook that omits the event, tells nobody."""
    channel = connections.active(f"{Channel.PREFIX}{channel_id}")
    if channel is None or encryption.is_sealed(channel.settings):
        return
    found = _ask(channel)
    if not isinstance(found, Failure):
        holds.release(channel)
        return
    error = _note_fault(channel, found)
    # A session often drops for a moment, so only a second failure is worth an e-mail.
    if channel.fault and (found.verdict is Verdict.HOLD or found.cause == Cause.DISCONNECTED):
        holds.hold(channel, error)


def sweep() -> None:
    now = timezone.now()
    due = Channel.objects.filter(Q(probe_at=None) | Q(probe_at__lte=now), is_active=True)
    remote = [name for name, kind in kinds().items() if issubclass(kind, Remote)]
    for channel_id, was_due in due.filter(kind__in=remote).values_list("pk", "probe_at"):
        with transaction.atomic():
            if due.filter(pk=channel_id).update(probe_at=now + PROBE_EVERY) and was_due:
                broker.wake(TASK, channel_id, broker.Queue.DOWNLOADS)


def note_connection(channel: Channel, event: Connection) -> None:
    if event.failure:
        holds.hold(channel, _note_fault(channel, event.failure))
    else:
        holds.release(channel)


def note_refusal(channel: Channel, cause: Cause) -> None:
    now = timezone.now()
    if channel.refused_at and now < channel.refused_at + NOTE_REFUSALS_EVERY:
        return
    with transaction.atomic():
        Channel.objects.filter(pk=channel.pk, refused_at=channel.refused_at).update(
            refusal=cause.value, refused_at=now, last_error=cause.value, last_error_at=now
        )


def note_acceptance(channel: Channel) -> None:
    if not channel.refusal:
        return
    with transaction.atomic():
        own = Channel.objects.filter(pk=channel.pk)
        own.filter(last_error=channel.refusal).update(last_error="", last_error_at=None)
        own.update(refusal="")


def _ask(channel: Channel) -> str | Failure:
    wire = channel.remote
    try:
        return wire.checked(connections.call(wire, wire.check()))
    except connections.Failed as error:
        return error.failure


@transaction.atomic
def _note_fault(channel: Channel, failure: Failure) -> str:
    error = connections.describe(failure)
    noted = {"fault": error, "last_error": error, "last_error_at": timezone.now()}
    Channel.objects.filter(pk=channel.pk).update(**noted)
    return error
