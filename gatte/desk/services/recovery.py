"""What an agent can do when a channel refused a message, or would refuse one."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.delivery.services import outbox
from balcao.core.errors import Conflict
from balcao.core.models import Message
from balcao.core.turns.services.messages import Draft
from gatte.channels.services import dispatch, receipts, routes
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations.rules.notices import Notice, Purpose
from gatte.desk.services import actions, outreach


def needs_window(delivery: receipts.Delivery) -> bool:
    return delivery.entry.event != dispatch.TEMPLATE


@transaction.atomic
def retry(contact: Contact, delivery: receipts.Delivery) -> None:
    contacts.hold(contact)
    if needs_window(delivery) and (route := routes.require_way(contact)):
        dispatch.redirect(delivery.entry, route)
    outbox.retry(delivery.entry)


def reopen(contact: Contact, agent: User, external_id: str = "") -> Message:
    """Send the channel's template for reopening a chat. No transaction may be open."""
    window = routes.window(contact)
    if window is None or not (name := window.reopen_template):
        raise Conflict(_("This contact's channel has no template for reopening a chat."))
    channel, draft = window.channel, Draft("", external_id=external_id)
    try:
        draft = outreach.as_template(channel, name, channel.provider.language, {}, draft)
    except Conflict:
        # With no list of templates its words are unknown, but its name is enough to send it.
        draft = replace(draft, text=_("Template sent: %(name)s") % {"name": name})
        draft = draft.carrying(Notice(purpose=Purpose.REOPEN).as_payload())
    return actions.write(contact, agent, draft)
