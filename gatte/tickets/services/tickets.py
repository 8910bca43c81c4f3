"""Opening tickets, moving them on, and keeping the customer told."""

from collections.abc import Collection
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.models import Attachment, Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.company import services as company
from gatte.company.rules.texts import Text
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.rules.notices import Notice, Purpose
from gatte.teams.models import Alert, Label
from gatte.teams.services import alerts, labelling, routing, snoozing
from gatte.tickets.models import CHANGE, URGENCY, Comment, Ticket
from gatte.tickets.rules.states import STATUS_TEXT, UNRESOLVED, TicketState
from gatte.tickets.services import events, reading, slas

# The customer may answer the news that a ticket has reached one of these.
_ANSWERABLE = (Ticket.State.WAITING_CUSTOMER, Ticket.State.RESOLVED, Ticket.State.CLOSED)

# After these, nobody is reading what the customer wrote.
_ENDINGS = (Ticket.resolve.__name__, Ticket.close.__name__)


def unresolved() -> QuerySet[Ticket]:
    """By priority and then deadline. Those that wait for the customer come last."""
    return (
        Ticket.objects.filter(state__in=UNRESOLVED)
        .alias(is_paused=Q(state=Ticket.State.WAITING_CUSTOMER))
        .order_by("is_paused", URGENCY.desc(), F("sla_due_at").asc(nulls_last=True), "pk")
    )


def visible_to(contact: Contact) -> QuerySet[Ticket]:
    """A contact's own tickets, and those of the customers that they are verified for."""
    return Ticket.objects.filter(Q(contact=contact) | Q(customer__in=contact.customers.all()))


@transaction.atomic
def create(
    ticket: Ticket,
    files: Collection[int] = (),
    *,
    labels: Collection[Label] = (),
    by: User | None = None,
) -> Ticket:
    """Save a new ticket. One with a team and no assignee is routed."""
    contacts.hold(ticket.contact)
    if ticket.contact and ticket.customer is None:
        # An accountant's ticket could be for any of their customers, and must show to none.
        customers = list(ticket.contact.customers.all()[:2])
        ticket.customer = customers[0] if len(customers) == 1 else None
    slas.start_ticket(ticket)
    ticket.save()
    if files:
        ticket.attachments.add(*files)
    if labels:
        ticket.labels.add(*labels)
    alerts.send(ticket.assignee, Alert.Kind.GIVEN, ticket, by=by, text=ticket.description)
    events.ticket_changed(ticket)
    routing.route(WORK, ticket)
    events.mail_protocol(ticket)
    if ticket.kind == Ticket.Kind.COMPLAINT or ticket.priority == Ticket.Priority.CRITICAL:
        events.alert_supervisors(ticket)
    return ticket


@transaction.atomic
def edit(edited: Ticket, fields: Collection[str], *, by: User | None = None) -> None:
    """Save some of a ticket's plain fields, leaving a state that changed meanwhile alone."""
    before = _lock(edited)
    edited.save(update_fields=list(fields))
    if "priority" in fields and edited.priority != before.priority:
        slas.reprioritise(edited)
    if "priority" in fields and edited.priority == Ticket.Priority.CRITICAL != before.priority:
        events.alert_supervisors(edited)
    ticket = Ticket.objects.get(pk=edited.pk)
    is_sent = ticket.team and ticket.team != before.team and ticket.state in UNRESOLVED
    if is_sent and "assignee" not in fields:
        ticket.assignee = None
    if ticket.assignee != before.assignee:
        _change_hands(ticket, before.assignee, by)
    events.ticket_changed(ticket)
    if {"team", "assignee"} & {*fields} and ticket.state not in _ANSWERABLE:
        routing.route(WORK, ticket)
    if "email" in fields and edited.email != before.email:
        events.mail_protocol(edited)


@transaction.atomic
def relabel(ticket: Ticket, added: Collection[Label], removed: Collection[Label]) -> None:
    ticket = _lock(ticket)
    if labelling.change(ticket, added, removed):
        events.ticket_changed(ticket)


