"""What the search covers, and who may see each part."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from balcao.core.db.fulltext.values import Index
from balcao.core.db.searches import containing
from balcao.core.models import Author, Message
from gatte.contacts.models import Contact, Customer, FormerContact
from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.rules.custom_values import texts
from gatte.contacts.services import contacts, search
from gatte.conversations.services import READ_NOTES
from gatte.sales.models import Lead
from gatte.tickets.models import Comment, Ticket
from gatte.tickets.rules import protocols


class Kind(StrEnum):
    MESSAGE = "message"
    COMMENT = "comment"
    TICKET = "ticket"
    CONTACT = "contact"
    CUSTOMER = "customer"
    LEAD = "lead"


@dataclass(frozen=True)
class Source:
    index: Index
    permission: str
    # What a snippet is cut from.
    texts: Callable[[Any], list[str]]
    # The paths to its contact and its ticket.
    contact: str = ""
    ticket: str = ""
    # The rows whose phone, protocol, e-mail or CNPJ holds a text.
    identified: Callable[[str], Q] = lambda text: Q()
    # What `texts` reads besides the row.
    related: tuple[str, ...] = ()

    def visible_to(self, user: User) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.index.model._default_manager.order_by()
        if self.index.model is not Message:
            return rows
        # The table also has the other assistants' messages.
        said = rows.filter(thread__assistant=contacts.ASSISTANT).exclude(author=Author.BOT)
        return said if user.has_perm(READ_NOTES) else said.exclude(author=Author.NOTE)


def _contact_texts(contact: Contact) -> list[str]:
    names = [contact.name, contact.display_name]
    details = [*contacts.addresses(contact), contact.email, contact.company]
    formerly = [part for each in contact.former_contacts.all() for part in each.known_by]
    return [*names, *details, *texts(contact.custom_fields), *formerly]


def _by_protocol(text: str) -> Q:
    protocol = protocols.find_bare(text)
    return containing(text, "protocol", "email") | (Q(protocol=protocol) if protocol else Q())


_PERSON = ("name", "display_name", "address", "email", "company", "custom_fields")
FORMER_CONTACTS = Index(FormerContact, _PERSON)
SOURCES = {
    Kind.MESSAGE: Source(
        # The bot's menu is in every conversation, and would match them all.
        Index(Message, ("text", "transcript"), unless=("author", Author.BOT.value)),
        "gatte.view_conversation",
        lambda message: [message.said],
        contact="thread__contact",
    ),
    Kind.COMMENT: Source(
        Index(Comment, ("text",)),
        "gatte.view_ticket",
        lambda comment: [comment.text],
        contact="ticket__contact",
        ticket="ticket",
    ),
    Kind.TICKET: Source(
        Index(Ticket, ("protocol", "description", "name", "email", "custom_fields")),
        "gatte.view_ticket",
        lambda ticket: [
            ticket.description,
            ticket.name,
            ticket.email,
            *texts(ticket.custom_fields),
        ],
        contact="contact",
        ticket="pk",
        identified=_by_protocol,
    ),
    Kind.CONTACT: Source(
        Index(Contact, _PERSON),
        "gatte.view_contact",
        _contact_texts,
        contact="pk",
        identified=lambda text: (
            search.by_address(text, "pk") | containing(text, "address", "email")
        ),
        related=("identities", "former_contacts"),
    ),
    Kind.CUSTOMER: Source(
        Index(Customer, ("name", "document", "email")),
        "gatte.view_customer",
        lambda customer: [customer.name, taxpayer_ids.display(customer.document), customer.email],
        identified=lambda text: search.by_document(text) | containing(text, "email"),
    ),
    Kind.LEAD: Source(
        Index(Lead, ("name", "company", "interest", "email", "outcome_reason", "custom_fields")),
        "gatte.view_lead",
        lambda lead: [
            *(lead.name, lead.company, lead.interest, lead.email, lead.outcome_reason),
            *texts(lead.custom_fields),
        ],
        contact="contact",
        identified=lambda text: containing(text, "email"),
    ),
}
INDEXES = (FORMER_CONTACTS, *(source.index for source in SOURCES.values()))
