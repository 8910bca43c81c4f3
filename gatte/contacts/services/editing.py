"""Changes to a contact by staff or by a program, which webhooks are told of."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from balcao.core.delivery.services import webhooks
from balcao.core.delivery.services.webhooks import Event
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts, custom_fields

CONTACT_CHANGED = Event("contact.changed", _("Contact edited"))

_TOLD = ("id", *contacts.KEPT, "custom_fields")


@transaction.atomic
def edit(contact: Contact, details: Mapping[str, str], changes: custom_fields.Changes) -> None:
    values = {**details, "custom_fields": custom_fields.changed(contact, changes)}
    contact.refresh_from_db()
    if fields := [name for name, value in values.items() if getattr(contact, name) != value]:
        for name in fields:
            setattr(contact, name, values[name])
        save(contact, fields)


def save(contact: Contact, fields: Collection[str]) -> None:
    """The caller holds the contact's lock."""
    contact.save(update_fields=list(fields))
    if not contacts.is_playing(contact):
        told = Contact.objects.values(*_TOLD).get(pk=contact.pk)
        told |= {"contact": contact.address, "phone": contacts.phone(contact)}
        webhooks.publish(CONTACT_CHANGED.name, told, contact.thread_id)
