"""What leaves the company's number and comes back as an echo: ours, the phone's, or a person's."""

import json
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from balcao.core.models import Author, Message, OutboxEntry
from gatte.channels.models import Channel, Receipt
from gatte.channels.rules import automatic
from gatte.channels.rules.values import CAMPAIGN, Echo
from gatte.channels.services import outgoing, receipts
from gatte.contacts.models import Contact

# How long after a send that gave no id its echo is still recognised, by what it says.
ECHO_WITHIN = timedelta(hours=12)
# How many of the installation's latest messages are searched for the same text.
LOOK_BACK = 5000


def recognise(channel: Channel, contact: Contact | None, echo: Echo) -> bool:
    """Whether it is of our own send. A campaign's message that was in doubt is then settled."""
    if Receipt.objects.filter(channel=channel, provider_id=echo.id, entry__isnull=False).exists():
        return True
    if contact is None:
        return False
    # The echo can overtake the answer that gives its id, and after a time-out there is none.
    doubtful = OutboxEntry.objects.filter(
        Q(attempts__gt=1) | (Q(attempts=1) & ~Q(status=OutboxEntry.Status.SENT)),
        thread_id=contact.thread_id,
        destination=channel.label,
        created_at__gte=timezone.now() - ECHO_WITHIN,
    )
    ours = (each for each in doubtful.select_related("message") if _is_of(echo, each, channel))
    if (entry := next(ours, None)) and CAMPAIGN in entry.payload:
        receipts.confirm(channel, entry, echo.id)
    return entry is not None


def _is_of(echo: Echo, entry: OutboxEntry, channel: Channel) -> bool:
    if (message := entry.message) is None:
        return False
    if echo.content.media:
        of_campaign = (message.payload or {}).get(CAMPAIGN, {})
        return bool(of_campaign.get("file")) or message.attachments.exists()
    parts = channel.remote.text(echo.party.reply_to, outgoing.composed(channel, message)[0])
    return any(echo.content.text in json.loads(each.body or b"{}").values() for each in parts)


def is_automatic(channel: Channel, contact: Contact, echo: Echo) -> bool:
    said = Message.objects.filter(origin=channel.label)
    heard = said.filter(thread_id=contact.thread_id, author=Author.CONTACT).order_by("pk").last()
    text, at = echo.content.text, echo.at or timezone.now()
    if not (heard and heard.sent_at and abs(at - heard.sent_at) <= automatic.PROMPTLY):
        return automatic.is_automatic(text, is_prompt=False, is_stock=False)
    same = said.filter(pk__gt=heard.pk - LOOK_BACK, text=text).exclude(author=Author.CONTACT)
    is_stock = same.exclude(thread_id=contact.thread_id).exists()
    return automatic.is_automatic(text, is_prompt=True, is_stock=is_stock)
