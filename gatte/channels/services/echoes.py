"""What leaves the company's number and comes back as an echo: ours, the phone's, or a person's."""

import json
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from balcao.core.models import Author, Message, OutboxEntry
from gatte.channels.models import Channel, Receipt
from gatte.channels.rules import automatic
from gatte.channels.rules.values import Echo
from gatte.channels.services import outgoing
from gatte.contacts.models import Contact

# How long after a send that gave no id its echo is still recognised, by what it says.
ECHO_WITHIN = timedelta(hours=12)
# How many of the installation's latest messages are searched for the same text.
LOOK_BACK = 5000


def is_ours(channel: Channel, contact: Contact | None, echo: Echo) -> bool:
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
    sent = Message.objects.filter(deliveries__in=doubtful)
    if echo.content.media:
        return sent.filter(attachments__isnull=False).exists()
    wire = channel.remote
    return any(
        echo.content.text in json.loads(request.body or b"{}").values()
        for message in sent
        for request in wire.text(echo.party.reply_to, outgoing.composed(channel, message)[0])
    )


def is_automatic(channel: Channel, contact: Contact, echo: Echo) -> bool:
    said = Message.objects.filter(origin=channel.label)
    heard = said.filter(thread_id=contact.thread_id, author=Author.CONTACT).order_by("pk").last()
    text, at = echo.content.text, echo.at or timezone.now()
    if not (heard and heard.sent_at and abs(at - heard.sent_at) <= automatic.PROMPTLY):
        return automatic.is_automatic(text, is_prompt=False, is_stock=False)
    same = said.filter(pk__gt=heard.pk - LOOK_BACK, text=text).exclude(author=Author.CONTACT)
    is_stock = same.exclude(thread_id=contact.thread_id).exists()
    return automatic.is_automatic(text, is_prompt=True, is_stock=is_stock)
