"""An agent's way back into a chat whose window has closed."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.models import Message
from balcao.core.turns.services.messages import Draft
from gatte.models import Escalation
from gatte.rules.notices import Notice, Purpose
from gatte.services import escalations
from gatte.services.channels import routes


def reopen(escalation: Escalation, agent: User, *, external_id: str = "") -> Message:
    """Send the channel's template, as a reply. The window opens when the customer answers it."""
    window = routes.window(escalation.contact)
    if window is None or not window.can_reopen:
        raise Conflict(_("This contact's channel has no template for reopening a chat."))
    # The template's own words are kept by Meta.
    text = _("Template sent: %(name)s") % {"name": window.channel.reopen_template}
    payload = Notice(purpose=Purpose.REOPEN).as_payload()
    return escalations.reply(
        escalation, agent, Draft(text, external_id=external_id, payload=payload)
    )
