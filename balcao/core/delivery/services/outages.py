"""Destinations that are failing while their deliveries still have attempts left."""

import time
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet

from balcao.core.delivery import destinations
from balcao.core.delivery.models import DeliveryAttempt, OutboxEntry
from balcao.core.delivery.services import outbox

# How long whoever asks for an attempt is kept waiting for its outcome.
PATIENCE_SECONDS = 4.0
_LOOK_SECONDS = 0.1


@dataclass(frozen=True)
class Outage:
    destination: str
    waiting: int
    error: str


def among(entries: QuerySet[OutboxEntry]) -> list[Outage]:
    waiting = entries.filter(status=OutboxEntry.Status.PENDING)
    lines = waiting.values("destination").annotate(
        count=Count("*"), refused=Max("pk", filter=~Q(error=""))
    )
    found = list(lines.filter(refused__isnull=False).order_by("destination"))
    refused = waiting.filter(pk__in=[line["refused"] for line in found])
    errors = dict(refused.values_list("destination", "error"))
    return [
        Outage(line["destination"], line["count"], errors[line["destination"]])
        for line in found
        if line["destination"] in errors
    ]


def try_now(entries: QuerySet[OutboxEntry], destination: str) -> DeliveryAttempt | None:
    """Hasten those that wait for a destination. Returns the first attempt, if it ends soon."""
    waiting = entries.filter(destination=destination, status=OutboxEntry.Status.PENDING)
    latest = DeliveryAttempt.objects.aggregate(latest=Max("pk", default=0))["latest"]
    with transaction.atomic():
        if kind := destinations.kind_of(destination):
            kind.rouse(destination)
        # Impatience must not use up the attempts that carry a delivery through a long outage.
        waiting.filter(is_sending=False, attempts__gt=1).update(attempts=F("attempts") - 1)
        outbox.hasten(waiting)
    made = DeliveryAttempt.objects.filter(pk__gt=latest, entry__destination=destination)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (attempt := made.order_by("pk").first()) is None and time.monotonic() < deadline:
        time.sleep(_LOOK_SECONDS)
    return attempt
