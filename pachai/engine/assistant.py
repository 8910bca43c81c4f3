from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max

from balcao.core.accounts.services import accounts
from balcao.core.inference import encoders
from balcao.core.models import Author, Message, Thread, Turn
from balcao.core.text.normalising import shorten
from balcao.core.turns.services.assistants import Assistant, Incoming, Outcome, Placement
from pachai.engine import labelling, writing
from pachai.models import Conversation, Product, Verdict
from pachai.rules import inference, reading, recalling, replies, summaries
from pachai.rules.situation import Decided, Situation
from pachai.rules.states import Inference, Label, Said, State
from pachai.services import conversations, hearing, nearness, products, verdicts

REMEMBERED_REPLIES = 200
# Where a turn's trace keeps the number of the verdict that it warned of.
WARNED = "warned"


@dataclass(frozen=True)
class Decision:
    reply: str
    engine: Turn.Engine
    # None leaves the state alone.
    inference: Inference | None = None
    trace: Mapping[str, Any] = field(default_factory=dict)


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
        earlier = conversations.as_history(conversations.topic(conversation))
        said, reader = labelling.label(incoming.text, earlier)
        trace: dict[str, Any] = {conversations.MARKS: said.marks, "reader": reader}
        situation = _situation(conversation, [*earlier, said])
        parts = [*_answers(conversation, situation)]
        if reading.is_aside(said):
            return Decision("\n\n".join(parts), Turn.Engine.LOCAL, trace=trace)
        if parts:
            situation = replace(situation, is_first_message=False)
        elif repeats := _repeated(conversation, situation):
            situation, trace[WARNED] = replace(situation, repeats=repeats), repeats.number
            parts.append(replies.warning(repeats))
        reply, engine = writing.reply(situation)
        # A verdict that was recorded while this message waited has already ended its topic.
        is_current = (incoming.message_id or float("inf")) > conversation.topic_after
        found = situation.inference
        trace |= {
            "reason": found.reason,
            "scores": {state.value: score for state, score in found.scores.items()},
            "phrases": [cue.phrase for cue in found.evidence if cue.message == len(earlier)],
        }
        suspected = hearing.suspected(said) if reader is Turn.Engine.LOCAL else None
        text = "\n\n".join(filter(None, [*parts, reply, replies.doubt(situation, suspected)]))
        return Decision(text, engine, found, trace) if is_current else Decision(text, engine)

    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        conversation, found = _conversation(incoming), decision.inference
        if found:
            title = shorten(incoming.text, conversations.TITLE_LENGTH)
            conversation.title = conversation.title or title
            conversations.follow(conversation, found.state, via=found.previous, reason=found.reason)
        placement = Placement(conversation.pk, conversation.state)
        return Outcome(placement, decision.reply, decision.engine, trace=decision.trace)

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

    def warm_up(self) -> None:
        # The classifier that ships loads with the first message, so that a start need not wait.
        if encoders.tag() or not hearing.SHELF.shipped.exists():
            hearing.SHELF.warm_up()


def _conversation(incoming: Incoming) -> Conversation:
    return Conversation.objects.select_related("product").get(thread=incoming.thread)


def _decided(verdict: Verdict) -> Decided:
    later = getattr(verdict, "superseded_by", None)
    words = (verdict.pain, verdict.value, verdict.decision, verdict.notes)
    return Decided(verdict.number, *words, later.number if later else None)


def _answers(conversation: Conversation, situation: Situation) -> Iterator[str]:
    """To the message's requests. Code writes them, so they hold only what is on record."""
    said, product = situation.history[-1], conversation.product
    asked = {mark.label for mark in said.marks}
    if Label.RECALL in asked:
        rows = product.verdicts.select_related("superseded_by").order_by("number")
        near = partial(nearness.to_verdicts, product)
        yield recalling.answer(said, [_decided(row) for row in rows], near)
    if Label.SUMMARY in asked:
        yield summaries.summary(situation)


def _repeated(conversation: Conversation, situation: Situation) -> Decided | None:
    if not situation.verdicts or situation.inference.state is State.PAUSED:
        return None
    turns = Turn.objects.filter(thread_id=conversation.thread_id, trace__has_key=WARNED)
    warned = {trace[WARNED] for trace in turns.values_list("trace", flat=True)}
    # Right after a verdict, the user knows of it.
    own = conversation.verdicts.aggregate(last=Max("number"))["last"]
    unwarned = [each for each in situation.verdicts if each.number not in {*warned, own}]
    near = partial(nearness.to_verdicts, conversation.product)
    return recalling.repeated(situation.history[-1].content, unwarned, near)


def _situation(conversation: Conversation, history: list[Said]) -> Situation:
    written = Message.objects.filter(thread_id=conversation.thread_id, author=Author.BOT)
    earlier = list(written.order_by("-pk").values_list("text", flat=True)[:REMEMBERED_REPLIES])[
        ::-1
    ]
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
