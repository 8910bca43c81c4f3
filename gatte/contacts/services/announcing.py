"""Telling other systems and the supervisors. Each is queued with the change behind it."""

from typing import Any

from balcao.core.accounts.services import roles
from balcao.core.delivery.services import mail, webhooks
from balcao.core.delivery.services.webhooks import Event
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts

SUPERVISE = "gatte.supervise_escalation"


def publish(event: Event, record: Any, *fields: str, **more: Any) -> None:
    if contacts.is_playing(record.contact) or not webhooks.subscribers(event.name):
        return
    payload = {
        "id": record.pk,
        "contact": record.contact.address if record.contact else None,
        "phone": contacts.phone(record.contact),
        **{field: getattr(record, field) for field in fields},
        **more,
    }
    webhooks.publish(event.name, payload, thread_of(record.contact))


def alert(event: str, subject: str, body: str, contact: Contact | None) -> None:
    """E-mail every supervisor. What the customer wrote, their name too, goes only in the body."""
    if mail.is_configured():
        addresses = list(roles.holders(SUPERVISE).values_list("email", flat=True))
        mail.queue(addresses, subject, body, thread_id=thread_of(contact), event=event)


def thread_of(contact: Contact | None) -> int | None:
    return contact.thread_id if contact else None
