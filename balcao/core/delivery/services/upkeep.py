"""The outbox over time: what was sent is pruned, and what lacks its key waits."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from balcao.core import registry
from balcao.core.db import encryption
from balcao.core.delivery.models import OutboxEntry

Status = OutboxEntry.Status

# Longer than a send may take, so that an entry in flight is left alone.
LONGEST_WAIT_FOR_A_KEY = timedelta(minutes=2)
PRUNE_BATCH = 250
# The other sweeps wait behind this one.
PRUNE_SECONDS = 0.2
# About a century. A longer time would reach back past the calendar's start.
MOST_DAYS = 36_500


@dataclass(frozen=True)
class BeforePruning:
    """Given the ids of the entries that are about to go, in the transaction that deletes them."""

    run: Callable[[Collection[int]], None]


def prune() -> None:
    """Delete old sent entries, and with them their attempts and receipts."""
    if not settings.KEEP_DELIVERIES_DAYS:
        return
    cutoff = timezone.now() - timedelta(days=min(settings.KEEP_DELIVERIES_DAYS, MOST_DAYS))
    # The due time follows the last attempt, which a retry by hand can make recent.
    old = OutboxEntry.objects.filter(status=Status.SENT, created_at__lt=cutoff, due_at__lt=cutoff)
    deadline = time.monotonic() + PRUNE_SECONDS
    while old.exists():
        with transaction.atomic():
            locked = old.select_for_update().order_by("created_at")
            ids = list(locked.values_list("pk", flat=True)[:PRUNE_BATCH])
            for step in registry.of(BeforePruning):
                step.run(ids)
            OutboxEntry.objects.filter(pk__in=ids).only("pk").delete()
        if time.monotonic() > deadline:
            return


def wait_for_key() -> None:
    """An entry whose secret cannot be read keeps its attempts, and is tried every minute or so."""
    now = timezone.now()
    backing_off = OutboxEntry.objects.filter(
        status=Status.PENDING, error=encryption.UNREADABLE, due_at__gt=now + LONGEST_WAIT_FOR_A_KEY
    )
    if backing_off.exists():
        backing_off.update(attempts=1, due_at=now + LONGEST_WAIT_FOR_A_KEY / 2)
