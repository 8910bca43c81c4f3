"""How an escalation or a ticket stands against its SLA, and a chat against its window."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from gatte.models import Escalation, Ticket

register = template.Library()

SOON = timedelta(minutes=30)
WINDOW_SOON = timedelta(hours=2)


@dataclass(frozen=True)
class Standing:
    text: str
    # A badge's class.
    tone: str
    due: datetime | None


@register.filter
def sla(record: Escalation | Ticket) -> Standing | None:
    """The time left on the wall clock. None when no deadline runs and none was missed."""
    if isinstance(record, Ticket):
        is_running = record.resolved_at is None
    else:
        is_running = record.first_response_at is None and record.ended_at is None
    due = record.sla_due_at
    if due is None or not is_running:
        return Standing(_("SLA missed"), "", due) if record.sla_breached_at else None
    left = due - timezone.now()
    if left <= timedelta():
        return Standing(_("%(time)s overdue") % {"time": _span(-left)}, "danger", due)
    tone = "warning" if left <= SOON else ""
    return Standing(_("%(time)s left") % {"time": _span(left)}, tone, due)


@register.filter
def countdown(closes_at: datetime) -> Standing:
    left = closes_at - timezone.now()
    return Standing(_span(left), "warning" if left < WINDOW_SOON else "", closes_at)


def _span(length: timedelta) -> str:
    minutes = max(ceil(length / timedelta(minutes=1)), 1)
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} h" if length.days < 2 else f"{length.days} d"