@transaction.atomic
def perform(ticket: Ticket, move: Move) -> Ticket:
    ticket = _lock(ticket)
    transitions.make(ticket, move)
    slas.follow(ticket)
    snoozing.wake(ticket)
    if ticket.state in _ANSWERABLE:
        alerts.withdraw(ticket)
        routing.drain_soon()
    if ticket.state in (Ticket.State.WAITING_CUSTOMER, Ticket.State.RESOLVED):
        _note_response(ticket)
    if ticket.state == Ticket.State.IN_PROGRESS and ticket.assignee is None:
        ticket.assignee = move.user
    if ticket.state == Ticket.State.WAITING_CUSTOMER and move.reason:
        told = ticket.question = _tell(ticket, Text.TICKET_QUESTION, question=move.reason)
        ticket.comments.create(user=move.user, text=move.reason, is_public=True, message=told)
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
    else:
        alerts.mention(text, ticket, user)
    told = ticket.question if public else None
    return ticket.comments.create(user=user, text=text, is_public=public, message=told)


@transaction.atomic
def ask(ticket: Ticket, user: User, question: str) -> Comment:
    """A public comment, after which the ticket waits for the customer."""
    ticket = _lock(ticket)
    if ticket.state not in UNRESOLVED:
        raise Conflict(_("Reopen the ticket to wait for an answer. Nothing was sent."))
    if ticket.state == Ticket.State.WAITING_CUSTOMER:
        return comment(ticket, user, question, public=True)
    if ticket.state == Ticket.State.OPEN:
        # The question itself tells the customer that work has begun.
        ticket.assignee = ticket.assignee or user
        transitions.make(ticket, Move(ticket.start.__name__, user))
    return perform(ticket, Move(ticket.ask_customer.__name__, user, question)).comments.latest("pk")


@transaction.atomic
def snooze(ticket: Ticket, user: User, until: datetime | None, *, seen: int) -> None:
    """One that nobody holds becomes the user's, so that it comes back to someone."""
    ticket = _lock(ticket)
    reading.require_seen(ticket, seen)
    if ticket.state not in UNRESOLVED:
        raise Conflict(_("This has ended, so there is nothing to snooze."))
    if ticket.assignee is None:
        ticket.assignee = user
        edit(ticket, ["assignee"], by=user)
    snoozing.snooze(ticket, until)


@transaction.atomic
def wake(ticket: Ticket, by: User | None = None) -> None:
    ticket = _lock(ticket)
    if snoozing.wake(ticket):
        alerts.send(ticket.assignee, Alert.Kind.WOKE, ticket, by=by, text=ticket.description)


def refuse_if_unseen(ticket: Ticket, move: Move, seen: int | None) -> None:
    """Inside the transaction that makes the move, so that no answer can come in between."""
    if move.name in _ENDINGS:
        reading.require_seen(_lock(ticket), seen)


def add_from_customer(ticket: Ticket, text: str, files: Collection[int]) -> None:
    """The caller holds the contact's lock and the ticket's."""
    if text:
        ticket.comments.create(text=text, from_customer=True)
    sent = Attachment.objects.filter(pk__in=files).order_by("pk").values_list("name", flat=True)
    if news := text or ", ".join(sent):
        snoozing.wake(ticket)
        alerts.send(ticket.assignee, Alert.Kind.ANSWER, ticket, text=news)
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


def _change_hands(ticket: Ticket, holder: User | None, by: User | None) -> None:
    ticket.passed_by = holder
    ticket.save(update_fields=["assignee", "passed_by"])
    snoozing.wake(ticket)
    alerts.withdraw(ticket)
    alerts.send(ticket.assignee, Alert.Kind.GIVEN, ticket, by=by, text=ticket.description)
    if holder:
        routing.drain_soon()


def _give(ticket: Ticket, agent: User) -> None:
    ticket.assignee = agent
    _change_hands(ticket, None, None)
    events.ticket_changed(ticket)


WORK = routing.Work(
    CHANGE,
    holder="assignee",
    limit="ticket_limit",
    turn="ticket_turn",
    active=lambda: unresolved().filter(Ticket.RUNNING, snoozed_at=None),
    give=_give,
)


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
