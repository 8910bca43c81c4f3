"""When a channel's messages are answered: after the pause, and once their files are here."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile

from django.utils import timezone

from balcao.core.models import Message
from balcao.core.turns.services.assistants import Burst
from gatte.bot.reading import bursts, classifiers
from gatte.channels.models import Channel, Download
from gatte.channels.rules.values import CHOICE
from gatte.conversations.models import Conversation
from gatte.conversations.rules.memory import Memory
from gatte.conversations.rules.states import State

# A finished download wakes its turn; this only covers a wake-up that was lost.
LOOK_AGAIN = timedelta(seconds=5)


def gather(waiting: Sequence[Message]) -> Burst:
    """The caller holds the contact's lock."""
    first = waiting[0]
    # A message that quotes something else answers something else.
    waiting = list(takewhile(lambda each: each.quoted_id in (None, first.quoted_id), waiting))
    conversation = Conversation.objects.get(pk=first.conversation)
    channel = Channel.objects.filter(pk=first.origin.removeprefix(Channel.PREFIX)).first()
    size, due_at = bursts.gather(
        [_piece(message) for message in waiting],
        State(conversation.state),
        Memory.model_validate(conversation.memory),
        channel.pause if channel else timedelta(),
        classifiers.current(),
    )
    if Download.objects.filter(message__in=waiting[:size]).exists():
        due_at = max(due_at, timezone.now() + LOOK_AGAIN)
    return Burst(size, due_at)


def _piece(message: Message) -> bursts.Piece:
    return bursts.Piece(message.said, message.created_at, CHOICE in (message.payload or {}))
