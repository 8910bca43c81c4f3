"""Opening, moving and expiring conversations. Callers hold the contact's lock."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.db import sql
from balcao.core.delivery.services import webhooks
from balcao.core.delivery.services.webhooks import Event
from balcao.core.jobs.services import sweeps
from balcao.core.models import Author, Message, Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import messages, turns
from balcao.core.turns.services.messages import Draft
from gatte import statements
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations.models import LIFETIME, TRANSITION_INTO, Conversation
from gatte.conversations.rules.notices import Notice
from gatte.conversations.rules.states import State

MESSAGE_CREATED = Event("message.created", _("Message for a contact"))

READ_NOTES = "gatte.view_escalation"

EXPIRED = "expired"


def read(conversation_id: UUID) -> Conversation:
    return sql.get(Conversation, conversation_id)


def current(contact: Contact) -> Conversation | None:
    found = latest(contact)
    return found if found and found.closed_at is None else None


def latest(contact: Contact) -> Conversation | None:
    return sql.first(Conversation, statements.LATEST_CONVERSATION, contact.pk)


def start(contact: Contact) -> Conversation:
    return sql.insert(Conversation(contact=contact, expires_at=timezone.now() + LIFETIME))


def keep_alive(conversation: Conversation) -> None:
    if conversation.closed_at is None:
        conversation.expires_at = timezone.now() + LIFETIME
        sql.change(statements.KEEP_ALIVE, conversation.expires_at, conversation.pk)


def move(
    conversation: Conversation, path: Iterable[State], *, user: User | None = None, reason: str = ""
) -> None:
    """Walk through states, log each, and save the conversation."""
    for state in path:
        sql.insert(transitions.advance(conversation, Move(TRANSITION_INTO[state], user, reason)))
    stored = (conversation.state, conversation.memory, conversation.closed_at)
    sql.change(statements.MOVE_CONVERSATION, *stored, conversation.pk)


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
            expire_if_due(read(conversation.pk))


def expire_if_due(conversation: Conversation) -> bool:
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


def message_written(message: Message) -> None:
    """Hears every assistant's messages, so it asks first whether anyone is listening."""
    is_for_contact = message.author in (Author.BOT, Author.AGENT)
    if not is_for_contact or not webhooks.subscribers(MESSAGE_CREATED.name):
        return
    contact = Contact.objects.filter(thread_id=message.thread_id).first()
    if contact is None or contacts.is_playing(contact):
        return
    payload = {
        "id": message.pk,
        "contact": contact.address,
        "conversation": str(message.conversation),
        "turn": str(message.turn.public_id) if message.turn else None,
        "author": message.author,
        "text": message.text,
        "quoted": message.quoted_id,
        "signature": (message.payload or {}).get(Message.SIGNATURE),
        "attachments": [
            {"id": str(file.public_id), "name": file.name, "content_type": file.content_type}
            for file in message.attachments.order_by("pk")
        ],
    }
    webhooks.publish(MESSAGE_CREATED.name, payload, message.thread_id, message=message)
