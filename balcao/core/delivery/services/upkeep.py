"""The outbox over time."""

from datetime import timedelta

from django.utils import timezone

from balcao.core.db import encryption
from balcao.core.delivery.models import OutboxEntry

Status = OutboxEntry.Status

# Longer than a send may take, so that an entry in flight is left alone.
LONGEST_WAIT_FOR_A_KEY = timedelta(minutes=2)


def wait_for_key() -> None:
    """An entry whose secret cannot be read keeps its attempts, and is tried every minute or so."""
    now = timezone.now()
    backing_off = OutboxEntry.objects.filter(
        status=Status.PENDING, error=encryption.UNREADABLE, due_at__gt=now + LONGEST_WAIT_FOR_A_KEY
    )
    if backing_off.exists():
        backing_off.update(attempts=1, due_at=now + LONGEST_WAIT_FOR_A_KEY / 2)
