"""What other systems and the supervisors are told. Each is queued with the change behind it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from balcao.core.accounts.services import roles
from balcao.core.delivery.services import mail, webhooks
from balcao.core.delivery.services.webhooks import Event
from balcao.core.models import Author, Message
from gatte.company import services as company
from gatte.company.rules import emails
from gatte.contacts.models import Contact
from gatte.desk.models import Escalation
from gatte.sales.models import Demo, Lead
from gatte.sales.services import invitations
from gatte.tickets.models import Ticket

SUPERVISE = "gatte.supervise_escalation"

LEAD_SAVED = Event("lead.saved", _("Lead saved"))
TICKET_CHANGED = Event("ticket.changed", _("Ticket opened or changed"))
DEMO_BOOKED = Event("demo.booked", _("Demo booked"))
DEMO_CHANGED = Event("demo.changed", _("Demo moved, cancelled or ended"))
ESCALATION_OPENED = Event("escalation.opened", _("Escalation opened"))
MESSAGE_CREATED = Event("message.created", _("Message for a contact"))
ALL = (LEAD_SAVED, TICKET_CHANGED, DEMO_BOOKED, DEMO_CHANGED, ESCALATION_OPENED, MESSAGE_CREATED)


def lead_saved(lead: Lead) -> None:
    _publish(LEAD_SAVED, lead, "name", "company", "interest", "email", "state", "outcome_reason")


def ticket_changed(ticket: Ticket) -> None:
    fields = ("protocol", "kind", "name", "email", "description", "priority", "state")
    _publish(TICKET_CHANGED, ticket, *fields, assignee=ticket.assignee_id)


def ticket_answered(ticket: Ticket, answer: str) -> None:
    ticket_changed(ticket)
    if ticket.assignee and ticket.assignee.email and mail.is_configured():
        letter = emails.TICKET_ANSWERED.fill(protocol=ticket.protocol, answer=answer)
        thread_id = _thread_id(ticket.contact)
        mail.queue([ticket.assignee.email], *letter, thread_id=thread_id, event="ticket.answered")


def demo_booked(demo: Demo) -> None:
    _tell_of_demo(DEMO_BOOKED, demo)


def demo_changed(demo: Demo) -> None:
    _tell_of_demo(DEMO_CHANGED, demo)


def escalation_opened(escalation: Escalation) -> None:
    conversation = str(escalation.conversation_id)
    _publish(ESCALATION_OPENED, escalation, "reason", "state", conversation=conversation)


def message_written(message: Message) -> None:
    """Hears every assistant's messages, so it asks first whether anyone is listening."""
    is_for_contact = message.author in (Author.BOT, Author.AGENT)
    if not is_for_contact or not webhooks.subscribers(MESSAGE_CREATED.name):
        return
    contact = Contact.objects.filter(thread_id=message.thread_id).first()
    if contact is None:
        return
    payload = {
        "id": message.pk,
        "contact": contact.address,
        "conversation": str(message.conversation),
        "turn": str(message.turn.public_id) if message.turn else None,
        "author": message.author,
        "text": message.text,
        "attachments": [
            {"id": str(file.public_id), "name": file.name, "content_type": file.content_type}
            for file in message.attachments.order_by("pk")
        ],
    }
    webhooks.publish(MESSAGE_CREATED.name, payload, message.thread_id, message=message)


def mail_protocol(ticket: Ticket) -> None:
    if ticket.email and mail.is_configured():
        letter = emails.PROTOCOL.fill(company=company.current().name, protocol=ticket.protocol)
        thread_id = _thread_id(ticket.contact)
        mail.queue([ticket.email], *letter, thread_id=thread_id, event="ticket.protocol")


def alert_supervisors(ticket: Ticket) -> None:
    is_complaint = ticket.kind == Ticket.Kind.COMPLAINT
    letter = (emails.COMPLAINT if is_complaint else emails.CRITICAL_TICKET).fill(
        protocol=ticket.protocol,
        contact=ticket.name or str(ticket.contact or "-"),
        description=ticket.description,
    )
    alert("complaint.filed" if is_complaint else "ticket.critical", *letter, ticket.contact)


def alert(event: str, subject: str, body: str, contact: Contact | None) -> None:
    """E-mail every supervisor. What the customer wrote, their name too, goes only in the body."""
    if mail.is_configured():
        addresses = list(roles.holders(SUPERVISE).values_list("email", flat=True))
        mail.queue(addresses, subject, body, thread_id=_thread_id(contact), event=event)


def _tell_of_demo(event: Event, demo: Demo) -> None:
    times = {"starts_at": demo.starts_at.isoformat(), "ends_at": demo.ends_at.isoformat()}
    _publish(event, demo, "state", lead=demo.lead_id, **times)
    invitations.send(demo)


def _publish(
    event: Event, record: Lead | Ticket | Demo | Escalation, *fields: str, **more: Any
) -> None:
    payload = {
        "id": record.pk,
        "contact": record.contact.address if record.contact else None,
        **{field: getattr(record, field) for field in fields},
        **more,
    }
    webhooks.publish(event.name, payload, _thread_id(record.contact))


def _thread_id(contact: Contact | None) -> int | None:
    return contact.thread_id if contact else None
