"""Which conversation and which turn a message joins. Callers hold the contact's lock."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile

from django.utils import timezone

from balcao.core.db import sql
from balcao.core.models import Message
from balcao.core.turns.services.assistants import Burst
from gatte import statements
from gatte.bot.reading import bursts, classifiers, ratings
from gatte.bot.services import questions
from gatte.campaigns.services import answers
from gatte.channels.rules.values import CHOICE
from gatte.channels.services import connections
from gatte.contacts.models import Contact
from gatte.conversations.models import LIFETIME, Conversation
from gatte.conversations.rules.memory import Kind, Memory
from gatte.conversations.rules.states import State
from gatte.conversations.services import expire_if_due, keep_alive, latest, read, start

# A finished download wakes its turn; this only covers a wake-up that was lost.
LOOK_AGAIN = timedelta(seconds=5)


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
    if not ratings.is_afterword(text, classifiers.current(), awaits_rating=Kind.RATING in latest):
        return False
    # A "sim" to a campaign may come hours after the conversation that held it ran out.
    received = answers.latest(closed.contact, before=None)
    return not (received and received.is_addressed)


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


def gather(waiting: Sequence[Message]) -> Burst:
    """The caller holds the contact's lock."""
    first = waiting[0]
    # A message that quotes something else answers something else.
    waiting = list(takewhile(lambda each: each.quoted_id in (None, first.quoted_id), waiting))
    conversation = read(first.conversation)
    channel = connections.channels().get(first.origin)
    size, due_at = bursts.gather(
        [_piece(message) for message in waiting],
        State(conversation.state),
        Memory.model_validate(conversation.memory),
        channel.pause if channel else timedelta(),
        classifiers.current(),
    )
    if any(each.pk and sql.rows(statements.IS_DOWNLOADING, each.pk) for each in waiting[:size]):
        due_at = max(due_at, timezone.now() + LOOK_AGAIN)
    return Burst(size, due_at)


def _piece(message: Message) -> bursts.Piece:
    return bursts.Piece(message.said, message.created_at, CHOICE in (message.payload or {}))
