from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from balcao.core.db import snapshots
from balcao.core.models import Author, Message, Thread, Turn
from balcao.core.turns.services.assistants import Assistant, Burst, Incoming, Outcome, Placement
from gatte.bot.commands import Reading
from gatte.bot.dialogue import outcome, policy
from gatte.bot.reading import classifiers
from gatte.bot.scene import File, Heard
from gatte.bot.services import effects, loops, placing, reading, traces
from gatte.bot.services.scene import DatabaseScene
from gatte.bot.teaching import services as teaching
from gatte.campaigns.services import answers
from gatte.channels.rules.values import CAMPAIGN
from gatte.channels.services import downloads
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.models import Conversation
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations, sorting
from gatte.flows.services import files, versions


@dataclass(frozen=True)
class Decision:
    scene: DatabaseScene
    reading: Reading
    outcome: outcome.Outcome
    is_loop: bool = False


class Gatte(Assistant[Decision]):
    name = contacts.ASSISTANT
    hears = True
    turn_defaults = {"intent": None, "articles": [], "suggestions": [], "flow": None, "step": None}

    def place(self, incoming: Incoming) -> Placement:
        thread = incoming.thread
        contact = (
            thread.contact if Thread.contact.is_cached(thread) else contacts.of_thread(thread.pk)
        )
        conversation = placing.place(contact, incoming.text)
        return Placement(conversation.pk, conversation.state)

    def gather(self, thread: Thread, waiting: Sequence[Message]) -> Burst:
        return placing.gather(waiting)

    @snapshots.steady()
    def decide(self, incoming: Incoming) -> Decision:
        scene = _scene(incoming)
        found = reading.read(_heard(incoming), scene)
        out = policy.decide(found, scene)
        if out.has_handed_over or not loops.would_loop(incoming, out.reply):
            return Decision(scene, found, out)
        message = found.message
        return Decision(scene, Reading(message, ()), policy.give_way(message, scene), is_loop=True)

    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        scene, found, out = decision.scene, decision.reading, decision.outcome
        contact, intent = scene.contact, found.intent if found.intents else None
        # The thread's version vouches for the copy that the decision read.
        conversation = (
            scene.conversation or conversations.current(contact) or conversations.start(contact)
        )
        conversation.contact = contact
        conversation.memory = out.memory.model_dump(mode="json", exclude_defaults=True)
        conversations.move(conversation, out.path, reason=intent or "")
        if State.HUMAN in out.path and scene.place:
            escalations.request(conversation, "", {})  # It follows the contact here.
        is_held = out.state in (State.HUMAN, State.CLOSED) and scene.place and scene.place.claimed
        if is_held and (escalation := escalations.open_for(contact)):
            sorting.attend(escalation)

        result: dict[str, object] = {"intent": intent}
        for name, hits in (("articles", out.articles), ("suggestions", out.suggestions)):
            if hits:
                result[name] = traces.titles(hits)
        if out.is_in_flow:
            result |= {"flow": out.running.name, "step": out.at.name}
        for effect in out.effects:
            result |= effects.apply(effect, conversation) or {}
        if (received := scene.campaign) and received.is_addressed and not received.is_answered:
            answers.note_answer(received)
        if decision.is_loop and out.reply:
            loops.flag(conversation)
        trace = traces.of(found, out)
        if out.missed and incoming.message_id:
            trace["missed"] = True
            for question, topic in out.missed.items():
                teaching.record_miss(contact, incoming.message_id, question, topic)
        engine = Turn.Engine.CLAUDE if found.by_claude or scene.claude_wrote else Turn.Engine.LOCAL
        placement = Placement(conversation.pk, conversation.state)
        return Outcome(placement, out.reply, engine, result, trace, files.uploads(out.files))

    def apologise(self, incoming: Incoming) -> Outcome:
        message, scene = _heard(incoming), _scene(incoming, reopen=True)
        decision = Decision(scene, Reading(message, ()), policy.apologise(message, scene))
        return self.commit(incoming, decision)

    def may_read(self, user: User, thread: Thread) -> bool:
        return user.has_perm("gatte.view_conversation")

    def may_read_notes(self, user: User) -> bool:
        return user.has_perm(conversations.READ_NOTES)

    def thread_for(self, party: str) -> int:
        return contacts.find_or_create(party).thread_id

    def warm_up(self) -> None:
        classifiers.warm_up()


def _scene(incoming: Incoming, *, reopen: bool = False) -> DatabaseScene:
    """`reopen` says that the turn needs an open conversation, even for a "thanks"."""
    # Kept on the thread, where placing a message that was decided first finds it.
    contact = incoming.thread.contact = contacts.of_thread(incoming.thread.pk)
    conversation = conversations.current(contact) if reopen else _conversation_of(incoming, contact)
    scene = DatabaseScene(contact, conversation, incoming.message_id)
    if incoming.quoted and CAMPAIGN in (incoming.quoted.payload or {}):
        scene.quoted_campaign = incoming.quoted.pk
    trial = (incoming.payload or {}).get(versions.TRIAL) if contacts.is_playing(contact) else None
    if isinstance(trial, int) and (bot := versions.with_id(trial)):
        scene.bot = bot
    return scene


def _heard(incoming: Incoming) -> Heard:
    kinds = ((file.pk, file.content_type.partition("/")[0]) for file in incoming.attachments)
    quoted = incoming.quoted
    return Heard(
        incoming.text.strip(),
        tuple(File(pk, kind == "audio", kind == "image") for pk, kind in kinds),
        incoming.spoken,
        incoming.unheard,
        downloads.UNREADABLE in (incoming.payload or {}),
        quoted.text if quoted and quoted.author != Author.CONTACT else "",
    )


def _conversation_of(incoming: Incoming, contact: Contact) -> Conversation | None:
    """None when the message starts a new conversation."""
    if incoming.conversation is None:
        return placing.joined_by(contact, incoming.text)
    stored = conversations.read(incoming.conversation)
    # An agent may have closed it while the message waited, and the message still needs an answer.
    if stored.closed_at is None or placing.follows(stored, incoming.text):
        return stored
    return conversations.current(contact)
