"""Applying one update from a provider. Any of them may come twice."""

import json
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.models import Author, Message, OutboxEntry
from balcao.core.turns.services import intake, messages
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import Channel, Receipt
from gatte.channels.rules import values
from gatte.channels.rules.values import (
    Deleted,
    Echo,
    Edited,
    Event,
    IdentityChanged,
    Kind,
    Received,
    Status,
)
from gatte.channels.services import downloads, identities, receipts, routes
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations

# How long after a send that gave no id its echo is still recognised, by what it says.
ECHO_WITHIN = timedelta(hours=12)


def apply(channel: Channel, event: Event) -> None:
    """Call inside a transaction."""
    match event:
        case Received():
            _receive(channel, event)
        case Status():
            receipts.apply(channel, event)
        case Echo():
            _echo(channel, event)
        case Edited() | Deleted():
            _note_change(channel, event)
        case IdentityChanged():
            identities.change(channel, event)


def _receive(channel: Channel, event: Received) -> None:
    contact, thread = identities.lock(event.party)
    draft = _draft(channel, event)
    if messages.is_stored(thread.pk, draft):
        return
    now = timezone.now()
    routes.remember(contact, channel, event.party.reply_to, min(event.at or now, now))
    if quoted := receipts.quoted(channel, thread.pk, event.quoted_id):
        draft = replace(draft, payload={**(draft.payload or {}), Message.QUOTED: quoted})
    message = intake.hold(thread, draft)
    if event.content.media:
        downloads.queue(channel, message, event.content.media)


def _echo(channel: Channel, event: Echo) -> None:
    known = identities.find(event.party)
    if _is_ours(channel, known, event):
        return
    contact, thread = identities.lock(event.party)
    draft = _draft(channel, event)
    if messages.is_stored(thread.pk, draft):
        return
    routes.remember(contact, channel, event.party.reply_to, None)
    conversation = conversations.current(contact) or conversations.start(contact)
    message = messages.write(thread.pk, conversation.pk, Author.AGENT, draft)
    if event.content.media:
        downloads.queue(channel, message, event.content.media)


def _is_ours(channel: Channel, contact: Contact | None, echo: Echo) -> bool:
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
    wire = channel.provider
    return any(
        echo.content.text in json.loads(request.body or b"{}").values()
        for message in sent
        for request in wire.text(echo.party.reply_to, message.text)
    )


def _note_change(channel: Channel, event: Edited | Deleted) -> None:
    """The transcript keeps what the bot answered, and staff learn what became of it."""
    contact = identities.find(event.party)
    if contact is None:
        return
    contacts.hold(contact)
    if isinstance(event, Edited):
        text = _("A message was edited on WhatsApp, and now reads:") + f"\n\n{event.text}"
    else:
        text = _("A message was deleted on WhatsApp.")
    key = f"{type(event).__name__}:{event.id}"[:255]
    draft = Draft(text[: settings.MAX_MESSAGE_CHARACTERS], external_id=key, channel=channel.label)
    conversation = conversations.latest(contact)
    if conversation and not messages.is_stored(contact.thread_id, draft):
        messages.write(contact.thread_id, conversation.pk, Author.NOTE, draft)


def _draft(channel: Channel, event: Received | Echo) -> Draft:
    content, now = event.content, timezone.now()
    payload: dict[str, object] | None = None
    if content.kind is Kind.CHOICE:
        payload = {values.CHOICE: content.label}
    elif not (content.text.strip() or content.media):
        payload = {downloads.UNREADABLE: True}
    return Draft(
        content.text[: settings.MAX_MESSAGE_CHARACTERS],
        external_id=event.id,
        payload=payload,
        channel=channel.label,
        sent_at=event.at or now.replace(microsecond=0),
    )
