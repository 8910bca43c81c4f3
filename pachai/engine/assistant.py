from dataclasses import dataclass

from django.contrib.auth.models import User

from balcao.core.accounts.services import accounts
from balcao.core.models import Author, Message, Thread, Turn
from balcao.core.text.normalising import shorten
from balcao.core.turns.services.assistants import Assistant, Incoming, Outcome, Placement
from pachai.engine import writing
from pachai.models import Conversation, Product, Verdict
from pachai.rules import inference, replies
from pachai.rules.situation import Decided, Situation
from pachai.rules.states import Inference, Said, State
from pachai.services import conversations, products, verdicts

TITLE_LENGTH = 70
REMEMBERED_REPLIES = 200


@dataclass(frozen=True)
class Decision:
    reply: str
    engine: Turn.Engine
    # None leaves the state alone.
    inference: Inference | None = None


class Pachai(Assistant[Decision]):
    name = conversations.ASSISTANT

    def place(self, incoming: Incoming) -> Placement:
        conversation = _conversation(incoming)
        if incoming.user:
            products.check_writer(incoming.user, conversation.product)
        return Placement(conversation.pk, conversation.state)

    def decide(self, incoming: Incoming) -> Decision:
        conversation = _conversation(incoming)
        if incoming.payload:
            verdict = _decided(Verdict.objects.get(pk=incoming.payload[verdicts.REASON]))
            return Decision(*writing.confirm(verdict))
        situation = _situation(conversation, incoming)
        # A verdict that was recorded while this message waited has already ended its topic.
        is_current = (incoming.message_id or float("inf")) > conversation.topic_after
        return Decision(*writing.reply(situation), situation.inference if is_current else None)

    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        conversation, found, trace = _conversation(incoming), decision.inference, {}
        if found:
            conversation.title = conversation.title or shorten(incoming.text, TITLE_LENGTH)
            conversations.follow(conversation, found.state, via=found.previous, reason=found.reason)
            latest = max((cue.message for cue in found.evidence), default=0)
            trace = {
                "reason": found.reason,
                "scores": {state.value: score for state, score in found.scores.items()},
                "phrases": [cue.phrase for cue in found.evidence if cue.message == latest],
            }
        placement = Placement(conversation.pk, conversation.state)
        return Outcome(placement, decision.reply, decision.engine, trace=trace)

    def apologise(self, incoming: Incoming) -> Outcome:
        conversation = _conversation(incoming)
        return Outcome(Placement(conversation.pk, conversation.state), replies.APOLOGY)

    def may_read(self, user: User, thread: Thread) -> bool:
        return conversations.visible_to(user).filter(thread=thread).exists()

    def thread_for(self, party: str) -> int:
        """In the terminal, the party names a product of the admin's."""
        admin = accounts.ensure_admin()
        product = Product.objects.filter(name=party, memberships__user=admin).first()
        return conversations.create(product or products.create(admin, party), admin).thread_id


def _conversation(incoming: Incoming) -> Conversation:
    return Conversation.objects.select_related("product").get(thread=incoming.thread)


def _decided(verdict: Verdict) -> Decided:
    return Decided(verdict.number, verdict.pain, verdict.value, verdict.decision)


def _situation(conversation: Conversation, incoming: Incoming) -> Situation:
    history = [
        *conversations.as_history(conversations.topic(conversation)),
        Said("user", incoming.text),
    ]
    written = Message.objects.filter(thread=incoming.thread, author=Author.BOT).order_by("-pk")
    earlier = list(written.values_list("text", flat=True)[:REMEMBERED_REPLIES])[::-1]
    return Situation(
        product=conversation.product.name,
        context=conversation.product.context,
        verdicts=[_decided(verdict) for verdict in verdicts.standing(conversation.product)],
        history=history,
        inference=inference.infer(history),
        is_return=conversation.state == State.PAUSED,
        is_first_message=set(earlier) <= {replies.APOLOGY},
        replies=earlier,
    )
