"""Writing what a decision asked for. The caller holds the contact's lock."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from balcao.core.db import sql
from balcao.core.errors import Refusal
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.assistants import Stale
from gatte import statements
from gatte.bot.dialogue import effects
from gatte.bot.services import questions, subjects
from gatte.contacts.services import contacts, verifications
from gatte.conversations.models import Conversation
from gatte.conversations.rules.memory import Slot
from gatte.desk.services import escalations
from gatte.sales.models import Demo, Lead
from gatte.sales.services import demos, leads
from gatte.teams.models import Team
from gatte.tickets.models import Ticket
from gatte.tickets.services import tickets

# What the API's turn gains, when the effect creates a record.
Created = dict[str, Any] | None


def apply(effect: effects.Effect, conversation: Conversation) -> Created:
    return _WRITERS[type(effect)](effect, conversation)


def _remember(effect: effects.Remember, conversation: Conversation) -> None:
    contacts.remember(conversation.contact, effect.details)


def _correct(effect: effects.Correct, conversation: Conversation) -> None:
    contacts.remember(conversation.contact, {effect.slot: effect.value})
    if effect.slot is not Slot.COMPANY:
        for ticket in conversation.tickets.all():
            setattr(ticket, effect.slot, effect.value)
            tickets.edit(ticket, [effect.slot.value])
    for lead in conversation.leads.all():
        setattr(lead, effect.slot, effect.value)
        leads.edit(lead, [effect.slot.value])


def _open_ticket(effect: effects.OpenTicket, conversation: Conversation) -> Created:
    ticket = Ticket(
        protocol=effect.protocol,
        contact=conversation.contact,
        conversation=conversation,
        name=effect.name,
        email=effect.email,
        description=effect.description,
        priority=effect.priority.value,
        team=subjects.team_for_ticket(effect.description),
    )
    tickets.create(ticket, effect.files)
    return {"ticket": {"id": ticket.pk, "protocol": ticket.protocol}}


def _file_complaint(effect: effects.FileComplaint, conversation: Conversation) -> Created:
    contact = conversation.contact
    ticket = Ticket(
        protocol=effect.protocol,
        kind=Ticket.Kind.COMPLAINT,
        contact=contact,
        conversation=conversation,
        name=contact.name,
        email=contact.email,
        description=effect.text,
        priority=Ticket.Priority.HIGH,
        team=subjects.team_for_ticket(effect.text, is_complaint=True),
    )
    escalation = escalations.request(conversation, effect.text, {})
    escalation.complaint = tickets.create(ticket, effect.files)
    escalation.save(update_fields=["complaint"])
    return {"ticket": {"id": ticket.pk, "protocol": ticket.protocol}}


def _comment_on_ticket(effect: effects.CommentOnTicket, conversation: Conversation) -> None:
    ticket = Ticket.objects.select_for_update().get(protocol=effect.protocol)
    tickets.add_from_customer(ticket, effect.text, effect.files)
    if effect.answers or effect.reopens:
        tickets.take_up_again(ticket, effect.text)


def _save_lead(effect: effects.SaveLead, conversation: Conversation) -> Created:
    lead = Lead(
        contact=conversation.contact,
        conversation=conversation,
        name=effect.name,
        company=effect.company,
        interest=effect.interest,
        email=effect.email,
    )
    return {"lead": {"id": leads.save(lead).pk}}


def _book_demo(effect: effects.BookDemo, conversation: Conversation) -> Created:
    try:
        if booked := demos.upcoming(conversation.contact):
            move = Move(booked.reschedule.__name__, starts_at=effect.starts_at)
            demo = demos.perform(booked, move)
        else:
            demo = demos.book(Demo(contact=conversation.contact, starts_at=effect.starts_at))
    except Refusal as refusal:
        # Another contact took the slot after this turn looked at the agenda.
        raise Stale from refusal
    return {"demo": {"id": demo.pk, "starts_at": effect.starts_at.isoformat()}}


def _cancel_demo(effect: effects.CancelDemo, conversation: Conversation) -> None:
    if booked := demos.upcoming(conversation.contact):
        demos.perform(booked, Move(booked.cancel.__name__))


def _escalate(effect: effects.Escalate, conversation: Conversation) -> None:
    team = Team.objects.filter(pk=effect.team).first() if effect.team else None
    escalations.request(conversation, effect.reason, effect.collected, team=team)


def _rate(effect: effects.Rate, conversation: Conversation) -> None:
    if escalation := questions.open_to_rating(conversation.contact):
        escalation.rating = effect.grade or escalation.rating
        escalation.rating_comment = f"{escalation.rating_comment}\n{effect.comment}".strip()
        escalation.save(update_fields=["rating", "rating_comment"])


def _send_code(effect: effects.SendCode, conversation: Conversation) -> None:
    verifications.send(conversation.contact, effect.document)


def _accept_code(effect: effects.AcceptCode, conversation: Conversation) -> None:
    verifications.accept(conversation.contact)


def _refuse_code(effect: effects.RefuseCode, conversation: Conversation) -> None:
    verifications.refuse(conversation.contact)


def _drop_code(effect: effects.DropCode, conversation: Conversation) -> None:
    verifications.drop(conversation.contact)


def _note_privacy_notice(effect: effects.NotePrivacyNotice, conversation: Conversation) -> None:
    contact = conversation.contact
    contact.privacy_notice_at = timezone.now()
    sql.change(statements.NOTE_PRIVACY_NOTICE, contact.privacy_notice_at, contact.pk)


_WRITERS: dict[type, Callable[[Any, Conversation], Created]] = {
    effects.Remember: _remember,
    effects.Correct: _correct,
    effects.OpenTicket: _open_ticket,
    effects.FileComplaint: _file_complaint,
    effects.CommentOnTicket: _comment_on_ticket,
    effects.SaveLead: _save_lead,
    effects.BookDemo: _book_demo,
    effects.CancelDemo: _cancel_demo,
    effects.Escalate: _escalate,
    effects.Rate: _rate,
    effects.SendCode: _send_code,
    effects.AcceptCode: _accept_code,
    effects.RefuseCode: _refuse_code,
    effects.DropCode: _drop_code,
    effects.NotePrivacyNotice: _note_privacy_notice,
}
