"""Putting a chat or a ticket off. The customer's next message wakes it, whatever the time set."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.jobs.services import sweeps
from gatte.teams.models import Queued
from gatte.teams.services import routing

FIELDS = ("snoozed_at", "snoozed_until")


def snooze(record: Queued, until: datetime | None) -> None:
    """The caller has locked it, as for `wake`."""
    now = timezone.now()
    if until and until <= now:
        raise Invalid(_("Choose a time that is still to come."), field="until")
    record.snoozed_at, record.snoozed_until = now, until
    record.save(update_fields=FIELDS)
    routing.drain_soon()


def wake(record: Queued) -> bool:
    """Whether it was snoozed."""
    if record.snoozed_at is None:
        return False
    record.snoozed_at = record.snoozed_until = None
    record.save(update_fields=FIELDS)
    return True


def sweep(model: type[Queued], wake_up: Callable[[Any], None]) -> None:
    due: QuerySet[Any] = model._default_manager.filter(snoozed_until__lte=timezone.now())
    for found in due.select_related("contact").order_by("snoozed_until")[: sweeps.BATCH]:
        with routing.locked(found, due) as record:
            if record:
                wake_up(record)
