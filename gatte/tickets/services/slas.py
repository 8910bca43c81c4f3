"""Deadlines in business hours: a ticket's resolution, and an escalation's first reply.

Except for `sweep`, the caller holds the contact's lock, and saves the record unless told otherwise.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.jobs.services import sweeps
from gatte.company import services as company
from gatte.company.rules import emails
from gatte.contacts.services import announcing, contacts
from gatte.teams.services import teams
from gatte.tickets.models import Ticket, Timed


class Standing(TextChoices):
    RUNNING = "running", _("Running")
    BREACHED = "breached", _("Breached")


def start_ticket(ticket: Ticket) -> None:
    ticket.sla_running_since = ticket.created_at
    recompute(ticket)


def recompute(ticket: Ticket) -> None:
    """Set a running ticket's deadline from its priority and the time that it has used."""
    if ticket.sla_running_since is not None:
        target = timedelta(hours=getattr(company.current(), f"sla_{ticket.priority}_hours"))
        hours = teams.hours(ticket.team)
        ticket.sla_due_at = hours.add(ticket.sla_running_since, target - ticket.sla_spent)


def follow(ticket: Ticket) -> None:
    """Stop or start the clock after a transition."""
    now, since = timezone.now(), ticket.sla_running_since
    runs = ticket.state in (Ticket.State.OPEN, Ticket.State.IN_PROGRESS)
    if since is not None and not runs:
        _stamp_if_late(ticket)
        ticket.sla_spent += teams.hours(ticket.team).between(since, now)
        ticket.sla_running_since = None
        if ticket.state == Ticket.State.WAITING_CUSTOMER:
            ticket.sla_due_at = None
    elif since is None and runs:
        # Only reopening leads to OPEN, and it gets the whole target again.
        if ticket.state == Ticket.State.OPEN:
            ticket.sla_spent = timedelta(0)
        ticket.sla_running_since = now
        recompute(ticket)


def reprioritise(ticket: Ticket) -> None:
    """Call when the priority has changed. It saves what it changes."""
    ticket.refresh_from_db(
        fields=["sla_due_at", "sla_breached_at", "sla_spent", "sla_running_since"]
    )
    if ticket.sla_running_since is not None:
        # A lower priority must not hide a deadline that has already passed.
        _stamp_if_late(ticket)
        recompute(ticket)
        ticket.save(update_fields=["sla_due_at", "sla_breached_at"])


def start_escalation(escalation: Timed, asked_at: datetime) -> None:
    target = timedelta(minutes=company.current().sla_reply_minutes)
    escalation.sla_due_at = teams.hours(escalation.team).add(asked_at, target)


def stop_escalation(escalation: Timed) -> None:
    """Call as it is answered or ends: the sweep may not have seen a deadline that just passed."""
    if escalation.first_response_at is None:
        _stamp_if_late(escalation)


def running(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Those of some tickets or escalations that have a deadline to meet."""
    return rows.filter(rows.model.RUNNING, sla_breached_at=None).exclude(sla_due_at=None)


def standing(rows: QuerySet[Any], wanted: str) -> QuerySet[Any]:
    """Filter tickets or escalations by a `Standing`. Any other value keeps them all."""
    if wanted == Standing.BREACHED:
        return rows.exclude(sla_breached_at=None)
    return running(rows) if wanted == Standing.RUNNING else rows


def sweep(model: type[Timed]) -> None:
    """Stamp the deadlines that have passed, and alert supervisors."""
    late = running(model._default_manager.filter(sla_due_at__lt=timezone.now()))
    for found in late.select_related("contact").order_by("sla_due_at")[: sweeps.BATCH]:
        with transaction.atomic():
            contacts.hold(found.contact)
            if record := late.select_for_update().filter(pk=found.pk).first():
                _stamp_if_late(record)
                record.save(update_fields=["sla_breached_at"])


def _stamp_if_late(record: Any) -> None:
    due = record.sla_due_at
    if record.sla_breached_at or due is None or due >= timezone.now():
        return
    # It was breached when its time ran out, however late that was noticed.
    record.sla_breached_at = due
    facts = {
        "when": f"{timezone.localtime(due):%d/%m/%Y %H:%M}",
        "contact": str(record.contact or "-"),
    }
    if isinstance(record, Ticket):
        letter = emails.TICKET_LATE.fill(protocol=record.protocol, **facts)
    else:
        letter = emails.ESCALATION_LATE.fill(number=str(record.pk), **facts)
    announcing.alert(f"{record._meta.model_name}.sla_breached", *letter, record.contact)
