"""People who want no campaigns. Replies and notices about their own business still reach them."""

import hashlib
from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from balcao.core.delivery.services.webhooks import Event
from gatte.contacts.models import Contact, OptOut
from gatte.contacts.rules import phones
from gatte.contacts.services import announcing

OPTED_OUT = Event("contact.opted_out", _("Contact opted out of campaigns"))


def record(contact: Contact, source: str) -> None:
    """Call inside a transaction. Doing it again changes nothing."""
    is_new = of(contact) is None
    rows = [OptOut(contact=contact, digest=each, source=source) for each in _digests(contact)]
    OptOut.objects.bulk_create(rows, ignore_conflicts=True)
    _theirs(contact).filter(contact=None).update(contact=contact)
    if source != OptOut.Source.WHATSAPP:
        # So that turning offers on again in WhatsApp does not undo what they told us.
        _theirs(contact).filter(source=OptOut.Source.WHATSAPP).update(source=source)
    if is_new and (made := of(contact)):
        announcing.publish(OPTED_OUT, made, "source")


def lift(contact: Contact, *, only: str = "") -> None:
    """Only at the person's own request."""
    (_theirs(contact).filter(source=only) if only else _theirs(contact)).delete()


def of(contact: Contact) -> OptOut | None:
    return _theirs(contact).order_by("pk").first()


def among(people: Collection[Contact | str]) -> set[Contact | str]:
    """Those who have opted out. Someone who is no contact is given by their phone's key."""
    digests = {each: _digests(each) for each in people}
    asked = Q(digest__in=[digest for each in digests.values() for digest in each])
    asked |= Q(contact__in=[each for each in people if isinstance(each, Contact)])
    found = list(OptOut.objects.filter(asked).values_list("digest", "contact"))
    listed, ids = {digest for digest, _pk in found}, {pk for _digest, pk in found}
    return {each for each in people if digests[each] & listed or getattr(each, "pk", 0) in ids}


def _theirs(contact: Contact) -> QuerySet[OptOut]:
    return OptOut.objects.filter(Q(contact=contact) | Q(digest__in=_digests(contact)))


def _digests(person: Contact | str) -> set[str]:
    """Not keyed, so that they still match in a backup that is restored elsewhere."""
    if isinstance(person, str):
        known = [f"{phones.AddressKind.PHONE}:{person}"]
    else:
        known = [f"{each.kind}:{each.key}" for each in person.identities.all()]
    return {hashlib.sha256(f"opt-out:{each}".encode()).hexdigest() for each in known}
