"""Finding the contact behind an address."""

from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from balcao.core.db import sql
from balcao.core.errors import Conflict
from balcao.core.models import Thread
from balcao.core.text.normalising import shorten, storable
from balcao.core.turns.services import threads
from gatte import statements
from gatte.contacts.models import Contact, FormerContact, Identity
from gatte.contacts.rules import phones

# How the address of each of the playground's contacts begins.
PLAYGROUND = "playground-"

ASSISTANT = "gatte"
NAME_LENGTH = 200
# The fields that the bot keeps, and need not ask for again.
KEPT = ("name", "email", "company")


def find(address: str, *, as_id: bool = False) -> Contact | None:
    identity = phones.read(address, as_id=as_id)
    # Meta's user ids look like any other id.
    is_api = identity.kind is phones.AddressKind.API
    other_kind = phones.AddressKind.WHATSAPP if is_api else identity.kind
    return sql.first(Contact, statements.CONTACT_BY_KEY, identity.key, identity.kind, other_kind)


def of_thread(thread_id: int) -> Contact:
    return sql.one(Contact, statements.CONTACT_OF_THREAD, thread_id)


def find_or_create(address: str, *, as_id: bool = False, display_name: str = "") -> Contact:
    display_name = shorten(storable(display_name), NAME_LENGTH)
    contact = find(address, as_id=as_id) or create(
        phones.read(address, as_id=as_id), address, display_name
    )
    if display_name and display_name != contact.display_name:
        contact.display_name = display_name
        with transaction.atomic():
            # `save` would fail on a contact who was merged a moment ago.
            Contact.objects.filter(pk=contact.pk).update(display_name=display_name)
    return contact


def successor(contact_id: int) -> Contact | None:
    """For a contact who is gone, the one that they were merged into."""
    former = FormerContact.objects.filter(number=contact_id).select_related("contact").last()
    return former.contact if former else None


def hold(contact: Contact | None) -> None:
    """Lock a contact for a change by staff or a timer; a turn in progress decides again."""
    if contact is not None and not threads.outdate(contact.thread_id) and successor(contact.pk):
        raise Conflict(_("This contact has just been merged into another. Try again."))


def addresses(contact: Contact) -> list[str]:
    """As staff read them, oldest first."""
    return [
        phones.display(phones.Address(phones.AddressKind(each.kind), each.key))
        for each in sorted(contact.identities.all(), key=lambda each: each.pk)
    ]


def phone(contact: Contact | None) -> str | None:
    """In E.164. With several, the one that replies go to, or else the oldest."""
    if contact is None:
        return None
    known = sorted(contact.identities.all(), key=lambda each: each.pk)
    keys = [each.key for each in known if each.kind == phones.AddressKind.PHONE]
    own = phones.read(contact.address).key
    return own if own in keys else next(iter(keys), None)


def is_playing(contact: Contact | None) -> bool:
    return contact is not None and contact.address.startswith(PLAYGROUND)


def details(contact: Contact) -> dict[str, str]:
    return {field: value for field in KEPT if (value := getattr(contact, field))}


def remember(contact: Contact, given: Mapping[Any, str]) -> None:
    """The caller holds the contact's lock."""
    changed = [
        field for field in KEPT if given.get(field) not in (None, "", getattr(contact, field))
    ]
    for field in changed:
        setattr(contact, field, given[field])
    if changed:
        contact.save(update_fields=changed)


def create(identity: phones.Address, address: str, display_name: str = "") -> Contact:
    try:
        with transaction.atomic():
            thread = sql.insert(Thread(assistant=ASSISTANT))
            contact = sql.insert(
                Contact(thread=thread, address=storable(address).strip(), display_name=display_name)
            )
            sql.insert(Identity(contact=contact, kind=identity.kind, key=identity.key))
    except IntegrityError:
        # Another request with this contact's first message got there first.
        return Contact.objects.get(identities__kind=identity.kind, identities__key=identity.key)
    return contact
