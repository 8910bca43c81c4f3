"""Whose a chat is, and the clock that runs while its holder owes the customer an answer."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Forbidden
from balcao.core.models import Author, Message
from balcao.core.records.models import name_of
from gatte.company import services as company
from gatte.desk.models import WORK, Escalation, holds_or_supervises

# The reason logged with the release.
TIMED_OUT = "claim_timed_out"


def is_open_to(escalation: Escalation, user: User) -> bool:
    """A chat that someone has is theirs to change, or a supervisor's."""
    return holds_or_supervises(escalation, user) if escalation.agent_id else user.has_perm(WORK)


def require_holder(escalation: Escalation, user: User) -> None:
    if not is_open_to(escalation, user):
        raise Forbidden(taken(escalation))


def taken(escalation: Escalation) -> str:
    return _("%(agent)s has claimed this conversation.") % {"agent": name_of(escalation.agent)}


def watch(escalation: Escalation, *, afresh: bool = False) -> None:
    """Start or stop the clock. The caller holds the contact's lock.

    A new holder starts `afresh`. More messages from the customer never put the deadline off.
    """
    minutes = company.current().claim_minutes
    is_held = escalation.state == Escalation.State.CLAIMED and escalation.snoozed_at is None
    if not (minutes and is_held and _unanswered(escalation)):
        escalation.claim_due_at = None
    elif afresh or escalation.claim_due_at is None:
        escalation.claim_due_at = timezone.now() + timedelta(minutes=minutes)
    escalation.save(update_fields=["claim_due_at"])


def is_deserted(escalation: Escalation) -> bool:
    """Whether its holder has written to nobody for as long as the clock runs."""
    since = timezone.now() - timedelta(minutes=company.current().claim_minutes)
    theirs = Escalation.objects.filter(
        Q(ended_at=None) | Q(ended_at__gte=since), agent=escalation.agent
    )
    written = Message.objects.filter(
        thread__in=theirs.values("contact__thread"), user=escalation.agent, created_at__gte=since
    )
    return not written.exists()


def _unanswered(escalation: Escalation) -> bool:
    if escalation.first_response_at is None:
        return True
    said = Message.objects.filter(
        thread_id=escalation.contact.thread_id, author__in=(Author.CONTACT, Author.AGENT)
    )
    return said.order_by("-pk").values_list("author", flat=True).first() == Author.CONTACT
