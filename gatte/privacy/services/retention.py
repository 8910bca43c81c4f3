"""Erasing contacts who have been quiet for the company's retention period."""

from datetime import datetime, timedelta

from django.db.models import CharField, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from balcao.core.jobs.services import broker
from balcao.core.models import Message, TransitionLog, Turn
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.services import campaigns
from gatte.company.models import Company
from gatte.contacts.models import Contact
from gatte.conversations.models import Conversation
from gatte.desk.models import Escalation
from gatte.privacy.services import privacy
from gatte.sales.models import OPEN_LEAD, Demo, Lead
from gatte.tickets.models import Ticket

TASK = "gatte.erase_quiet_contacts"
LOOK_EVERY = timedelta(hours=1)
# A batch that takes longer is taken for dead.
LEASE = timedelta(minutes=15)
# They share one reading of the history.
BATCH = 200


def sweep() -> None:
    for company_id in _due().values_list("pk", flat=True):
        broker.wake(TASK, company_id, broker.Queue.GENERATION)


def erase_some(company_id: int) -> None:
    """One batch, unless another worker has it. The next sweep asks for the next."""
    now = timezone.now()
    if not _due().filter(pk=company_id).update(retention_due_at=now + LEASE):
        return
    company = Company.objects.filter(pk=company_id)
    days = company.get().retention_days
    # A contact may write during the batch, and a supervisor may think again.
    unchanged = company.filter(retention_days=days)
    quiet = quiet_since(now - timedelta(days=days)) if days else Contact.objects.none()
    if days:
        campaigns.forget_strangers(now - timedelta(days=days))
    batch = list(quiet.order_by("pk")[:BATCH])
    erased = privacy.erase_many(
        batch, only_if=lambda each: unchanged.exists() and quiet.filter(pk=each.pk).exists()
    )
    has_more = erased and len(batch) == BATCH
    company.update(retention_due_at=now if has_more else now + LOOK_EVERY)


def _due() -> QuerySet[Company]:
    is_due = Q(retention_due_at=None) | Q(retention_due_at__lte=timezone.now())
    return Company.objects.filter(is_due, retention_days__gt=0)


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
        Recipient.objects.filter(
            status__in=Recipient.UNFINISHED, campaign__state__in=Campaign.UNDER_WAY
        ),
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
