"""A channel's work over time."""

from balcao.core.db import encryption
from gatte.channels.models import Arrival, Channel, Download


def wait_for_key() -> None:
    """While a channel's secrets cannot be read, what it has received keeps its attempts."""
    stored = Channel.objects.values_list("pk", "settings")
    if sealed := [pk for pk, settings in stored if encryption.is_sealed(settings)]:
        Download.objects.filter(channel__in=sealed, attempts__gt=0).update(attempts=0)
        failing = Arrival.objects.filter(channel__in=sealed, attempts__gt=1)
        failing.exclude(due_at=None).update(attempts=1)
