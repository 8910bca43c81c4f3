"""One contact for a customer whom WhatsApp names by phone, by user id, or by both."""

from balcao.core.db import sql
from balcao.core.models import Thread
from balcao.core.text.normalising import shorten, storable
from balcao.core.turns.services import threads
from gatte import statements
from gatte.channels.models import Channel, Route
from gatte.channels.rules.values import IdentityChanged, Party
from gatte.contacts.models import Contact, Identity
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts


def find(party: Party) -> Contact | None:
    known = _known(party)
    return next((known[each] for each in party.addresses if each in known), None)


def lock(party: Party) -> tuple[Contact, Thread]:
    """Find or create the contact, and take their lock. Call inside a transaction."""
    known, name = _known(party), shorten(storable(party.name), contacts.NAME_LENGTH)
    # The phone comes first: it is what staff and the API know a contact by.
    contact = next((known[each] for each in party.addresses if each in known), None)
    if contact is None:
        first = party.addresses[0]
        shown = party.reply_to if phones.read(party.reply_to) == first else first.key
        contact = known[first] = contacts.create(first, shown, name)
    try:
        thread = threads.lock(contact.thread_id)
    except Thread.DoesNotExist:
        return lock(party)  # They were merged or erased while this waited.
    thread.contact = contact
    for address in party.addresses:
        if known.get(address) != contact:
            _link(address, contact)
    if name and name != contact.display_name:
        contact.display_name = name
        contact.save(update_fields=["display_name"])
    return contact, thread


def change(channel: Channel, event: IdentityChanged) -> None:
    contact = find(event.old)
    if contact is None:
        return
    contacts.hold(contact)
    for address in event.new.addresses:
        _link(address, contact)
    # A number that was given up goes to a stranger, who must not inherit the tickets.
    if event.new.phone and event.old.phone not in ("", event.new.phone):
        contact.identities.filter(kind=phones.AddressKind.PHONE, key=event.old.phone).delete()
        contact.address = event.new.phone
        contact.save(update_fields=["address"])
    Route.objects.filter(contact=contact, channel=channel).update(address=event.new.reply_to)


def _known(party: Party) -> dict[phones.Address, Contact]:
    found = {
        each: sql.first(Contact, statements.CONTACT_BY_KEY, each.key, each.kind, each.kind)
        for each in party.addresses
    }
    return {address: contact for address, contact in found.items() if contact}


def _link(address: phones.Address, contact: Contact) -> None:
    Identity.objects.update_or_create(
        kind=address.kind, key=address.key, defaults={"contact": contact}
    )
