"""The inbox's search. It reaches ended records too, and lists the newest first."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from balcao.core.models import Author, Message
from gatte.models import Contact, Escalation, Ticket
from gatte.rules import protocols
from gatte.services import search


def contacts(term: str) -> QuerySet[Contact]:
    named = _containing(term, "name", "display_name", "email", "company", "address")
    return Contact.objects.filter(named | search.by_address(term, "pk")).order_by("-pk")


def escalations(term: str) -> QuerySet[Escalation]:
    # The bot's menu is in every conversation, and would match them all.
    said = Message.objects.filter(thread=OuterRef("contact__thread"), text__icontains=term)
    matches = Q(contact__in=contacts(term)) | Exists(said.exclude(author=Author.BOT))
    return Escalation.objects.filter(matches).order_by("-pk")


def tickets(term: str) -> QuerySet[Ticket]:
    matches = _containing(term, "protocol", "description", "name", "email", "customer__name")
    matches |= Q(contact__in=contacts(term)) | Q(protocol=protocols.find_bare(term) or term)
    return Ticket.objects.filter(matches).order_by("-pk")


def _containing(term: str, *fields: str) -> Q:
    return Q(*((f"{field}__icontains", term) for field in fields), _connector=Q.OR)
