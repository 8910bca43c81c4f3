"""Canned replies, as one agent would send them to one contact."""

import tomllib
from importlib.resources import files

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from gatte.company import services as company
from gatte.contacts.models import Contact
from gatte.desk import rules as canned
from gatte.desk.models import CannedReply
from gatte.tickets.models import Ticket


def filled(agent: User, contact: Contact | None, ticket: Ticket | None) -> dict[str, canned.Filled]:
    """Every reply by its shortcut."""
    values = _values(agent, contact, ticket)
    return {reply.shortcut: canned.fill(reply.text, values) for reply in CannedReply.objects.all()}


def require_filled(text: str, agent: User, contact: Contact | None, ticket: Ticket | None) -> None:
    if "{" in text and (left := canned.unfilled(text, _values(agent, contact, ticket).values())):
        told = _("Fill in %(names)s before sending. Nothing was sent.")
        raise Invalid(told % {"names": ", ".join(left)}, field="text")


def _values(agent: User, contact: Contact | None, ticket: Ticket | None) -> dict[str, str]:
    """With no ticket, the protocol is the contact's latest."""
    if contact and ticket is None:
        ticket = contact.tickets.order_by("pk").last()
    names = (contact and contact.name, ticket and ticket.name, contact and contact.display_name)
    name = next((each for each in names if each), "")
    return {
        "name": name,
        "first_name": name.partition(" ")[0],
        "protocol": ticket.protocol if ticket else "",
        "agent": agent.first_name or agent.get_username(),
        "company": company.current().name,
        "hours": company.hours().describe(),
    }


def load_starters() -> None:
    source = files("gatte") / "starter" / "canned_replies.toml"
    for shortcut, text in tomllib.loads(source.read_text("utf-8")).items():
        CannedReply.objects.get_or_create(shortcut=shortcut, defaults={"text": text})
