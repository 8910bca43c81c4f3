"""What the CRM and the supervisors are told. Each is queued with the change that causes it."""

from balcao.core.services import outbox
from gatte.models import Contact, Lead, Ticket

CRM = "crm"
SUPERVISORS = "supervisors"


def lead_saved(lead: Lead) -> None:
    payload = {
        "id": lead.pk,
        "contact": lead.contact.address if lead.contact else None,
        "name": lead.name,
        "company": lead.company,
        "interest": lead.interest,
        "email": lead.email,
        "state": lead.state,
    }
    outbox.queue(CRM, "lead.saved", payload, thread_id=_thread_id(lead.contact))


def alert_supervisors(ticket: Ticket) -> None:
    is_complaint = ticket.kind == Ticket.Kind.COMPLAINT
    outbox.queue(
        SUPERVISORS,
        "complaint.filed" if is_complaint else "ticket.critical",
        {"id": ticket.pk, "protocol": ticket.protocol},
        thread_id=_thread_id(ticket.contact),
    )


def _thread_id(contact: Contact | None) -> int | None:
    return contact.thread_id if contact else None
