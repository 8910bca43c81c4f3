"""Taking an erased contact's phones, e-mails and full name out of the records that stay."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from balcao.core.models import DeliveryAttempt, Message, OutboxEntry, TransitionLog, Turn
from balcao.core.searches import containing
from balcao.core.services import erasure
from gatte.models import (
    Arrival,
    Channel,
    Comment,
    Contact,
    Conversation,
    Customer,
    Demo,
    Escalation,
    Example,
    Lead,
    Miss,
    Receipt,
    Ticket,
)
from gatte.rules.channels import documents
from gatte.rules.mentions import ERASED, Marks, full_names
from gatte.rules.phones import AddressKind
from gatte.services import contacts

# Anyone can call themselves "Nota Fiscal". Words that more contacts' chats hold are not a name.
MOST_THREADS = 5

_OURS = Q(thread__assistant=contacts.ASSISTANT)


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


def remove(marks: Marks) -> None:
    for address in marks.emails:
        _anonymise(address)
    for entry in _hinted(OutboxEntry.objects.filter(thread=None), ["payload"], marks):
        about = [*entry.payload.get("to", ()), entry.payload.get("email") or ""]
        if any(map(marks.is_address, about)):
            entry.delete()
    # A body that is waiting or has failed may carry other people's messages too.
    for arrival in _hinted(Arrival.objects.all(), ["body"], marks):
        kept = marks.redact(documents.less_party(arrival.body, marks.is_address))
        Arrival.objects.filter(pk=arrival.pk).update(body=documents.encode(kept).decode())
    for rows, fields in _texts():
        for row in _hinted(rows, fields, marks):
            clean = {name: marks.redact(getattr(row, name)) for name in fields}
            if changed := {name: new for name, new in clean.items() if new != getattr(row, name)}:
                rows.filter(pk=row.pk).update(**changed)
                for entries in erasure.admin_entries({rows.model: [row]}):
                    entries.update(object_repr=ERASED)


def _names_of(contact: Contact, emails: Collection[str]) -> list[str]:
    given = [contact.name, contact.display_name]
    theirs = Q(contact=contact) | Q(
        *(Q(contact=None, email__iexact=address) for address in emails), _connector=Q.OR
    )
    for model in (Ticket, Lead):
        given += model._default_manager.filter(theirs).values_list("name", flat=True)
    return full_names(given)


def _is_common(name: str, contact: Contact) -> bool:
    namesakes = Contact.objects.filter(containing(name, "name", "display_name"))
    saying = Message.objects.filter(_OURS, text__mentions=name).exclude(thread=contact.thread_id)
    return (
        namesakes.exclude(pk=contact.pk).exists()
        or Customer.objects.filter(name__mentions=name).exists()
        or saying.values("thread").distinct()[MOST_THREADS:].exists()
    )


def _anonymise(address: str) -> None:
    """Records that staff typed in for this person without linking the contact."""
    for model in (Ticket, Lead):
        loose = model._default_manager.filter(contact=None, email__iexact=address)
        for entries in erasure.admin_entries({model: list(loose)}):
            entries.delete()
        loose.update(name=ERASED, email="")
    Demo.objects.filter(contact=None, invited_email__iexact=address).update(invited_email="")


def _texts() -> list[tuple[QuerySet[Any], list[str]]]:
    return [
        (Message.objects.filter(_OURS), ["text"]),
        (Turn.objects.filter(_OURS), ["result", "trace"]),
        (OutboxEntry.objects.filter(_OURS | Q(thread=None)), ["payload", "error"]),
        (DeliveryAttempt.objects.exclude(error=""), ["error"]),
        (Receipt.objects.exclude(error=""), ["error"]),
        (Channel.objects.all(), ["last_error"]),
        (TransitionLog.objects.filter(record_type__startswith="gatte."), ["reason"]),
        (Conversation.objects.all(), ["memory"]),
        (Escalation.objects.all(), ["reason", "collected"]),
        (Ticket.objects.all(), ["description"]),
        (Ticket.objects.filter(contact=None, email=""), ["name"]),
        (Lead.objects.filter(contact=None, email=""), ["name"]),
        (Miss.objects.all(), ["text"]),
        (Example.objects.all(), ["text"]),
        (Comment.objects.all(), ["text"]),
        (Lead.objects.all(), ["interest", "outcome_reason"]),
    ]


def _hinted(rows: QuerySet[Any], fields: Collection[str], marks: Marks) -> list[Any]:
    tests = [(f"{name}__iregex", marks.hint) for name in fields]
    return list(rows.filter(Q(*tests, _connector=Q.OR))) if marks.hint else []
