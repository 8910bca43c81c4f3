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
from gatte.campaigns.services import answers
from gatte.contacts.models import Contact, OptOut
from gatte.contacts.services import contacts, opt_outs, verifications
from gatte.conversations.models import Conversation
from gatte.conversations.rules.memory import Slot
from gatte.desk.services import escalations
from gatte.flows.models import FlowRun
from gatte.flows.services import fields, runs
from gatte.sales.models import Demo, Lead
from gatte.sales.services import calendars, demos, leads
from gatte.teams.models import Team
from gatte.teams.services import labelling
from gatte.tickets.models import Ticket
from gatte.tickets.services import tickets

# What the API's turn gains, when the effect creates a record.
Created = dict[str, Any] | None


def apply(effect: effects.Effect, conversation: Conversation) -> Created:
    return _WRITERS[type(effect)](effect, conversation)


def _remember(effect: effects.Remember, conversation: Conversation) -> None:
    contacts.remember(conversation.contact, effect.details)


def _keep(effect: effects.Keep, conversation: Conversation) -> None:
    contact = conversation.contact
    contact.custom_fields |= fields.values(Contact, effect.flow, effect.given)
    contact.save(update_fields=["custom_fields"])


def _label_contact(effect: effects.LabelContact, conversation: Conversation) -> None:
    labelling.label_contact(conversation.contact, effect.name)


def _end_run(effect: effects.EndRun, conversation: Conversation) -> None:
    run = FlowRun(
        contact=conversation.contact,
        conversation=conversation,
        flow=effect.flow.name,
        version=effect.version,
        ending=effect.ending.value,
        reached=effect.reached,
        step=effect.step,
        answers=effect.answers,
        files=effect.files,
        results=effect.results,
    )
    runs.record(run, effect.flow)


def _own_fields(model: type[Ticket | Lead], own: effects.Answers) -> dict[str, Any]:
    return fields.values(model, own.flow, own.given) if own.given else {}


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
    team = Team.called(effect.team) if effect.team else None
    ticket = Ticket(
        protocol=effect.protocol,
        contact=conversation.contact,
        conversation=conversation,
        name=effect.name or conversation.contact.display_name,
        email=effect.email,
        custom_fields=_own_fields(Ticket, effect.own),
        description=effect.description,
        priority=effect.priority.value,
        team=team or subjects.team_for_ticket(effect.description),
    )
    tickets.create(ticket, effect.files, labels=labelling.called(effect.labels))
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
        name=effect.name or str(conversation.contact),
        company=effect.company,
        custom_fields=_own_fields(Lead, effect.own),
        interest=effect.interest,
        email=effect.email,
    )
    return {"lead": {"id": leads.save(lead).pk}}


def _book_demo(effect: effects.BookDemo, conversation: Conversation) -> Created:
    try:
        if effect.moved:
            booked = Demo.objects.get(pk=effect.moved)
            move = Move(booked.reschedule.__name__, starts_at=effect.starts_at)
            demo = demos.perform(booked, move)
        else:
            calendar = calendars.named(effect.calendar) if effect.calendar else None
            new = Demo(contact=conversation.contact, calendar=calendar, starts_at=effect.starts_at)
            demo = demos.book(new)
    except Refusal as refusal:
        # Another contact took the slot after this turn looked at the agenda.
        raise Stale from refusal
    return {"demo": {"id": demo.pk, "starts_at": effect.starts_at.isoformat()}}


def _cancel_demo(effect: effects.CancelDemo, conversation: Conversation) -> None:
    if booked := demos.ahead().filter(pk=effect.booking).first():
        demos.perform(booked, Move(booked.cancel.__name__))


def _escalate(effect: effects.Escalate, conversation: Conversation) -> None:
    team = Team.objects.filter(pk=effect.team).first() if effect.team else None
    escalation = escalations.request(conversation, effect.reason, effect.collected, team=team)
    escalation.labels.add(*labelling.called(effect.labels))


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


def _opt_out(effect: effects.OptOut, conversation: Conversation) -> None:
    opt_outs.record(conversation.contact, OptOut.Source.MESSAGE)
    if effect.recipient:
        answers.note_opt_out(effect.recipient)


def _opt_in(effect: effects.OptIn, conversation: Conversation) -> None:
    opt_outs.lift(conversation.contact)


_WRITERS: dict[type, Callable[[Any, Conversation], Created]] = {
    effects.Remember: _remember,
    effects.Keep: _keep,
    effects.LabelContact: _label_contact,
    effects.EndRun: _end_run,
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
    effects.OptOut: _opt_out,
    effects.OptIn: _opt_in,
}
