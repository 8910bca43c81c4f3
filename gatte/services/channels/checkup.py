"""What `doctor` says of the WhatsApp channels."""

from collections.abc import Iterator

from balcao.core.errors import Conflict
from balcao.core.ops.monitoring.findings import Finding, fault, note, ok
from gatte.models import Channel
from gatte.services.channels import connections


def check() -> Iterator[Finding]:
    channels = Channel.objects.filter(is_active=True).order_by("pk")
    if not channels:
        yield note("none is active, so messages come through the API only.")
    for channel in channels:
        try:
            yield ok(f"{channel} is connected as {connections.check(channel)}.")
        except Conflict as refusal:
            yield fault(f"{channel}: {refusal.reason}")
