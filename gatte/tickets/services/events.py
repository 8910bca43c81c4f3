"""What other systems, supervisors and customers are told of a ticket."""

from django.utils.translation import gettext_lazy as _

from balcao.core.delivery.services import mail, webhooks
from balcao.core.delivery.services.webhooks import Event
from gatte.company import services as company
from gatte.company.rules import emails
from gatte.contacts.services.announcing import alert, publish, thread_of
from gatte.tickets.models import Ticket

TICKET_CHANGED = Event("ticket.changed", _("Ticket opened or changed"))


def ticket_changed(ticket: Ticket) -> None:
    if not webhooks.subscribers(TICKET_CHANGED.name):
        return
    fields = (
        "protocol",
        "kind",
        "name",
        "email",
        "description",
        "priority",
        "state",
        "custom_fields",
    )
    team = ticket.team.name if ticket.team else None
    labels = [label.name for label in ticket.labels.all()]
    publish(TICKET_CHANGED, ticket, *fields, assignee=ticket.assignee_id, team=team, labels=labels)


def ticket_answered(ticket: Ticket, answer: str) -> None:
    ticket_changed(ticket)
    if ticket.assignee and ticket.assignee.email and mail.is_configured():
        letter = emails.TICKET_ANSWERED.fill(protocol=ticket.protocol, answer=answer)
        thread_id = thread_of(ticket.contact)
        mail.queue([ticket.assignee.email], *letter, thread_id=thread_id, event="ticket.answered")


def mail_protocol(ticket: Ticket) -> None:
    if ticket.email and mail.is_configured():
        letter = emails.PROTOCOL.fill(company=company.current().name, protocol=ticket.protocol)
        thread_id = thread_of(ticket.contact)
        mail.queue([ticket.email], *letter, thread_id=thread_id, event="ticket.protocol")


def alert_supervisors(ticket: Ticket) -> None:
    is_complaint = ticket.kind == Ticket.Kind.COMPLAINT
    letter = (emails.COMPLAINT if is_complaint else emails.CRITICAL_TICKET).fill(
        protocol=ticket.protocol,
        contact=ticket.name or str(ticket.contact or "-"),
        description=ticket.description,
    )
    alert("complaint.filed" if is_complaint else "ticket.critical", *letter, ticket.contact)
