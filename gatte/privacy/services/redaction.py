"""Taking an erased contact's phones, e-mails and full name out of the records that stay."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import (
    CharField,
    EmailField,
    Field,
    JSONField,
    Model,
    Q,
    QuerySet,
    TextField,
)

from balcao.core.db.searches import any_of, containing
from balcao.core.models import Message, OutboxEntry, Thread, TransitionLog
from balcao.core.records.services import erasure
from gatte.channels.models import Arrival, Channel
from gatte.channels.rules import payloads
from gatte.contacts.models import Contact, Customer
from gatte.contacts.rules.phones import AddressKind
from gatte.privacy.rules import ERASED, Marks, full_names
from gatte.sales.models import Lead
from gatte.tickets.models import Ticket

# Anyone can call themselves "Nota Fiscal". Words that more contacts' chats hold are not a name.
MOST_THREADS = 5
# Changing one of these would break someone else's record.
IDENTIFIERS = frozenset(
    {"address", "key", "protocol", "digest", "origin", "external_id", "provider_id", "media_id"}
    | {"assistant", "state", "destination", "event", "record_type", "record_id", "source", "target"}
)


def emails_of(contact: Contact) -> set[str]:
    given = [
        contact.email,
        *contact.identities.filter(kind=AddressKind.API, key__contains="@").values_list(
            "key", flat=True
        ),
        *contact.tickets.values_list("email", flat=True),
        *contact.leads.values_list("email", flat=True),
        *contact.demos.values_list("invited_email", flat=True),
    ]
    return {address.lower() for address in given if address}


def marks_of(contact: Contact) -> Marks:
    """An address or a name that a colleague or a customer also has is not this person's alone."""
    others = Contact.objects.exclude(pk=contact.pk)
    emails = [
        address
        for address in sorted(emails_of(contact))
        if not others.filter(email__iexact=address).exists()
        and not Customer.objects.filter(email__iexact=address).exists()
    ]
    keys = {
        kind: list(contact.identities.filter(kind=kind).values_list("key", flat=True))
        for kind in (AddressKind.PHONE, AddressKind.WHATSAPP)
    }
    names = [name for name in _names_of(contact, emails) if not _is_common(name, contact)]
    return Marks(keys[AddressKind.PHONE], emails, names, keys[AddressKind.WHATSAPP])


def search(marks: Marks) -> dict[type[Model], list[Any]]:
    """The ids of the rows that may hold a mark. It reads whole tables, so hold no lock."""
    return {
        model: list(
            _hinted(model._default_manager.all(), names, marks).values_list("pk", flat=True)
        )
        for model, names in _free_texts().items()
    }


def remove(marks: Marks, found: Mapping[type[Model], Sequence[Any]]) -> None:
    """`found` is what `search` gave."""
    for address in marks.emails:
        _anonymise(address)
    for entry in OutboxEntry.objects.filter(thread=None).in_bulk(found[OutboxEntry]).values():
        about = [*entry.payload.get("to", ()), entry.payload.get("email") or ""]
        if any(map(marks.is_address, about)):
            entry.delete()
    # A body that is waiting or has failed may carry other people's messages too.
    for arrival in _hinted(Arrival.objects.all(), ["body"], marks):
        kept = marks.redact(payloads.less_party(arrival.body, marks.is_address))
        Arrival.objects.filter(pk=arrival.pk).update(body=payloads.encode(kept).decode())
    for model, names in _free_texts().items():
        for row in model._default_manager.in_bulk(found[model]).values():
            _redact(row, names, marks)


def _names_of(contact: Contact, emails: Collection[str]) -> list[str]:
    given = [contact.name, contact.display_name]
    theirs = Q(contact=contact) | any_of(Q(contact=None, email__iexact=each) for each in emails)
    for model in (Ticket, Lead):
        given += model._default_manager.filter(theirs).values_list("name", flat=True)
    return full_names(given)


def _is_common(name: str, contact: Contact) -> bool:
    """Whether someone else bears a name, or many say it."""
    marks, first = Marks((), names=[name]), name.split()[0]
    others = Contact.objects.exclude(pk=contact.pk).filter(
        containing(first, "name", "display_name")
    )
    borne = [
        *others.values_list("name", "display_name"),
        *Customer.objects.filter(name__mentions=first).values_list("name"),
        *User.objects.values_list("first_name", "last_name"),
    ]
    if any(marks.are_in(" ".join(each)) for each in borne):
        return True
    has_each = (
        containing(word, "text", "transcript")
        for word in sorted(name.split(), key=len, reverse=True)
    )
    said = Message.objects.filter(*has_each).exclude(thread=contact.thread_id)
    rows = said.only("thread", "text", "transcript").iterator()
    return len({each.thread_id for each in rows if marks.are_in(each.said)}) > MOST_THREADS


def _anonymise(address: str) -> None:
    """Records that staff typed in for this person without linking the contact."""
    for model in (Ticket, Lead):
        loose = model._default_manager.filter(contact=None, email__iexact=address)
        for entries in erasure.admin_entries({model: list(loose)}):
            entries.delete()
        loose.update(name=ERASED, email="")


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
    return {**{model: names for model, names in found.items() if names}, Channel: ["last_error"]}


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


def _hinted(rows: QuerySet[Any], fields: Collection[str], marks: Marks) -> QuerySet[Any]:
    tests = [(f"{name}__iregex", marks.hint) for name in fields]
    return rows.filter(any_of(map(Q, tests))) if marks.hint else rows.none()
