"""Making one contact of two, with all the history of both."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from balcao.core.delivery.services import webhooks
from balcao.core.delivery.services.webhooks import Event
from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Author, Thread, TransitionLog
from balcao.core.records.services import merging
from balcao.core.turns.services import turns
from gatte.contacts.models import Contact, FormerContact, Identity
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts
from gatte.merging.services import clashes

# It cannot be undone, and gives each address what the other was verified for.
PERMISSION = "gatte.delete_contact"
CONTACT_MERGED = Event("contact.merged", gettext_lazy("Contacts merged"))

_FIELDS = [each.name for each in Contact._meta.concrete_fields if each.name not in ("id", "thread")]
_REMEMBERED = [each.name for each in FormerContact._meta.concrete_fields if each.name in _FIELDS]


def check(contact: Contact, into: Contact) -> None:
    if contact.pk == into.pk:
        raise Invalid(_("These are already one contact."), field="into")
    for field, each in (("contact", contact), ("into", into)):
        if contacts.is_playing(each):
            raise Invalid(_("The playground's contacts cannot be merged."), field=field)


@transaction.atomic
def merge(contact: Contact, into: Contact, user: User | None) -> Contact:
    """`contact` goes. `into` keeps its address and details, and gains those that it lacked."""
    check(contact, into)
    contact, into = _lock(contact, into)
    clashes.settle(contact, into, user)

    remembered = {name: getattr(contact, name) for name in _REMEMBERED}
    FormerContact.objects.create(contact=into, number=contact.pk, **remembered)
    merging.fill_in(into, contact, *_FIELDS)
    into.created_at = min(into.created_at, contact.created_at)
    into.save()

    thread = contact.thread
    merging.hand_history_over(contact, into)
    merging.repoint(contact, into)
    Contact.objects.filter(pk=contact.pk).delete()
    merging.repoint(thread, into.thread)
    Thread.objects.filter(pk=thread.pk).delete()

    TransitionLog.objects.create(
        record_type=Contact._meta.label_lower,
        record_id=str(into.pk),
        name="merge",
        source="stored",
        target="merged",
        user=user,
        reason=f"#{contact.pk} → #{into.pk}",
    )
    payload = {"contact": contact.address, "into": into.address}
    webhooks.publish(CONTACT_MERGED.name, payload, into.thread_id)
    if turns.has_pending(into.thread_id):
        turns.wake(into.thread)
    return into


def join_spellings() -> None:
    """An older release kept each spelling of a Mexican or Argentine number as a key of its own."""
    known = Identity.objects.filter(kind=phones.AddressKind.PHONE).select_related("contact")
    abroad = known.filter(Q(key__startswith="+52") | Q(key__startswith="+54"))
    for old in list(abroad.values_list("key", flat=True)):
        if (key := phones.spellings(old)[0]) == old:
            continue
        pair = {each.contact for each in known.filter(key__in=(old, key))}
        if len(pair) > 1:
            # Whoever wrote last has the address that WhatsApp uses now.
            contact, into = sorted(pair, key=_last_heard)
            merge(contact, into, None)
        if known.filter(key=key).exists():
            known.filter(key=old).delete()
        else:
            known.filter(key=old).update(key=key)


def _last_heard(contact: Contact) -> tuple[int, int]:
    said = contact.thread.messages.filter(author=Author.CONTACT)
    return said.aggregate(last=Max("pk", default=0))["last"], contact.pk


def _lock(contact: Contact, into: Contact) -> tuple[Contact, Contact]:
    """Fresh copies. The order keeps two merges from waiting for each other."""
    for each in sorted((contact, into), key=lambda each: each.thread_id):
        contacts.hold(each)
    # The row's own lock also holds back those who point a new record at it without the thread's.
    going = Contact.objects.select_for_update().filter(pk=contact.pk).first()
    staying = Contact.objects.filter(pk=into.pk).first()
    if going is None or staying is None:
        raise Conflict(_("One of these contacts has just been erased."))
    return going, staying
