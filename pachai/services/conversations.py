"""Starting conversations, reading their current topic, and following its state."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from balcao.core.models import Author, Message, Thread, Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import threads
from pachai.models import Conversation, Product
from pachai.models.conversations import TRANSITION_INTO
from pachai.rules import inference
from pachai.rules.states import SOURCES, Inference, Label, Mark, Said, State
from pachai.services import hearing, products

ASSISTANT = "pachai"
TITLE_LENGTH = 70
# Where a turn's trace keeps what was heard in its message.
MARKS = "marks"


@dataclass(frozen=True)
class Explanation:
    """The current topic's messages, and the inference whose cues point into them."""

    messages: list[Message]
    inference: Inference


def visible_to(user: User) -> QuerySet[Conversation]:
    return Conversation.objects.filter(product__in=products.visible_to(user))


@transaction.atomic
def create(product: Product, user: User, title: str = "") -> Conversation:
    products.check_writer(user, product)
    thread = Thread.objects.create(assistant=ASSISTANT)
    return Conversation.objects.create(thread=thread, product=product, title=title)


def rename(conversation: Conversation, user: User, title: str) -> Conversation:
    products.check_writer(user, conversation.product)
    with transaction.atomic():
        # A turn that is committing saves the whole row.
        threads.lock(conversation.thread_id)
        conversation.title = title
        conversation.save(update_fields=["title", "updated_at"])
    return conversation


@transaction.atomic
def perform(conversation: Conversation, move: Move) -> Conversation:
    """The machine refuses every user's move, and says why: a state follows from what was said."""
    threads.lock(conversation.thread_id)
    conversation.refresh_from_db()
    transitions.make(conversation, move)
    return conversation


def topic(conversation: Conversation) -> list[Message]:
    """The answered messages since the last verdict, each followed by its reply.

    A failed turn is left out: its apology asks for the message again.
    """
    said = Message.objects.filter(thread_id=conversation.thread_id, turn__status=Turn.Status.DONE)
    asked = said.filter(author=Author.CONTACT, pk__gt=conversation.topic_after).values("turn")
    in_topic = said.filter(turn__in=asked).exclude(turn__messages__payload__isnull=False)
    return list(in_topic.select_related("turn").order_by("turn_id", "pk"))


def as_history(messages: list[Message]) -> list[Said]:
    """Each message as its turn heard it. One from before turns kept that is heard now."""

    def said(message: Message) -> Said:
        if message.author != Author.CONTACT:
            return Said("assistant", message.text)
        kept = message.turn.trace.get(MARKS) if message.turn else None
        if kept is None:
            return hearing.heard([Said("user", message.text)], by_meaning=False)[0]
        return Said("user", message.text, tuple(Mark(Label(name), *at) for name, *at in kept))

    return [said(message) for message in messages]


def explain(conversation: Conversation) -> Explanation:
    messages = topic(conversation)
    return Explanation(messages, inference.infer(as_history(messages)))


def follow(
    conversation: Conversation,
    state: State,
    *,
    via: State,
    user: User | None = None,
    reason: str = "",
) -> None:
    """Move to a state, and save. The caller holds the lock.

    A release with new cues can leave the stored state behind the replayed history. `via`, the
    replayed previous state, is then entered first, or clarification if that is the check itself.
    """
    via = State.CLARIFICATION if via is State.VEREDICT_CHECK else via
    is_behind = conversation.state not in (state, *SOURCES[state])
    for target in (via, state) if is_behind else (state,):
        if conversation.state != target:
            transitions.advance(conversation, Move(TRANSITION_INTO[target], user, reason)).save()
    conversation.save()
