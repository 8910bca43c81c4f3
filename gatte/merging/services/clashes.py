"""What a contact has only one of. Of two, one goes on and the other ends, with its history.

The customer is told nothing. The caller holds both contacts' locks.
"""

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.models import Message, TransitionLog
from balcao.core.records.services import merging
from balcao.core.records.services.transitions import Move
from gatte.channels.models import Route
from gatte.contacts.models import Contact
from gatte.conversations import services as conversations
from gatte.conversations.models import Conversation
from gatte.conversations.rules.states import State
from gatte.desk.models import Escalation
from gatte.desk.services import escalations
from gatte.sales.models import OPEN_LEAD, Demo, Lead
from gatte.sales.services import leads
from gatte.tickets.services import slas


def settle(contact: Contact, into: Contact, user: User | None) -> None:
    reason = _("Its contact was merged with another.")
    escalation = _one_escalation(contact, into, user, reason)
    _one_conversation(contact, into, escalation, user, reason)
    _one_lead(contact, into, user)
    _one_route_a_channel(contact, into)
    _free_repeated_ids(contact, into)


def _one_escalation(
    contact: Contact, into: Contact, user: User | None, reason: str
) -> Escalation | None:
    """One that an agent holds goes on, or else the one that has waited longer."""
    found = [each for one in (into, contact) if (each := escalations.open_for(one))]
    if len(found) < 2:
        return next(iter(found), None)
    kept, ended = sorted(found, key=lambda each: (each.agent_id is None, each.created_at))
    merging.fill_in(kept, ended, "reason", "collected", "complaint", "team")
    if ended.snoozed_at is None:
        kept.snoozed_at = kept.snoozed_until = None
    ended.snoozed_at = ended.snoozed_until = None
    kept.save()
    slas.stop_escalation(ended)
    # No transition ends an escalation that is waiting, or ends one without asking for a rating.
    TransitionLog.objects.create(
        record_type=Escalation._meta.label_lower,
        record_id=str(ended.pk),
        name="merge",
        source=ended.state,
        target=Escalation.State.CLOSED,
        user=user,
        reason=reason,
    )
    ended.state, ended.ended_at, ended.claim_due_at = Escalation.State.CLOSED, timezone.now(), None
    ended.save()
    return kept


def _one_conversation(
    contact: Contact, into: Contact, escalation: Escalation | None, user: User | None, reason: str
) -> None:
    """One that is with a person goes on, or else the one that was written in last."""
    found = [each for one in (into, contact) if (each := conversations.current(one))]
    if len(found) < 2:
        return

    def precedence(each: Conversation) -> tuple[object, ...]:
        is_queued = escalation is not None and escalation.conversation_id == each.pk
        return each.state == State.HUMAN, is_queued, each.expires_at

    ended, kept = sorted(found, key=precedence)
    conversations.move(ended, [State.CLOSED], user=user, reason=reason)
    conversations.keep_alive(kept)
    if escalation and escalation.conversation_id == ended.pk:
        Escalation.objects.filter(pk=escalation.pk).update(conversation=kept)


def _one_lead(contact: Contact, into: Contact, user: User | None) -> None:
    """The one that has got further goes on."""
    found = [each for one in (into, contact) for each in leads.open_for(one)]
    if len(found) < 2:
        return
    kept, ended = sorted(found, key=lambda each: -OPEN_LEAD.index(each.state))
    details = ["company", "email", "owner", "ad", "custom_fields"]
    merging.fill_in(kept, ended, *details)
    if ended.interest not in kept.interest:
        kept.interest = f"{kept.interest}\n{ended.interest}".strip()
    ended.demos.filter(state=Demo.State.SCHEDULED).update(lead=kept)
    reason = _("It goes on as lead #%(number)s, since their contacts were merged.")
    leads.perform(ended, Move(Lead.lose.__name__, user, reason % {"number": kept.pk}))
    leads.edit(kept, [*details, "interest"])


def _one_route_a_channel(contact: Contact, into: Contact) -> None:
    """Replies go to the address that wrote last, whose window is the one that counts."""
    routes = Route.objects.filter(contact__in=(contact, into))
    reached = set()
    for route in routes.order_by(F("heard_at").desc(nulls_last=True), "-pk"):
        if route.channel_id in reached:
            route.delete()
        reached.add(route.channel_id)


def _free_repeated_ids(contact: Contact, into: Contact) -> None:
    """A gateway that numbers each contact's messages has given two messages one id."""
    twin = Message.objects.filter(
        thread_id=into.thread_id, origin=OuterRef("origin"), external_id=OuterRef("external_id")
    ).exclude(external_id="")
    Message.objects.filter(Exists(twin), thread_id=contact.thread_id).update(external_id="")
