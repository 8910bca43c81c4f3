"""What an agent can do when WhatsApp refused a message, or would refuse one."""

from django.contrib.auth.models import User
from django.db import transaction

from balcao.core.delivery.services import outbox
from balcao.core.models import Message
from gatte.models import Contact
from gatte.services import contacts, escalations
from gatte.services.channels import dispatch, receipts, routes, templates


def needs_window(delivery: receipts.Delivery) -> bool:
    return delivery.entry.event != dispatch.TEMPLATE


@transaction.atomic
def retry(contact: Contact, delivery: receipts.Delivery) -> None:
    contacts.hold(contact)
    if needs_window(delivery):
        routes.require_open_window(contact)
    outbox.retry(delivery.entry)


@transaction.atomic
def reopen(contact: Contact, agent: User, external_id: str) -> Message:
    """Send the template. Like any reply, it claims a contact whom nobody has."""
    contacts.hold(contact)
    return templates.reopen(escalations.reach(contact), agent, external_id=external_id)
