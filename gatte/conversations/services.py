"""Opening, moving and expiring conversations. Callers hold the contact's lock."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from balcao.core.jobs.services import sweeps
from balcao.core.models import Author, Message, TransitionLog, Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import messages, turns
from balcao.core.turns.services.messages import Draft
from gatte.bot.reading import classifiers, ratings
from gatte.bot.services import questions
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations.models import LIFETIME, TRANSITION_INTO, Conversation
from gatte.conversations.rules.memory import Kind
from gatte.conversations.rules.notices import Notice
from gatte.conversations.rules.states import State

EXPIRED = "expired"


def read(conversation_id: UUID) -> Conversation:
    return Conversation.objects.get(pk=conversation_id)


def current(contact: Contact) -> Conversation | None:
    return Conversation.objects.filter(contact=contact.pk, closed_at=None).first()


def latest(contact: Contact) -> Conversation | None:
    open_first = F("closed_at").desc(nulls_first=True)
    return Conversation.objects.filter(contact=contact.pk).order_by(open_first).first()


def start(contact: Contact) -> Conversation:
    return Conversation.objects.create(contact=contact, expires_at=timezone.now() + LIFETIME)


def joined_by(contact: Contact, text: str) -> Conversation | None:
    """The conversation that a message belongs to, unless it starts a new one. Only reads."""
    conversation = latest(contact)
    if conversation is None or conversation.closed_at is None:
        return conversation
    is_recent = timezone.now() - conversation.closed_at <= LIFETIME
    return conversation if is_recent and follows(conversation, text) else None


def follows(closed: Conversation, text: str) -> bool:
    """Whether a message is only thanks, or the rating that closing asked for."""
    latest = [each.kind for each in questions.standing(closed.contact, closed) if each.is_latest]
    if Kind.TICKET_QUESTION in latest:
        return False
    return ratings.is_afterword(text, classifiers.current(), awaits_rating=Kind.RATING in latest)


def place(contact: Contact, text: str) -> Conversation:
    """The conversation for a new message from the contact."""
    conversation = joined_by(contact, text)
    # The sweep may not have run yet, after a stop of the server for one.
    if conversation and _expire_if_due(conversation):
        conversation = joined_by(contact, text)
    if conversation is None:
        return start(contact)
    keep_alive(conversation)
    return conversation


def keep_alive(conversation: Conversation) -> None:
    if conversation.closed_at is None:
        conversation.expires_at = timezone.now() + LIFETIME
        conversation.save(update_fields=["expires_at"])


def move(
    conversation: Conversation, path: Iterable[State], *, user: User | None = None, reason: str = ""
) -> None:
    """Walk through states, log each, and save the conversation."""
    entries = [
        transitions.advance(conversation, Move(TRANSITION_INTO[state], user, reason))
        for state in path
    ]
    conversation.save(update_fields=["state", "memory", "closed_at"])
    TransitionLog.objects.bulk_create(entries)


def notify(contact: Contact, text: str, notice: Notice | None = None) -> Message:
    """Say something in the bot's voice, outside a turn."""
    conversation = latest(contact) or start(contact)
    draft = Draft(text, payload=notice.as_payload() if notice else None)
    return messages.write(contact.thread_id, conversation.pk, Author.BOT, draft)


def sweep() -> None:
    """Close conversations that have been quiet for their lifetime."""
    pending = Turn.objects.filter(thread=OuterRef("contact__thread"), status=Turn.Status.PENDING)
    due = Conversation.objects.filter(closed_at=None, expires_at__lte=timezone.now())
    batch = due.exclude(Exists(pending)).select_related("contact").order_by("expires_at")
    for conversation in batch[: sweeps.BATCH]:
        with transaction.atomic():
            contacts.hold(conversation.contact)
            _expire_if_due(read(conversation.pk))


def _expire_if_due(conversation: Conversation) -> bool:
    if conversation.closed_at or conversation.expires_at > timezone.now():
        return False
    if turns.has_pending(conversation.contact.thread_id):
        return False
    contacts.hold(conversation.contact)
    move(conversation, [State.CLOSED], reason=EXPIRED)
    # It ended when its time ran out, however late that was noticed.
    conversation.closed_at = conversation.expires_at
    conversation.save(update_fields=["closed_at"])
    return True
