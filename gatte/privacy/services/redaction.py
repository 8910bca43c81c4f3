"""Taking an erased contact's phones, e-mails and full name out of the records that stay."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.db.models import (
    CharField,
    EmailField,
    Field,
    JSONField,
    Model,
    Q,
    TextField,
)

from balcao.core.db.searches import any_of
from balcao.core.models import Message, OutboxEntry, Thread, TransitionLog
from balcao.core.records.services import erasure
from gatte.channels.models import Arrival, Channel
from gatte.channels.rules import payloads
from gatte.contacts.models import Contact, Customer, CustomerImport
from gatte.contacts.rules.phones import AddressKind
from gatte.privacy.rules import ERASED, Marks, full_names
from gatte.privacy.services.mentions import Mentions, hinted
from gatte.sales.models import Lead
from gatte.tickets.models import Ticket

# Anyone can call themselves "Nota Fiscal". Words that more contacts' chats hold are not a name.
MOST_THREADS = 5
# Changing one of these would break someone else's record.
IDENTIFIERS = frozenset(
    {"address", "key", "protocol", "digest", "origin", "external_id", "provider_id", "media_id"}
    | {"assistant", "state", "destination", "event", "record_type", "record_id", "source", "target"}
    | {"reached"}
)
_ALSO: dict[type[Model], list[str]] = {
    # What its provider last said.
    Channel: [field.name for field in Channel._meta.fields if type(field) is TextField],
    CustomerImport: ["name", "cause", "preview"],
}


def emails_of(contact: Contact) -> set[str]:
    given = [
        contact.email,
        *contact.former_contacts.values_list("email", flat=True),
        *contact.identities.filter(kind=AddressKind.API, key__contains="@").values_list(
            "key", flat=True
        ),
        *contact.tickets.values_list("email", flat=True),
        *contact.leads.values_list("email", flat=True),
        *contact.demos.values_list("invited_email", flat=True),
    ]
    return {address.lower() for address in given if address}


def marks_of(contact: Contact, customers: Sequence[Customer] = ()) -> Marks:
    """All that they are known by, whether or not others share it. `customers` are also them."""
    emails = sorted(emails_of(contact) | {each.email.lower() for each in customers if each.email})
    keys = list(contact.identities.values_list("kind", "key"))
    phones = [key for kind, key in keys if kind == AddressKind.PHONE]
    user_ids = [key for kind, key in keys if kind == AddressKind.WHATSAPP]
    names, documents = _names_of(contact, customers, emails), [each.document for each in customers]
    return Marks(phones, emails, names, user_ids, documents)


def search(people: Sequence[Marks]) -> Mentions:
    """It reads whole tables, once for everyone, so hold no lock."""
    return Mentions(people, {**_free_texts(), Customer: ["name", "email"]})


def theirs_alone(
    contact: Contact, customers: Sequence[Customer], marks: Marks, found: Mentions
) -> Marks:
    """An address or a name that a colleague or a customer also has is not this person's alone."""
    own = [contact, *customers]
    taken = {each.email.lower() for each in _others(own, marks.emails, found)}
    emails = [address for address in marks.emails if address not in taken]
    given = _names_of(contact, customers, emails)
    names = [
        name for name in marks.names if name in given and not _is_common(name, contact, own, found)
    ]
    return replace(marks, emails=emails, names=names)


def remove(marks: Marks, found: Mentions) -> None:
    for address in marks.emails:
        _anonymise(address)
    for entry in found.rows(OutboxEntry, marks.all):
        if entry.thread_id:
            continue
        about = [*entry.payload.get("to", ()), entry.payload.get("email") or ""]
        if any(map(marks.is_address, about)):
            entry.delete()
    # A body that is waiting or has failed may carry other people's messages too.
    for arrival in hinted(Arrival.objects.all(), ["body"], marks):
        kept = marks.redact(payloads.less_party(arrival.body, marks.is_address))
        Arrival.objects.filter(pk=arrival.pk).update(body=payloads.encode(kept).decode())
    for model, names in _free_texts().items():
        for row in found.rows(model, marks.all):
            _redact(row, names, marks)


def _names_of(
    contact: Contact, customers: Sequence[Customer], emails: Collection[str]
) -> list[str]:
    given = [contact.name, contact.display_name, *(each.name for each in customers)]
    for former in contact.former_contacts.all():
        given += [former.name, former.display_name]
    theirs = Q(contact=contact) | any_of(Q(contact=None, email__iexact=each) for each in emails)
    for model in (Ticket, Lead):
        given += model._default_manager.filter(theirs).values_list("name", flat=True)
    return full_names(given)


def _others(
    own: Collection[Model], marks: Collection[str], found: Mentions
) -> list[Contact | Customer]:
    rows = (*found.rows(Contact, marks), *found.rows(Customer, marks))
    return [each for each in rows if each not in own]


def _is_common(name: str, contact: Contact, own: Collection[Model], found: Mentions) -> bool:
    """Whether someone else bears a name, or many say it."""
    marks = Marks((), names=[name])
    borne = [
        *(each.name for each in _others(own, [name], found)),
        *(each.display_name for each in found.rows(Contact, [name]) if each != contact),
        *map(" ".join, User.objects.values_list("first_name", "last_name")),
    ]
    if any(map(marks.are_in, borne)):
        return True
    threads = set()
    for message in found.rows(Message, [name]):
        if message.thread_id != contact.thread_id and marks.are_in(message.said):
            threads.add(message.thread_id)
            if len(threads) > MOST_THREADS:
                return True
    return False


def _anonymise(address: str) -> None:
    """Records that staff typed in for this person without linking the contact."""
    for model in (Ticket, Lead):
        loose = model._default_manager.filter(contact=None, email__iexact=address)
        for entries in erasure.admin_entries({model: list(loose)}):
            entries.delete()
        loose.update(name=ERASED, email="")


@cache
def _free_texts() -> dict[type[Model], list[str]]:
    """Every column that could quote the person, in the models that erasure reaches and a few more.

    They are found rather than listed, so that a new one is covered.
    """
    roots = (Contact.objects.all(), Thread.objects.all())
    reached = [rows.model for root in roots for rows in erasure.dependants(root)]
    reached.append(TransitionLog)
    found = {
        model: [field.name for field in model._meta.concrete_fields if _is_free_text(field)]
        for model in reached
        if model._meta.app_label in ("core", "gatte")
    }
    return {**{model: names for model, names in found.items() if names}, **_ALSO}


def _is_free_text(field: "Field[Any, Any]") -> bool:
    is_text = isinstance(field, CharField | TextField | JSONField)
    return is_text and not field.choices and field.name not in IDENTIFIERS


def _redact(row: Model, names: Collection[str], marks: Marks) -> None:
    changed = {}
    for name in names:
        field, clean = row._meta.get_field(name), marks.redact(getattr(row, name))
        if clean == getattr(row, name):
            continue
        if isinstance(field, CharField):
            clean = "" if isinstance(field, EmailField) else clean[: field.max_length]
        changed[name] = clean
    if changed:
        type(row)._default_manager.filter(pk=row.pk).update(**changed)
        for entries in erasure.admin_entries({type(row): [row]}):
            entries.update(object_repr=ERASED)
