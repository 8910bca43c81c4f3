"""The work that waits. Partial indexes hold these rows, so history adds nothing to the cost."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min
from django.db.models.functions import Coalesce
from django.utils import timezone

from balcao.core import registry
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import outbox
from balcao.core.turns.models import Turn
from balcao.core.turns.services import assistants


@dataclass(frozen=True)
class Line:
    length: int = 0
    # How long the first in it has waited.
    seconds: float = 0


def turns() -> dict[str, Line]:
    """By assistant. A turn that lets a burst gather is not late until it is due."""
    pending = Turn.objects.filter(status=Turn.Status.PENDING).values_list("thread__assistant")
    found = pending.annotate(length=Count("pk"), since=Min(Coalesce("due_at", "created_at")))
    lines = {assistant.name: Line() for assistant in assistants.registered()}
    return lines | {name: Line(length, _waited(since)) for name, length, since in found}


def deliveries() -> dict[str, Line]:
    """By kind of destination. Those that wait for another attempt count too."""
    pending = OutboxEntry.objects.filter(status=OutboxEntry.Status.PENDING)
    found = pending.values_list("destination").annotate(length=Count("pk"), since=Min("created_at"))
    lines = {kind_of(each.destination): Line() for each in registry.of(outbox.Sender)}
    for destination, length, since in found:
        line = lines.get(kind_of(destination), Line())
        lines[kind_of(destination)] = Line(line.length + length, max(line.seconds, _waited(since)))
    return lines


def kind_of(destination: str) -> str:
    return destination.partition(":")[0]


def _waited(since: datetime) -> float:
    return max(0.0, (timezone.now() - since).total_seconds())
