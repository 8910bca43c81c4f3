"""A reply that names its channel or is a template, and the first message to someone."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import Channel, Route
from gatte.channels.rules.causes import Cause
from gatte.channels.services import connections, routes, templates
from gatte.contacts.models import Contact
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts
from gatte.desk.services import claims, escalations


def new_contact(typed: str, name: str) -> Contact:
    address = phones.read(typed)
    if address.kind != phones.AddressKind.PHONE:
        told = _("Type the number with its area code, such as (41) 98799-1234.")
        raise Invalid(told, field="contact")
    # A gateway's replies go to this address, so it is spelt as WhatsApp spells it.
    is_brazilian = address.key.startswith(f"+{phones.BRAZIL}")
    number = address.key.removeprefix("+") if is_brazilian else address.key
    return contacts.find_or_create(number, display_name=name)


@transaction.atomic
def choose(contact: Contact, agent: User, channel_id: int) -> None:
    contacts.hold(contact)
    if escalation := escalations.open_for(contact):
        claims.require_holder(escalation, agent)
    routes.choose(contact, channel_id)


def channel_of(contact: Contact | None) -> Channel:
    """The one whose templates a contact can be sent. None stands for someone new."""
    if contact and isinstance(route := routes.outward(contact.thread_id), Route):
        return route.channel
    active = connections.writing_first()
    if len(active) > 1:
        raise routes.choice_needed()
    if not active:
        raise Conflict(_(Cause.NO_CHANNEL.value))
    return active[0]


def as_template(
    channel: Channel, name: str, language: str, values: Mapping[str, str], draft: Draft
) -> Draft:
    """It may call the provider, so no transaction may be open."""
    return templates.fill(channel, templates.find(channel, name, language), values, draft)
