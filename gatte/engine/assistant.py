from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils import timezone

from balcao.core.assistants import Assistant, Burst, Incoming, Outcome, Placement
from balcao.core.models import Message, Thread
from gatte.engine import effects, reading
from gatte.engine.world import DatabaseWorld
from gatte.models import Contact, Conversation
from gatte.rules.dialogue import turn
from gatte.rules.dialogue.memory import Memory
from gatte.rules.dialogue.talk import Talk
from gatte.rules.dialogue.world import File, Heard, World
from gatte.rules.states import State
from gatte.services import claims, contacts, conversations, escalations, teaching
from gatte.services.channels import bursts, downloads


@dataclass(frozen=True)
class Decision:
    talk: Talk
    world: DatabaseWorld


class Gatte(Assistant[Decision]):
    name = contacts.ASSISTANT
    hears = True
    turn_defaults = {"intent": None}

    def place(self, incoming: Incoming) -> Placement:
        conversation = conversations.place(incoming.thread.contact, incoming.text)
        return Placement(conversation.pk, conversation.state)

    def gather(self, thread: Thread, waiting: Sequence[Message]) -> Burst:
        return bursts.gather(waiting)

    def decide(self, incoming: Incoming) -> Decision:
        return _decide(incoming, turn.decide)

    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        talk, world = decision.talk, decision.world
        contact = world.contact
        # The thread's version vouches for the copy that the decision read.
        conversation = (
            world.conversation or conversations.current(contact) or conversations.start(contact)
        )
        conversation.contact = contact
        source, found = conversation.state, talk.understanding
        conversation.memory = talk.memory.model_dump(mode="json", exclude_defaults=True)
        conversations.move(conversation, talk.path, reason=found.intent if found else "")
        if State.HUMAN in talk.path and world.place:
            escalations.request(conversation, "", {})  # It follows the contact here.
        is_held = talk.state is State.HUMAN and world.place and world.place.claimed
        if is_held and (escalation := escalations.open_for(contact)):
            claims.watch(escalation)

        result: dict[str, object] = {"intent": found.intent if found else None}
        for effect in talk.effects:
            result |= effects.apply(effect, conversation) or {}
        trace: dict[str, object] = {
            "intents": found.intents if found else [],
            "confidence": found.confidence if found else None,
            "articles": [{"id": entry.id, "title": entry.title} for entry in world.articles],
            "states": [source, *talk.path],
        }
        if world.missed and incoming.message_id:
            trace["missed"] = True
            for question, intent in world.missed.items():
                teaching.record_miss(contact, incoming.message_id, question, intent)
        placement = Placement(conversation.pk, conversation.state)
        return Outcome(placement, talk.reply, world.engine, result, trace)

    def apologise(self, incoming: Incoming) -> Outcome:
        return self.commit(incoming, _decide(incoming, turn.apologise, can_reopen=True))

    def may_read(self, user: User, thread: Thread) -> bool:
        return user.has_perm("gatte.view_conversation")

    def may_read_notes(self, user: User) -> bool:
        return user.has_perm(escalations.READ_NOTES)

    def thread_for(self, party: str) -> int:
        return contacts.find_or_create(party).thread_id

    def warm_up(self) -> None:
        reading.classifier()


def _decide(
    incoming: Incoming,
    rule: Callable[[Heard, State, Memory, World], Talk],
    *,
    can_reopen: bool = False,
) -> Decision:
    """`can_reopen` says that the rule needs an open conversation, even for a "thanks"."""
    # Kept on the thread, where placing a message that was decided first finds it.
    contact = incoming.thread.contact = contacts.of_thread(incoming.thread.pk)
    conversation = (
        conversations.current(contact) if can_reopen else _conversation_of(incoming, contact)
    )
    files = tuple(
        File(file.pk, file.content_type.startswith("audio/")) for file in incoming.attachments
    )
    has_unreadable = downloads.UNREADABLE in (incoming.payload or {})
    world = DatabaseWorld(contact, conversation, incoming.message_id)
    talk = rule(
        Heard(incoming.text, timezone.localtime(), files, has_unreadable),
        State(conversation.state) if conversation else State.IDLE,
        Memory.model_validate(conversation.memory if conversation else {}),
        world,
    )
    return Decision(talk, world)


def _conversation_of(incoming: Incoming, contact: Contact) -> Conversation | None:
    """None when the message starts a new conversation."""
    if incoming.conversation is None:
        return conversations.joined_by(contact, incoming.text)
    stored = conversations.read(incoming.conversation)
    # An agent may have closed it while the message waited, and the message still needs an answer.
    if stored.closed_at is None or conversations.follows(stored, incoming.text):
        return stored
    return conversations.current(contact)
