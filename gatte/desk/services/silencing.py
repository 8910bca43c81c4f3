"""The bot stepping back for a person. The caller holds the contact's lock."""

from collections.abc import Mapping

from django.contrib.auth.models import User

from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.models import Conversation
from gatte.conversations.rules.memory import Memory
from gatte.conversations.rules.states import State
from gatte.desk.models import Escalation


def silence_bot(escalation: Escalation, conversation: Conversation, agent: User | None) -> None:
    if conversation.state != State.HUMAN:
        escalation.collected = {**escalation.collected, **_enter_human(conversation, agent)}
    escalation.conversation = conversation
    escalation.save()


def _enter_human(conversation: Conversation, agent: User | None) -> Mapping[str, str]:
    """Returns the answers of the form that this interrupts. The contact keeps their own."""
    memory = Memory.model_validate(conversation.memory)
    conversation.memory = Memory(greeted=True, files=memory.files).model_dump(mode="json")
    conversations.move(conversation, [State.HUMAN], user=agent)
    contacts.remember(conversation.contact, memory.details)
    return memory.collected
