"""What staff have asked a contact and still stands: tickets' questions, and a chat's rating."""

from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone

from balcao.core.models import Author, Message
from gatte.channels.rules.values import CAMPAIGN
from gatte.contacts.models import Contact
from gatte.conversations.models import LIFETIME, Conversation
from gatte.conversations.rules.memory import Expectation, Kind
from gatte.desk.models import Escalation
from gatte.desk.services import escalations
from gatte.tickets.models import Ticket

# How long a reply or a resolution can be answered. A ticket that waits does so until it is.
ANSWERABLE_FOR = timedelta(days=7)
_ENDED = (Ticket.State.RESOLVED, Ticket.State.CLOSED)


def standing(
    contact: Contact, conversation: Conversation | None, *, before: int | None = None
) -> list[Expectation]:
    """Newest first. A message whose id is `before` arrived too early to answer later ones."""
    asked = _of_tickets(contact, before)
    is_new_or_closed = not (conversation and conversation.closed_at is None and conversation.memory)
    if escalation := open_to_rating(contact):
        is_latest = is_new_or_closed and not any(each.is_latest for each in asked)
        grade = str(escalation.rating or "")
        rating = Expectation(
            kind=Kind.RATING,
            subject=grade,
            by_agent=True,
            at=escalation.ended_at,
            is_latest=is_latest,
        )
        asked.insert(0 if is_latest else len(asked), rating)
    return asked


def open_to_rating(contact: Contact) -> Escalation | None:
    """The chat that was closed last, for as long as a conversation lives."""
    last = escalations.latest(contact)
    is_recent = last and last.ended_at and timezone.now() - last.ended_at <= LIFETIME
    return last if last and is_recent and last.state == Escalation.State.CLOSED else None


def _of_tickets(contact: Contact, before: int | None) -> list[Expectation]:
    since = timezone.now() - ANSWERABLE_FOR
    told = Ticket.objects.filter(contact=contact.pk).exclude(question=None).order_by("-question_id")
    fields = ("protocol", "state", "question_id", "question__text", "question__created_at")
    rows = [
        (protocol, state, message_id, text, at)
        for protocol, state, message_id, text, at in told.values_list(*fields)
        if (before is None or message_id < before)
        and (at >= since or state == Ticket.State.WAITING_CUSTOMER)
    ]
    last_said = _last_said(contact, rows[-1][2]) if rows else 0
    return [
        Expectation(
            kind=Kind.TICKET_RESOLUTION if state in _ENDED else Kind.TICKET_QUESTION,
            subject=protocol,
            question=text,
            by_agent=True,
            at=at,
            is_latest=message_id > last_said,
        )
        for protocol, state, message_id, text, at in rows
    ]


def _last_said(contact: Contact, after: int) -> int:
    """The id of the last thing said to a contact in the chat. A notice or its file is none."""
    said = Message.objects.filter(thread_id=contact.thread_id, pk__gt=after)
    is_reply = Q(author=Author.BOT, payload__isnull=True) & ~Q(text="")
    is_reply |= Q(author=Author.AGENT) | Q(author=Author.BOT, payload__has_key=CAMPAIGN)
    return said.filter(is_reply).aggregate(last=Max("pk"))["last"] or 0
