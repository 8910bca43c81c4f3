"""How far agents have read a chat, so that none is left over a message that nobody saw."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.models import Author, Message
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import threads
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.desk.models import Escalation, ReadMark

# After these, no agent is left to read what the customer wrote.
ENDINGS = (Escalation.close.__name__, Escalation.hand_back.__name__)


@transaction.atomic
def mark_read(contact: Contact, user: User, seen: int) -> None:
    """A mark only moves forward, and never past the last message."""
    threads.lock(contact.thread_id)
    last = last_message(contact, Q(pk__lte=seen))
    mark = ReadMark.objects.get_or_create(user=user, contact=contact)[0]
    ReadMark.objects.filter(pk=mark.pk, seen__lt=last).update(seen=last)


def refuse_if_unseen(contact: Contact, move: Move, seen: int | None) -> None:
    """Inside the transaction that makes the move, so that no message can come in between.

    `seen` is the last message on the user's screen. From a list, which shows none, it is None.
    """
    contacts.hold(contact)
    if move.name not in ENDINGS:
        return
    if seen is not None:
        require_seen(contact, seen)
    elif escalation := contact.escalations.filter(ended_at=None).first():
        require_seen(contact, _dealt_with(escalation, move.user))


def require_seen(contact: Contact, seen: int) -> None:
    """The caller holds the contact's lock."""
    if last_message(contact, Q(author=Author.CONTACT)) > seen:
        raise Conflict(_("The customer has written again. Read the new message, then try again."))


def _dealt_with(escalation: Escalation, user: User | None) -> int:
    """The last message that led to the chat, was answered, or was read by the user or holder."""
    contact = escalation.contact
    marks = ReadMark.objects.filter(Q(user=user) | Q(user=escalation.agent), contact=contact)
    handled = Q(author=Author.AGENT) | Q(created_at__lte=escalation.created_at)
    return max([last_message(contact, handled), *marks.values_list("seen", flat=True)])


def last_message(contact: Contact, *which: Q) -> int:
    said = Message.objects.filter(*which, thread_id=contact.thread_id)
    return int(said.aggregate(last=Max("pk", default=0))["last"])
