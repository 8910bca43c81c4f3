"""Opening tickets, moving them on, and keeping the customer told."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from balcao.core.models import Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.company import services as company
from gatte.company.rules.texts import Text
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.rules.notices import Notice, Purpose
from gatte.tickets.models import Comment, Ticket
from gatte.tickets.rules.states import STATUS_TEXT, TicketState
from gatte.tickets.services import events, slas

# The customer may answer the news that a ticket has reached one of these.
_ANSWERABLE = (Ticket.State.WAITING_CUSTOMER, Ticket.State.RESOLVED, Ticket.State.CLOSED)


def visible_to(contact: Contact) -> QuerySet[Ticket]:
    """A contact's own tickets, and those of the customers that they are verified for."""
    return Ticket.objects.filter(Q(contact=contact) | Q(customer__in=contact.customers.all()))


@transaction.atomic
def create(ticket: Ticket, files: Collection[int] = ()) -> Ticket:
    """Save a new ticket."""
    contacts.hold(ticket.contact)
    if ticket.contact and ticket.customer is None:
        # An accountant's ticket could be for any of their customers, and must show to none.
        customers = list(ticket.contact.customers.all()[:2])
        ticket.customer = customers[0] if len(customers) == 1 else None
    slas.start_ticket(ticket)
    ticket.save()
    ticket.attachments.add(*files)
    events.ticket_changed(ticket)
    events.mail_protocol(ticket)
    if ticket.kind == Ticket.Kind.COMPLAINT or ticket.priority == Ticket.Priority.CRITICAL:
        events.alert_supervisors(ticket)
    return ticket


@transaction.atomic
def edit(edited: Ticket, fields: Collection[str]) -> None:
    """Save some of a ticket's plain fields, leaving a state that changed meanwhile alone."""
    before = _lock(edited)
    edited.save(update_fields=list(fields))
    if "priority" in fields and edited.priority != before.priority:
        slas.reprioritise(edited)
    if "priority" in fields and edited.priority == Ticket.Priority.CRITICAL != before.priority:
        events.alert_supervisors(edited)
    events.ticket_changed(Ticket.objects.get(pk=edited.pk))
    if "email" in fields and edited.email != before.email:
        events.mail_protocol(edited)


@transaction.atomic
def perform(ticket: Ticket, move: Move) -> Ticket:
    ticket = _lock(ticket)
    transitions.make(ticket, move)
    slas.follow(ticket)
    if ticket.state in (Ticket.State.WAITING_CUSTOMER, Ticket.State.RESOLVED):
        _note_response(ticket)
    if ticket.state == Ticket.State.IN_PROGRESS and ticket.assignee is None:
        ticket.assignee = move.user
    if ticket.state == Ticket.State.WAITING_CUSTOMER and move.reason:
        ticket.comments.create(user=move.user, text=move.reason, is_public=True)
        ticket.question = _tell(ticket, Text.TICKET_QUESTION, question=move.reason)
    else:
        status = company.wording()(STATUS_TEXT[TicketState(ticket.state)])
        told = _tell(ticket, Text.TICKET_CHANGED, status=status)
        ticket.question = told if ticket.state in _ANSWERABLE else None
    ticket.save()
    events.ticket_changed(ticket)
    return ticket


@transaction.atomic
def comment(ticket: Ticket, user: User, text: str, *, public: bool = False) -> Comment:
    ticket = _lock(ticket)
    if public:
        _note_response(ticket)
        ticket.question = _tell(ticket, Text.TICKET_COMMENT, comment=text)
        ticket.save(update_fields=["question"])
    return ticket.comments.create(user=user, text=text, is_public=public)


def add_from_customer(ticket: Ticket, text: str, files: Collection[int]) -> None:
    """The caller holds the contact's lock and the ticket's."""
    if text:
        ticket.comments.create(text=text, from_customer=True)
    ticket.attachments.add(*files)


def take_up_again(ticket: Ticket, answer: str) -> None:
    """The customer has answered, or says that it is not solved. The caller has the locks."""
    ticket.question = None
    if ticket.state in _ANSWERABLE:
        is_waiting = ticket.state == Ticket.State.WAITING_CUSTOMER
        transitions.make(ticket, Move((ticket.resume if is_waiting else ticket.reopen).__name__))
        slas.follow(ticket)
    ticket.save()
    events.ticket_answered(ticket, answer)


def _lock(ticket: Ticket) -> Ticket:
    contacts.hold(ticket.contact)
    return Ticket.objects.select_for_update().get(pk=ticket.pk)


def _note_response(ticket: Ticket) -> None:
    if ticket.first_response_at is None:
        ticket.first_response_at = timezone.now()
        ticket.save(update_fields=["first_response_at"])


def _tell(ticket: Ticket, text: Text, **values: str) -> Message | None:
    if ticket.contact is None:
        return None
    said = company.wording()(text, protocol=ticket.protocol, **values)
    notice = Notice(
        purpose=Purpose.TICKET,
        parameters=(ticket.protocol, " ".join(values.values())),
        email=ticket.email or ticket.contact.email,
    )
    return conversations.notify(ticket.contact, said, notice)
