"""Applying one update from a provider. Any of them may come twice."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.models import Author, Message
from balcao.core.turns.services import intake, messages
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import WINDOW, Channel
from gatte.channels.rules import options, values
from gatte.channels.rules.values import (
    Connection,
    Content,
    Deleted,
    Echo,
    Edited,
    Event,
    IdentityChanged,
    Kind,
    Preference,
    Received,
    Status,
)
from gatte.channels.services import downloads, echoes, health, identities, receipts, routes, setup
from gatte.contacts.models import Contact, OptOut
from gatte.contacts.services import contacts, opt_outs
from gatte.conversations import services as conversations
from gatte.conversations.rules import ads

# It outlasts a weekend with the server down. An older message is stored, and left to a person.
ANSWER_WITHIN = timedelta(days=3)
# How many of the bot's latest messages are searched for the option that a tap names.
ASKED_AMONG = 50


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
        case Connection():
            health.note_connection(channel, event)
        case Preference():
            _note_preference(event)


def _receive(channel: Channel, event: Received) -> None:
    setup.learn(channel, event.settings)
    contact, thread = identities.lock(event.party)
    draft = _draft(channel, event)
    if messages.is_stored(thread.pk, draft):
        return
    now = timezone.now()
    routes.remember(contact, channel, event.party.reply_to, min(event.at or now, now))
    quoted = receipts.quoted(channel, thread.pk, event.quoted_id)
    if quoted := quoted or _asked_in(contact, event.content):
        draft = draft.carrying({Message.QUOTED: quoted})
    if event.ad:
        draft = draft.carrying({ads.KEY: event.ad.model_dump()})
    age = _age(event)
    # Past the window, Meta may refuse whatever the bot answers.
    if age > (WINDOW if channel.provider.has_window else ANSWER_WITHIN):
        draft = draft.carrying({values.LATE: True})
    if age > ANSWER_WITHIN:
        message = _log(contact, Author.CONTACT, draft)
    else:
        message = intake.hold(thread, draft)
    if event.content.media:
        downloads.queue(channel, message, event.content.media)


def _asked_in(contact: Contact, content: Content) -> int | None:
    """For a tap that names no message that we know, the latest one that offers its option."""
    if content.kind is not Kind.CHOICE:
        return None
    said = Message.objects.filter(thread_id=contact.thread_id, author=Author.BOT).order_by("-pk")
    latest = said.values_list("pk", "text")[:ASKED_AMONG]
    return next((pk for pk, text in latest if options.offers(text, content)), None)


def _echo(channel: Channel, event: Echo) -> None:
    if echoes.recognise(channel, identities.find(event.party), event):
        return
    contact, thread = identities.lock(event.party)
    draft, author = _draft(channel, event), Author.AGENT
    if messages.is_stored(thread.pk, draft):
        return
    routes.remember(contact, channel, event.party.reply_to, None)
    if echoes.is_automatic(channel, contact, event):
        draft, author = draft.carrying({values.AUTOMATIC: True}), Author.BOT
    if _age(event) > ANSWER_WITHIN:
        draft = draft.carrying({values.LATE: True})
    message = _log(contact, author, draft)
    if event.content.media:
        downloads.queue(channel, message, event.content.media)


def _note_preference(event: Preference) -> None:
    if not event.wants_offers:
        opt_outs.record(identities.lock(event.party)[0], OptOut.Source.WHATSAPP)
    elif contact := identities.find(event.party):
        opt_outs.lift(contact, only=OptOut.Source.WHATSAPP)


def _age(event: Received | Echo) -> timedelta:
    return timezone.now() - event.at if event.at else timedelta()


def _log(contact: Contact, author: Author, draft: Draft) -> Message:
    conversation = conversations.current(contact) or conversations.start(contact)
    return messages.write(contact.thread_id, conversation.pk, author, draft)


def _note_change(channel: Channel, event: Edited | Deleted) -> None:
    """The transcript keeps what the bot answered, and staff learn what became of it."""
    contact = identities.find(event.party)
    if contact is None:
        return
    contacts.hold(contact)
    if isinstance(event, Deleted):
        text = _("A message was deleted on WhatsApp.")
    elif event.text is None:
        text = _("A message was edited on WhatsApp. Its new text can only be read on the phone.")
    else:
        text = _("A message was edited on WhatsApp, and now reads:") + f"\n\n{event.text}"
    key = f"{type(event).__name__}:{event.id}"[:255]
    draft = Draft(text[: settings.MAX_MESSAGE_CHARACTERS], external_id=key, channel=channel.label)
    if original := receipts.quoted(channel, contact.thread_id, event.original_id):
        draft = draft.carrying({Message.QUOTED: original})
    conversation = conversations.latest(contact)
    if conversation and not messages.is_stored(contact.thread_id, draft):
        messages.write(contact.thread_id, conversation.pk, Author.NOTE, draft)


def _draft(channel: Channel, event: Received | Echo) -> Draft:
    content, now = event.content, timezone.now()
    payload: dict[str, object] | None = None
    if content.kind is Kind.CHOICE:
        payload = {values.CHOICE: content.label}
    elif not (content.text.strip() or content.media):
        payload = {downloads.UNREADABLE: True, values.UNSUPPORTED: True}
    return Draft(
        content.text[: settings.MAX_MESSAGE_CHARACTERS],
        external_id=event.id,
        payload=payload,
        channel=channel.label,
        sent_at=event.at or now.replace(microsecond=0),
    )
