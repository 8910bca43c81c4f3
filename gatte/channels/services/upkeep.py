"""A channel's work over time."""

from collections import defaultdict
from collections.abc import Collection

from balcao.core.db import encryption
from balcao.core.models import Message, OutboxEntry
from gatte.channels.models import Arrival, Channel, Download
from gatte.channels.services import receipts


def wait_for_key() -> None:
    """While a channel's secrets cannot be read, what it has received keeps its attempts."""
    stored = Channel.objects.values_list("pk", "settings")
    if sealed := [pk for pk, settings in stored if encryption.is_sealed(settings)]:
        Download.objects.filter(channel__in=sealed, attempts__gt=0).update(attempts=0)
        failing = Arrival.objects.filter(channel__in=sealed, attempts__gt=1)
        failing.exclude(due_at=None).update(attempts=1)


def note_ticks(entry_ids: Collection[int]) -> None:
    """Keep on each message how far it got, before the entry that has its last word is pruned."""
    going = set(entry_ids)
    entries = OutboxEntry.objects.filter(pk__in=going, message__isnull=False)
    by_state = defaultdict(list)
    for pk, found in receipts.deliveries(entries.values_list("message", flat=True)).items():
        if found.entry.pk in going:
            by_state[found.state].append(pk)
    for state, ids in by_state.items():
        Message.objects.filter(pk__in=ids, reached=None).update(reached=state.value)
