"""The queue for a person, and what agents do in it. Everything locks the contact first."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from balcao.core.delivery.services import outbox
from balcao.core.delivery.services.webhooks import Event
from balcao.core.errors import Conflict, Forbidden, Invalid
from balcao.core.models import Author, Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import Channel
from gatte.channels.rules.values import LATE
from gatte.channels.services import outgoing
from gatte.company import services as company
from gatte.company.rules.texts import Text
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.contacts.services.announcing import publish
from gatte.conversations import services as conversations
from gatte.conversations.models import Conversation
from gatte.conversations.rules.states import State
from gatte.desk.models import WORK, Escalation
from gatte.desk.services import claims, silencing, transfers
from gatte.teams.models import Team
from gatte.teams.services import alerts, routing, snoozing
from gatte.tickets.services import slas

ESCALATION_OPENED = Event("escalation.opened", gettext_lazy("Escalation opened"))

# The reason logged with a claim that routing makes.
ROUTED = "routed"

CLAIM = Escalation.claim.__name__
CLOSE = Escalation.close.__name__


def unended() -> QuerySet[Escalation]:
    """Complaints first, then by the deadline for a first reply, then whoever asked first."""
    return (
        Escalation.objects.filter(ended_at=None)
        .alias(
            is_routine=Q(complaint__isnull=True),
            due=Case(When(first_response_at=None, then="sla_due_at")),
        )
        .order_by("is_routine", F("due").asc(nulls_last=True), "created_at", "pk")
    )


def open_for(contact: Contact) -> Escalation | None:
    last = latest(contact)
    return last if last and last.ended_at is None else None


def latest(contact: Contact) -> Escalation | None:
    """The open one, if there is one."""
    open_first = Case(When(ended_at=None, then=0), default=1)
    return Escalation.objects.filter(contact=contact).order_by(open_first, "-pk").first()


def request(
    conversation: Conversation,
    reason: str,
    collected: Mapping[str, str],
    *,
    by_staff: bool = False,
    team: Team | None = None,
) -> Escalation:
    """Join the queue, or keep one's place in it. The caller holds the contact's lock.

    A chat that has neither a team nor an agent goes to `team`, and is routed.
    """
    contact = conversation.contact
    escalation = open_for(contact) or Escalation(contact=contact, reason=reason, by_staff=by_staff)
    escalation.conversation = conversation
    escalation.collected = {**escalation.collected, **collected}
    if is_sent := team is not None and not (escalation.team_id or escalation.agent_id):
        escalation.team = team
    if is_new := escalation.pk is None:
        slas.start_escalation(escalation, escalation.created_at)
    escalation.save()
    if is_new:
        _announce(escalation)
    if is_sent:
        transfers.to_team(escalation, None)
        routing.route(CHATS, escalation)
    return escalation


def reach(contact: Contact) -> Escalation:
    """The escalation that an agent works in, opened if need be. The caller holds the lock."""
    return open_for(contact) or request(
        conversations.current(contact) or conversations.start(contact), "", {}, by_staff=True
    )


@transaction.atomic
def perform(escalation: Escalation, move: Move) -> Escalation:
    escalation = lock(escalation)
    transitions.check(escalation, move)
    _ACTIONS[move.name](escalation, move)
    return escalation


@transaction.atomic
def reply(escalation: Escalation, agent: User, draft: Draft, *, private: bool = False) -> Message:
    """Write to the customer, or leave a note. Replying to a waiting customer claims them."""
    if not agent.has_perm(WORK):
        raise Forbidden(_("Only agents can write in a conversation."))
    if not draft.text.strip() and not draft.files:
        raise Invalid(_("The message is empty."), field="text")
    escalation, draft = lock(escalation), replace(draft, user=agent)
    thread_id, author = escalation.contact.thread_id, Author.NOTE if private else Author.AGENT
    draft = draft if private else outgoing.signed(draft)
    if copy := messages.earlier_copy(thread_id, draft, author):
        return copy
    if private:
        conversation = conversations.current(escalation.contact) or escalation.conversation
        return messages.write(thread_id, conversation.pk, author, draft)

    if escalation.ended_at:
        raise Conflict(_("This escalation has ended, so the reply was not sent."))
    outgoing.check(escalation.contact, draft)
    if escalation.state == Escalation.State.WAITING:
        _claim(escalation, Move(CLAIM, agent))
    elif escalation.agent != agent:
        raise Conflict(claims.taken(escalation))
    conversation = conversations.current(escalation.contact) or conversations.start(
        escalation.contact
    )
    slas.stop_escalation(escalation)
    escalation.first_response_at = escalation.first_response_at or timezone.now()
    escalation.claim_due_at = None
    silencing.silence_bot(escalation, conversation, agent)
    conversations.keep_alive(conversation)
    return messages.write(thread_id, conversation.pk, author, draft)


def follow_outside_reply(message: Message) -> None:
    """Hears every message. When someone answers from the company's phone, the bot steps back.

    The chat joins the queue, where it shows whatever that person leaves unanswered.
    """
    if message.author != Author.AGENT or not message.origin.startswith(Channel.PREFIX):
        return
    if LATE in (message.payload or {}):
        return
    contact = contacts.of_thread(message.thread_id)
    contacts.hold(contact)
    outbox.cancel_bot_replies(contact.thread_id)
    conversation, escalation = conversations.read(message.conversation), reach(contact)
    slas.stop_escalation(escalation)
    escalation.first_response_at = escalation.first_response_at or timezone.now()
    escalation.claim_due_at = None
    silencing.silence_bot(escalation, conversation, None)
    conversations.keep_alive(conversation)


@transaction.atomic
def perform_on_conversation(conversation: Conversation, move: Move) -> Conversation:
    """Take a conversation over from the bot, or close it."""
    contacts.hold(conversation.contact)
    conversation.refresh_from_db()
    transitions.check(conversation, move)
    if move.name != conversation.close.__name__:
        _claim(reach(conversation.contact), replace(move, name=CLAIM))
    elif (
        escalation := open_for(conversation.contact)
    ) is None or conversation.state != State.HUMAN:
        conversations.move(conversation, [State.CLOSED], user=move.user, reason=move.reason)
    else:
        if escalation.state == Escalation.State.WAITING:
            _claim(escalation, replace(move, name=CLAIM))
        _close(escalation, replace(move, name=CLOSE))
    conversation.refresh_from_db()
    return conversation


def lock(escalation: Escalation) -> Escalation:
    contacts.hold(escalation.contact)
    return Escalation.objects.select_related("contact").get(pk=escalation.pk)


def _claim(escalation: Escalation, move: Move) -> None:
    outbox.cancel_bot_replies(escalation.contact.thread_id)
    _take(escalation, move, move.user)


def _give(escalation: Escalation, agent: User) -> None:
    """Unlike a claim, it lets the bot's word that someone was called go out."""
    _take(escalation, Move(CLAIM, reason=ROUTED), agent)
    transfers.to_agent(escalation, None)


