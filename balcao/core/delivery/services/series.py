"""Entries that each tell a record's whole state. An older one never follows a newer."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from balcao.core import registry
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import outbox
from balcao.core.errors import Conflict

Status = OutboxEntry.Status

# The payload's key for the record that it tells of.
KEY = "id"
SUPERSEDED = gettext_noop("It is out of date: a newer delivery tells of the same record.")


@dataclass(frozen=True)
class Series:
    events: Collection[str]


def admit(entry: OutboxEntry) -> Callable[[], None]:
    """For a sender, before it sends. It returns the result to the outbox once it has."""
    others = _siblings(entry)
    if others.filter(pk__gt=entry.pk, status=Status.SENT).exists():
        _cancel(OutboxEntry.objects.filter(pk=entry.pk))
        raise outbox.Undeliverable(SUPERSEDED)

    def supersede() -> None:
        """Now, because this entry is pruned one day and would no longer stop the older ones."""
        for unsent in (Status.PENDING, Status.FAILED):
            _cancel(others.filter(pk__lt=entry.pk, status=unsent))

    return supersede


def retry(entry: OutboxEntry) -> None:
    """As `outbox.retry`, but one that is out of date is cancelled instead."""
    newer = _siblings(entry).filter(pk__gt=entry.pk).exclude(status=Status.CANCELLED)
    this = OutboxEntry.objects.filter(pk=entry.pk)
    if newer.exists():
        _cancel(this.filter(status=Status.FAILED))
    if this.filter(error=SUPERSEDED).exists():
        raise Conflict(_(SUPERSEDED))
    outbox.retry(entry)


def _siblings(entry: OutboxEntry) -> QuerySet[OutboxEntry]:
    series = next((each for each in registry.of(Series) if entry.event in each.events), None)
    if series is None or KEY not in entry.payload:
        return OutboxEntry.objects.none()
    return OutboxEntry.objects.filter(
        destination=entry.destination,
        event__in=series.events,
        **{f"payload__{KEY}": entry.payload[KEY]},
    )


def _cancel(entries: QuerySet[OutboxEntry]) -> None:
    entries.update(status=Status.CANCELLED, error=SUPERSEDED)
