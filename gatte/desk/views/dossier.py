"""What an agent needs to know about a contact, beside the transcript."""

from collections.abc import Mapping
from typing import Any

from balcao.core.turns.views.traces import Fact
from gatte.contacts.models import Contact, CustomField
from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.services import contacts, custom_fields, opt_outs
from gatte.conversations import services as conversations
from gatte.conversations.labels import FIELDS
from gatte.conversations.rules.memory import Memory, Slot
from gatte.desk.services import escalations
from gatte.sales.services import demos, leads
from gatte.tickets.models import Ticket

TICKETS = 5


def context(contact: Contact | None) -> dict[str, Any]:
    if contact is None:
        return {}
    return {
        "contact": contact,
        "speaker": str(contact),
        "addresses": contacts.addresses(contact),
        "opt_out": opt_outs.of(contact),
        "customers": [
            (customer, taxpayer_ids.display(customer.document))
            for customer in contact.customers.order_by("name")
        ],
        "tickets": contact.tickets.order_by("-pk")[:TICKETS],
        "demos": demos.ahead().filter(contact=contact),
        "priorities": Ticket.Priority.choices,
    }


def own_fields(contact: Contact | None, ticket: Ticket | None) -> dict[str, Any]:
    """`own_fields` has the values that are filled in, for each kind of record that has fields."""
    fields = list(CustomField.objects.all())
    records: dict[str, Any] = {"contact": contact, "ticket": ticket}
    if contact and any(each.record == CustomField.Record.LEAD for each in fields):
        records["lead"] = leads.open_for(contact).first()
    facts: dict[str, list[Fact]] = {}
    for field in fields:
        if record := records.get(field.record):
            value = custom_fields.shown(field, record)
            facts.setdefault(field.record, []).extend([Fact(field.name, value)] if value else [])
    return {"own_fields": facts, "lead": records.get("lead")}


def collected(contact: Contact) -> dict[str, str]:
    """The answers to the bot's forms: those kept on escalating, and those of a form under way."""
    escalation, conversation = escalations.open_for(contact), conversations.current(contact)
    memory = Memory.model_validate(conversation.memory if conversation else {})
    under_way = memory.draft.told | {str(slot): said for slot, said in memory.draft.answers.items()}
    return {**(escalation.collected if escalation else {}), **under_way}


def answers(collected: Mapping[str, str]) -> list[Fact]:
    """What the bot collected, in the order that it asks."""
    priorities = dict(Ticket.Priority.choices)
    known = [
        Fact(str(label), str(priorities.get(value, value)) if field is Slot.PRIORITY else value)
        for field, label in FIELDS.items()
        if (value := collected.get(field))
    ]
    return [*known, *(Fact(k, said) for k, said in collected.items() if k not in tuple(Slot))]