def _take(escalation: Escalation, move: Move, agent: User | None) -> None:
    transitions.make(escalation, move, agent)
    claims.watch(escalation, afresh=True)
    if conversation := conversations.current(escalation.contact):
        silencing.silence_bot(escalation, conversation, move.user)


def _let_go(escalation: Escalation) -> None:
    """What follows whenever a chat leaves its holder."""
    snoozing.wake(escalation)
    alerts.withdraw(escalation.contact)
    routing.drain_soon()


def _release(escalation: Escalation, move: Move) -> None:
    escalation.passed_by = escalation.agent
    _let_go(escalation)
    transitions.make(escalation, move)
    routing.route(CHATS, escalation)


def _transfer(escalation: Escalation, move: Move) -> None:
    if move.agent is None or not move.agent.has_perm(WORK):
        raise Invalid(_("Choose an active agent."), field="agent")
    _let_go(escalation)
    transitions.make(escalation, move, move.agent)
    claims.watch(escalation, afresh=True)
    transfers.to_agent(escalation, move.user, move.reason)


def _hand_back(escalation: Escalation, move: Move) -> None:
    _let_go(escalation)
    slas.stop_escalation(escalation)
    transitions.make(escalation, move)
    conversation = conversations.current(escalation.contact)
    if conversation is not None:
        silencing.silence_bot(escalation, conversation, move.user)
        conversations.move(conversation, [State.MENU], user=move.user)
        conversations.keep_alive(conversation)
        say = company.wording()
        conversations.notify(escalation.contact, f"{say(Text.HANDED_BACK)}\n\n{say(Text.MENU)}")


def _close(escalation: Escalation, move: Move) -> None:
    _let_go(escalation)
    slas.stop_escalation(escalation)
    transitions.make(escalation, move)
    # After an expiry the post-sale message needs a conversation of its own, for the rating to join.
    conversation = conversations.current(escalation.contact) or conversations.start(
        escalation.contact
    )
    silencing.silence_bot(escalation, conversation, move.user)
    conversations.notify(escalation.contact, company.wording()(Text.POST_SALE))
    conversations.move(conversation, [State.CLOSED], user=move.user, reason=move.reason)


_ACTIONS: dict[str, Callable[[Escalation, Move], None]] = {
    CLAIM: _claim,
    Escalation.release.__name__: _release,
    Escalation.transfer.__name__: _transfer,
    Escalation.hand_back.__name__: _hand_back,
    CLOSE: _close,
}

CHATS = routing.Work(
    WORK,
    holder="agent",
    limit="chat_limit",
    turn="chat_turn",
    active=lambda: unended().filter(snoozed_at=None),
    give=_give,
)


def _announce(escalation: Escalation) -> None:
    conversation = str(escalation.conversation_id)
    team = escalation.team.name if escalation.team else None
    publish(ESCALATION_OPENED, escalation, "reason", "state", conversation=conversation, team=team)
