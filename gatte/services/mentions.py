"""Taking an erased contact's phones and e-mails out of the records that stay."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from balcao.core.models import Message, OutboxEntry, TransitionLog, Turn
from balcao.core.services import erasure
from gatte.models import (
    Arrival,
    Comment,
    Contact,
    Conversation,
    Customer,
    Demo,
    Escalation,
    Example,
    Lead,
    Miss,
    Ticket,
)
from gatte.rules.mentions import ERASED, Marks
from gatte.rules.phones import AddressKind
from gatte.services import contacts


def emails_of(contact: Contact) -> set[str]:
    given = [
        contact.email,
        *contact.tickets.values_list("email", flat=True),
        *contact.leads.values_list("email", flat=True),
        *contact.demos.values_list("invited_email", flat=True),
    ]
    return {address.lower() for address in given if address}


def marks_of(contact: Contact) -> Marks:
    """An address that a colleague or a customer also has is not this person's alone."""
    others = Contact.objects.exclude(pk=contact.pk)
    own = [
        address
        for address in sorted(emails_of(contact))
        if not others.filter(email__iexact=address).exists()
        and not Customer.objects.filter(email__iexact=address).exists()
    ]
    phones = contact.identities.filter(kind=AddressKind.PHONE).values_list("key", flat=True)
    return Marks(list(phones), own)


def remove(marks: Marks) -> None:
    """Names stay in other people's text: they are ordinary words, and people share them."""
    for address in marks.emails:
        _anonymise(address)
    # An arrival that still has attempts left may carry other people's messages too.
    strays: list[tuple[QuerySet[Any], str]] = [
        (OutboxEntry.objects.filter(thread=None), "payload"),
        (Arrival.objects.filter(due_at=None), "body"),
    ]
    for rows, name in strays:
        for row in _hinted(rows, [name], marks):
            if marks.redact(getattr(row, name)) != getattr(row, name):
                row.delete()
    for rows, fields in _texts():
        for row in _hinted(rows, fields, marks):
            clean = {name: marks.redact(getattr(row, name)) for name in fields}
            if changed := {name: new for name, new in clean.items() if new != getattr(row, name)}:
                rows.filter(pk=row.pk).update(**changed)
                for entries in erasure.admin_entries({rows.model: [row]}):
                    entries.update(object_repr=ERASED)


def _anonymise(address: str) -> None:
    """Records that staff typed in for this person without linking the contact."""
    for model in (Ticket, Lead):
        loose = model._default_manager.filter(contact=None, email__iexact=address)
        for entries in erasure.admin_entries({model: list(loose)}):
            entries.delete()
        loose.update(name=ERASED, email="")
    Demo.objects.filter(contact=None, invited_email__iexact=address).update(invited_email="")


def _texts() -> list[tuple[QuerySet[Any], list[str]]]:
    ours = Q(thread__assistant=contacts.ASSISTANT)
    return [
        (Message.objects.filter(ours), ["text"]),
        (Turn.objects.filter(ours), ["result", "trace"]),
        (OutboxEntry.objects.filter(ours), ["payload"]),
        (TransitionLog.objects.filter(record_type__startswith="gatte."), ["reason"]),
        (Conversation.objects.all(), ["memory"]),
        (Escalation.objects.all(), ["reason", "collected"]),
        (Ticket.objects.all(), ["description"]),
        (Miss.objects.all(), ["text"]),
        (Example.objects.all(), ["text"]),
        (Comment.objects.all(), ["text"]),
        (Lead.objects.all(), ["interest", "outcome_reason"]),
    ]


def _hinted(rows: QuerySet[Any], fields: Collection[str], marks: Marks) -> list[Any]:
    tests = [(f"{name}__icontains", hint) for name in fields for hint in marks.hints]
    return list(rows.filter(Q(*tests, _connector=Q.OR))) if tests else []
