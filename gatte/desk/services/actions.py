"""What an agent does from a screen, which may be out of date or may post twice."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Author, Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from gatte.channels.services import outgoing
from gatte.company import services as company
from gatte.company.rules.texts import Text
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.models import Conversation
from gatte.conversations.rules.memory import Memory
from gatte.desk.models import Escalation
from gatte.desk.services import claims, escalations, reading, silencing
from gatte.teams.models import Alert, Team
from gatte.teams.services import alerts
from gatte.tickets.models import Comment, Ticket
from gatte.tickets.services import tickets


@transaction.atomic
def move(escalation: Escalation, asked: Move, *, seen: int) -> Escalation:
    """`seen` is the id of the last message that the agent's screen has shown."""
    # Under the lock, no message can arrive between the look and the move.
    contacts.hold(escalation.contact)
    escalation = Escalation.objects.get(pk=escalation.pk)
    if asked.name == escalations.CLAIM:
        _refuse_if_taken(escalation)
    transitions.check(escalation, asked)
    reading.refuse_if_unseen(escalation.contact, asked, seen)
    return escalations.perform(escalation, asked)


@transaction.atomic
def reopen(escalation: Escalation, user: User) -> None:
    """Undo a close. The chat goes back to whoever had it, and the bot is silent again."""
    escalation = escalations.lock(escalation)
    claims.require_holder(escalation, user)
    if not can_reopen(escalation, user):
        raise Conflict(_("Only a contact's latest chat can be reopened, once it is closed."))
    escalation.agent = escalation.agent or user
    transitions.advance(escalation, Move(escalation.reopen.__name__, user)).save()
    conversation = conversations.current(escalation.contact) or conversations.start(
        escalation.contact
    )
    silencing.silence_bot(escalation, conversation, user)
    claims.watch(escalation, afresh=True)
    alerts.send(escalation.agent, Alert.Kind.GIVEN, escalation.contact, by=user)


def can_reopen(escalation: Escalation, user: User) -> bool:
    is_closed = escalation.state == Escalation.State.CLOSED
    return (
        is_closed
        and claims.is_open_to(escalation, user)
        and escalations.latest(escalation.contact) == escalation
    )


@transaction.atomic
def take_over(contact: Contact, agent: User) -> None:
    contacts.hold(contact)
    _refuse_if_taken(escalations.open_for(contact))
    conversation = conversations.current(contact)
    if conversation is None:
        raise Conflict(_("This conversation has ended. Write to the contact to start another."))
    escalations.perform_on_conversation(conversation, Move(Conversation.take_over.__name__, agent))


@transaction.atomic
def write(contact: Contact, agent: User, draft: Draft, *, private: bool = False) -> Message:
    """Write to a contact who has not asked for a person. All but a note claims them."""
    contacts.hold(contact)
    draft = replace(draft, user=agent)
    author, draft = (Author.NOTE, draft) if private else (Author.AGENT, outgoing.signed(draft))
    if copy := messages.earlier_copy(contact.thread_id, draft, author):
        return copy
    if private:
        return _log(contact, author, draft)
    return escalations.reply(escalations.reach(contact), agent, draft)


@transaction.atomic
def open_ticket(
    contact: Contact, agent: User, description: str, priority: str, team: Team | None = None
) -> Ticket:
    """Open a ticket for a team, or else for this agent, and give the customer its protocol."""
    contacts.hold(contact)
    contact.refresh_from_db()
    if conversation := conversations.current(contact):
        contacts.remember(contact, Memory.model_validate(conversation.memory).details)
    whose = {"team": team} if team else {"assignee": agent}
    asked = {"description": description, "priority": priority, **whose}
    if repeat := contact.tickets.filter(state=Ticket.State.OPEN, **asked).first():
        return repeat
    ticket = Ticket(
        contact=contact,
        conversation=conversations.latest(contact),
        name=contact.name,
        email=contact.email,
        **asked,
    )
    if team is None and (chat := escalations.open_for(contact)):
        ticket.team = chat.team
    tickets.create(ticket, by=agent)
    told = company.wording()(Text.TICKET_OPENED_BY_AGENT, protocol=ticket.protocol)
    conversations.notify(contact, told)
    return ticket


@transaction.atomic
def move_ticket(ticket: Ticket, asked: Move, *, seen: int) -> Ticket:
    """`seen` is how far the agent's screen has shown it."""
    tickets.refuse_if_unseen(ticket, asked, seen)
    return tickets.perform(ticket, asked)


@transaction.atomic
def comment(
    ticket: Ticket, agent: User, draft: Draft, *, public: bool, waits: bool = False
) -> Comment:
    """A draft whose id is already stored adds nothing, and sends nothing."""
    contacts.hold(ticket.contact)
    ticket = Ticket.objects.select_for_update().get(pk=ticket.pk)
    if ticket.contact is None and (public or draft.files):
        raise Invalid(_("This ticket has no contact, so it only takes private notes with no file."))
    text = draft.text or ", ".join(file.name or "" for file in draft.files)
    copies = ticket.comments.filter(user=agent, external_id=draft.external_id)
    if draft.external_id and (copy := copies.first()):
        if (copy.text, copy.is_public) != (text, public):
            raise Conflict(_("This id was already used for a different message."), field="id")
        return copy
    if public and ticket.contact:
        outgoing.check_files(ticket.contact, draft)
    if public and waits:
        made = tickets.ask(ticket, agent, text)
    else:
        made = tickets.comment(ticket, agent, text, public=public)
    made.external_id = draft.external_id
    made.save(update_fields=["external_id"])
    if ticket.contact and draft.files:
        # A file is kept in a message, which is also how it reaches the customer.
        author = Author.BOT if public else Author.NOTE
        carrier = _log(ticket.contact, author, Draft("", agent, files=draft.files))
        ticket.attachments.add(*carrier.attachments.all())
    return made


def _log(contact: Contact, author: Author, draft: Draft) -> Message:
    conversation = conversations.latest(contact) or conversations.start(contact)
    return messages.write(contact.thread_id, conversation.pk, author, draft)


def _refuse_if_taken(escalation: Escalation | None) -> None:
    """The loser of a race for a claim is told who won."""
    if escalation and escalation.state == Escalation.State.CLAIMED:
        raise Conflict(claims.taken(escalation))
