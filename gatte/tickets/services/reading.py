"""How far agents have read a ticket. Its comments and its files share no ids, so time tells."""

from datetime import datetime
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.models import Author
from gatte.tickets.models import Ticket


def position(moment: datetime | None) -> int:
    """In microseconds, as a screen tells how far it has shown."""
    return round(moment.timestamp() * 1_000_000) if moment else 0


def last_heard(ticket: Ticket) -> int:
    """The position of the customer's last comment or file."""
    said = ticket.comments.filter(from_customer=True)
    sent = ticket.attachments.filter(message__author=Author.CONTACT)
    return max(_last(said, "created_at"), _last(sent, "message__created_at"))


def mark_read(ticket: Ticket, seen: int) -> None:
    """It only moves forward, and never past what the customer has sent."""
    seen = min(seen, last_heard(ticket))
    Ticket.objects.filter(pk=ticket.pk, seen__lt=seen).update(seen=seen)


def require_seen(ticket: Ticket, seen: int | None) -> None:
    """The caller holds the ticket's lock, and a fresh copy.

    From a list, which shows no comments, `seen` is None: what came with the ticket counts, and
    what any agent has seen or answered.
    """
    if seen is None:
        answered = _last(ticket.comments.filter(is_public=True), "created_at")
        seen = max(ticket.seen, answered, position(ticket.created_at))
    if last_heard(ticket) > seen:
        raise Conflict(_("The customer has written again. Read the new message, then try again."))


def _last(rows: QuerySet[Any], field: str) -> int:
    return position(rows.aggregate(last=Max(field))["last"])
