"""Erasing contacts who have been quiet for the company's retention period."""

from datetime import datetime, timedelta

from django.db.models import CharField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from balcao.core.models import Message, TransitionLog, Turn
from gatte.company import services as company
from gatte.company.models import Company
from gatte.contacts.models import Contact
from gatte.conversations.models import Conversation
from gatte.desk.models import Escalation
from gatte.privacy.services import privacy
from gatte.sales.models import OPEN_LEAD, Demo, Lead
from gatte.tickets.models import Ticket

LOOK_EVERY = timedelta(hours=1)
# Each erasure searches the message log, and the other sweeps wait behind this one.
BATCH = 5


def sweep() -> None:
    now, settings = timezone.now(), company.current()
    if not settings.retention_days or (settings.retention_due_at or now) > now:
        return
    quiet = quiet_since(now - timedelta(days=settings.retention_days))
    batch = list(quiet.order_by("pk")[:BATCH])
    for contact in batch:
        # They may have written since the batch was read.
        privacy.erase(contact, None, only_if=quiet.filter(pk=contact.pk).exists)
    if len(batch) < BATCH:
        Company.objects.update(retention_due_at=now + LOOK_EVERY)


def quiet_since(cutoff: datetime) -> QuerySet[Contact]:
    """Contacts with no open work, and about whom nothing has happened since."""
    recent = Q(created_at__gt=cutoff)
    finished = (Ticket.State.RESOLVED, Ticket.State.CLOSED)
    live = [
        Conversation.objects.filter(closed_at=None),
        Escalation.objects.filter(Q(ended_at=None) | Q(ended_at__gt=cutoff)),
        Ticket.objects.exclude(state__in=finished),
        Ticket.objects.filter(comments__created_at__gt=cutoff),
        Lead.objects.filter(state__in=OPEN_LEAD),
        Demo.objects.filter(Q(state=Demo.State.SCHEDULED) | Q(ends_at__gt=cutoff)),
    ]
    for model in (Ticket, Lead, Demo):
        changed = TransitionLog.objects.filter(
            recent,
            record_type=model._meta.label_lower,
            record_id=Cast(OuterRef("pk"), CharField()),
        )
        live.append(model._default_manager.filter(recent | Exists(changed)))
    thread = Q(thread=OuterRef("thread"))
    return Contact.objects.filter(
        ~recent,
        ~Exists(Message.objects.filter(thread, recent)),
        ~Exists(Turn.objects.filter(thread, status=Turn.Status.PENDING)),
        *(~Exists(rows.filter(contact=OuterRef("pk"))) for rows in live),
    )
