"""The inbox's search. It reaches ended records too, and lists the newest first."""

from django.db.models import Q, QuerySet

from balcao.core.db.searches import containing, united
from balcao.core.models import Author, Message
from gatte.contacts.models import Contact
from gatte.contacts.services import search
from gatte.desk.models import Escalation
from gatte.tickets.models import Ticket
from gatte.tickets.rules import protocols


def contacts(term: str) -> QuerySet[Contact]:
    named = containing(term, "name", "display_name", "email", "company", "address")
    return Contact.objects.filter(united(Contact, named | search.by_address(term, "pk"))).order_by(
        "-pk"
    )


def escalations(term: str) -> QuerySet[Escalation]:
    # The bot's menu is in every conversation, and would match them all.
    said = Message.objects.exclude(author=Author.BOT).filter(containing(term, "text", "transcript"))
    matches = Q(contact__in=contacts(term)) | Q(contact__thread__in=said.values("thread"))
    return Escalation.objects.filter(united(Escalation, matches)).order_by("-pk")


def tickets(term: str) -> QuerySet[Ticket]:
    matches = containing(term, "protocol", "description", "name", "email", "customer__name")
    matches |= Q(contact__in=contacts(term)) | Q(protocol=protocols.find_bare(term) or term)
    return Ticket.objects.filter(united(Ticket, matches)).order_by("-pk")
