"""Which conversation a message joins. Callers hold the contact's lock."""

from django.utils import timezone

from gatte.bot.reading import classifiers, ratings
from gatte.bot.services import questions
from gatte.contacts.models import Contact
from gatte.conversations.models import LIFETIME, Conversation
from gatte.conversations.rules.memory import Kind
from gatte.conversations.services import expire_if_due, keep_alive, latest, start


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
    if conversation and expire_if_due(conversation):
        conversation = joined_by(contact, text)
    if conversation is None:
        return start(contact)
    keep_alive(conversation)
    return conversation
