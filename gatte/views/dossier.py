"""What an agent needs to know about a contact, beside the transcript."""

from typing import Any

from django.utils import timezone

from gatte.models import Demo, Escalation
from gatte.rules import phones
from gatte.views import labels

TICKETS = 5


def context(escalation: Escalation) -> dict[str, Any]:
    contact = escalation.contact
    return {
        "contact": contact,
        "addresses": [
            phones.display(phones.Address(phones.AddressKind(identity.kind), identity.key))
            for identity in contact.identities.order_by("pk")
        ],
        "customers": contact.customers.order_by("name"),
        "tickets": contact.tickets.order_by("-pk")[:TICKETS],
        "demos": contact.demos.filter(
            state=Demo.State.SCHEDULED, ends_at__gt=timezone.now()
        ).order_by("starts_at"),
        "collected": labels.answers(escalation.collected),
    }
