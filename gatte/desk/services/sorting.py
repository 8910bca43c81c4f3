"""Sending a chat to a team, labelling it, snoozing it, and taking it back from a silent agent."""

from collections.abc import Collection
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.jobs.services import sweeps
from balcao.core.models import Author, Message
from balcao.core.records.services.transitions import Move
from gatte.channels.rules.values import LATE
from gatte.contacts.models import Contact
from gatte.conversations import services as conversations
from gatte.desk.models import Escalation
from gatte.desk.services import claims, escalations, reading, transfers
from gatte.teams.models import Alert, Label, Team
from gatte.teams.services import alerts, labelling, routing, snoozing

RELEASE = Escalation.release.__name__


@transaction.atomic
def send_to_team(escalation: Escalation, team: Team | None, by: User) -> None:
    """An open chat leaves its holder for the team's queue, and is routed."""
    escalation = escalations.lock(escalation)
    claims.require_holder(escalation, by)
    if team == escalation.team:
        return
    escalation.team, escalation.passed_by = team, None
    escalation.save(update_fields=["team", "passed_by"])
    if team is None or escalation.ended_at:
        return
    transfers.to_team(escalation, by)
    if escalation.state == Escalation.State.CLAIMED:
        escalations.perform(escalation, Move(RELEASE, by))
    else:
        routing.route(escalations.CHATS, escalation)


@transaction.atomic
def relabel(escalation: Escalation, added: Collection[Label], removed: Collection[Label]) -> None:
    labelling.change(escalations.lock(escalation), added, removed)


@transaction.atomic
def snooze(escalation: Escalation, user: User, until: datetime | None, *, seen: int) -> None:
    """One that nobody holds becomes the user's, so that it comes back to someone."""
    escalation = escalations.lock(escalation)
    if escalation.ended_at:
        raise Conflict(_("This has ended, so there is nothing to snooze."))
    claims.require_holder(escalation, user)
    reading.require_seen(escalation.contact, seen)
    if escalation.state == Escalation.State.WAITING:
        escalation = escalations.perform(escalation, Move(escalations.CLAIM, user))
    snoozing.snooze(escalation, until)
    claims.watch(escalation)


@transaction.atomic
def wake(escalation: Escalation, by: User | None = None) -> None:
    escalation = escalations.lock(escalation)
    if by:
        claims.require_holder(escalation, by)
    attend(escalation, by)


def attend(escalation: Escalation, by: User | None = None) -> None:
    """The chat needs its holder: the customer wrote, or a snooze ended. The caller has the lock."""
    if snoozing.wake(escalation):
        alerts.send(escalation.agent, Alert.Kind.WOKE, escalation.contact, by=by)
    claims.watch(escalation)


def note_written(message: Message) -> None:
    """Hears every message."""
    if message.author == Author.NOTE and "@" in message.text:
        for contact in Contact.objects.filter(thread_id=message.thread_id):
            alerts.mention(message.text, contact, message.user)


def note_late(message: Message) -> None:
    """Hears every message. One that came too late joins the queue; the bot takes newer ones."""
    if message.author == Author.CONTACT and LATE in (message.payload or {}):
        attend(escalations.request(conversations.read(message.conversation), message.text, {}))


def sweep() -> None:
    """Return to the queue the chats whose holder has left the customer unanswered."""
    due = Escalation.objects.filter(claim_due_at__lte=timezone.now())
    for found in due.select_related("contact").order_by("claim_due_at")[: sweeps.BATCH]:
        with routing.locked(found, due) as escalation:
            if escalation:
                claims.watch(escalation)
                if escalation.claim_due_at:
                    _time_out(escalation)


def _time_out(escalation: Escalation) -> None:
    # Whoever went home without saying so would be given one customer after another.
    has_left = routing.is_automatic(escalation.team) and claims.is_deserted(escalation)
    if left := escalation.agent if has_left else None:
        routing.set_available(left, False)
        alerts.send(left, Alert.Kind.MISSED, escalation.contact)
    escalations.perform(escalation, Move(RELEASE, reason=claims.TIMED_OUT))
    if left:
        # They may have it again once they are back.
        Escalation.objects.filter(pk=escalation.pk).update(passed_by=None)
