"""What an agent can do when a channel refused a message, or would refuse one."""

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
from gatte.desk.models import Escalation
from gatte.desk.services import escalations


def needs_window(delivery: receipts.Delivery) -> bool:
    return delivery.entry.event != dispatch.TEMPLATE


@transaction.atomic
def retry(contact: Contact, delivery: receipts.Delivery) -> None:
    contacts.hold(contact)
    if needs_window(delivery):
        routes.require_open_window(contact)
    outbox.retry(delivery.entry)


@transaction.atomic
def reopen(contact: Contact, agent: User, external_id: str) -> Message:
    """Send the template. Like any reply, it claims a contact whom nobody has."""
    contacts.hold(contact)
    return send_template(escalations.reach(contact), agent, external_id=external_id)


def send_template(escalation: Escalation, agent: User, *, external_id: str = "") -> Message:
    """Send the channel's template, as a reply. The window opens when the customer answers it."""
    window = routes.window(escalation.contact)
    if window is None or not window.reopen_template:
        raise Conflict(_("This contact's channel has no template for reopening a chat."))
    # The template's own words are kept by Meta.
    text = _("Template sent: %(name)s") % {"name": window.reopen_template}
    payload = Notice(purpose=Purpose.REOPEN).as_payload()
    return escalations.reply(
        escalation, agent, Draft(text, external_id=external_id, payload=payload)
    )
