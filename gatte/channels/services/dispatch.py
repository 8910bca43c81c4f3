"""Queueing messages for a channel, and finding another way for a notice that it refuses."""

from collections.abc import Mapping

from balcao.core.delivery.services import mail, outbox
from balcao.core.models import Author, Message, OutboxEntry
from gatte.channels.models import Channel, Route
from gatte.channels.rules import templates
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import CAMPAIGN
from gatte.channels.services import routes
from gatte.company import services as company
from gatte.company.rules import emails
from gatte.contacts.services import contacts
from gatte.conversations.rules import notices
from gatte.conversations.rules.notices import Purpose

# An outbox entry's event.
MESSAGE = "whatsapp.message"
TEMPLATE = "whatsapp.template"
LETTER = "whatsapp.fallback"
# The destination of a message that no channel could be given.
NOWHERE = Channel.PREFIX

_LETTERS = {
    Purpose.TICKET: emails.TICKET_NOTICE,
    Purpose.DEMO: emails.DEMO_REMINDER,
    Purpose.BOOKING: emails.BOOKING_REMINDER,
}
_WEB_LETTERS = _LETTERS | {Purpose.TICKET: emails.TICKET_NOTICE_ON_THE_WEB}


def message_written(message: Message) -> None:
    """Hears every assistant's messages, so it leaves most without a query."""
    if message.author not in (Author.BOT, Author.AGENT):
        return
    is_echo = message.origin.startswith(Channel.PREFIX)
    # Only a channel's turns have a due time, and an answer goes the way its question came.
    if is_echo or (message.turn and message.turn.due_at is None):
        return
    if CAMPAIGN in (message.payload or {}):
        return  # Its writer calls `queue_once`.
    if filled := templates.read(message.payload):
        chosen = routes.choose(contacts.of_thread(message.thread_id), filled.channel)
        _queue(message, chosen.channel, chosen.address, TEMPLATE)
        return
    route = routes.outward(message.thread_id, is_answer=message.turn is not None)
    if isinstance(route, Cause):
        entry = outbox.queue(NOWHERE, MESSAGE, {}, thread_id=message.thread_id, message=message)
        outbox.fail(entry, route)
        _send_letter(message)
    elif route:
        _dispatch(message, _kept(route))


def queue_once(message: Message, channel: Channel, to: str, recipient_id: int) -> None:
    """For a campaign's message, which leaves the contact's choice of channel alone."""
    event = TEMPLATE if templates.read(message.payload) else MESSAGE
    payload = {"to": to, CAMPAIGN: recipient_id}
    outbox.queue(channel.label, event, payload, thread_id=message.thread_id, message=message)


def redirect(entry: OutboxEntry, route: Route) -> None:
    """Have a failed entry's next attempt go by this route. The caller holds the contact's lock."""
    failed = OutboxEntry.objects.filter(pk=entry.pk, status=OutboxEntry.Status.FAILED)
    label, payload = route.channel.label, {**entry.payload, "to": route.address}
    if entry.destination != label and failed.update(destination=label, payload=payload):
        entry.receipts.all().delete()
        entry.destination = _kept(route).channel.label


def fall_back(channel: Channel, entry: OutboxEntry, *, window_closed: bool) -> None:
    """Follow a failed notice with its template, or else an e-mail. Each is tried once."""
    message = Message.objects.filter(deliveries=entry).first()
    notice = notices.read(message.payload) if message else None
    if message is None or notice is None:
        return
    entry = OutboxEntry.objects.select_for_update().get(pk=entry.pk)
    if entry.payload.get("followed"):
        return
    entry.payload["followed"] = True
    entry.save(update_fields=["payload"])
    if window_closed and entry.event == MESSAGE and channel.provider.template_name(notice.purpose):
        _queue(message, channel, entry.payload["to"], TEMPLATE)
    else:
        _send_letter(message, _LETTERS if channel.is_remote else _WEB_LETTERS)


def _send_letter(message: Message, letters: Mapping[Purpose, emails.Letter] = _LETTERS) -> None:
    notice = notices.read(message.payload)
    if notice and notice.email and (letter := letters.get(notice.purpose)):
        filled = letter.fill(company=company.current().name, text=message.text.replace("*", ""))
        mail.queue([notice.email], *filled, thread_id=message.thread_id, event=LETTER)


def _kept(route: Route) -> Route:
    """So that a channel which is added later does not take over the chat."""
    return route if route.pk else routes.choose(route.contact, route.channel_id)


def _dispatch(message: Message, route: Route) -> None:
    channel, window, notice = route.channel, routes.window_of(route), notices.read(message.payload)
    # Whoever has just written is answered, whatever time the provider put on their message.
    is_shut_out = window is not None and not window.is_open and message.turn is None
    needs_template = notice and (is_shut_out or notice.purpose is Purpose.REOPEN)
    if notice and needs_template and channel.provider.template_name(notice.purpose):
        _queue(message, channel, route.address, TEMPLATE)
        return
    entry = _queue(message, channel, route.address, MESSAGE)
    if window and is_shut_out:
        outbox.fail(entry, window.cause)
        fall_back(channel, entry, window_closed=True)


def _queue(message: Message, channel: Channel, to: str, event: str) -> OutboxEntry:
    return outbox.queue(
        channel.label, event, {"to": to}, thread_id=message.thread_id, message=message
    )
