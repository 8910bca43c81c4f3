"""What an agent writes: whether it can go, whom it quotes, and how it reads on WhatsApp."""

from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.models import Author, Message
from balcao.core.text.normalising import shorten
from balcao.core.turns.services.messages import Draft
from gatte.channels.models import Channel, Receipt, Route
from gatte.channels.rules import templates
from gatte.channels.rules.markup import to_whatsapp
from gatte.channels.rules.values import CAMPAIGN, Quote
from gatte.channels.services import files, routes
from gatte.company import services as company
from gatte.contacts.models import Contact
from gatte.conversations.rules import notices

EXCERPT_LENGTH = 120


def is_template(payload: object) -> bool:
    return bool(templates.read(payload) or notices.read(payload))


def check(contact: Contact, draft: Draft) -> None:
    """Raises a Refusal for a reply that could only fail."""
    if not is_template(draft.payload):
        routes.require_way(contact)
        check_files(contact, draft)


def check_files(contact: Contact, draft: Draft) -> None:
    if draft.files and isinstance(route := routes.outward(contact.thread_id), Route):
        for file in draft.files:
            files.sent_type(route.channel, file)


def signed(draft: Draft) -> Draft:
    """With its agent's name, if the company signs replies. A template's words are fixed."""
    if not (draft.user and draft.text.strip()) or is_template(draft.payload):
        return draft
    if not company.current().signs_replies:
        return draft
    name = draft.user.get_full_name() or draft.user.get_username()
    return draft.carrying({Message.SIGNATURE: name})


def quoting(contact: Contact, draft: Draft, message_id: int | None) -> Draft:
    if message_id is None:
        return draft
    said = Message.objects.filter(thread_id=contact.thread_id).exclude(author=Author.NOTE)
    if not said.filter(pk=message_id).exists():
        raise Invalid(_("Quote a message of this chat, other than a note."), field="quoted")
    return draft.carrying({Message.QUOTED: message_id})


def text_of(message: Message) -> str:
    """The bot's Markdown is converted. What staff typed, as in a notice or a campaign, is not."""
    is_typed = notices.read(message.payload) or CAMPAIGN in (message.payload or {})
    if message.author == Author.BOT and not is_typed:
        return to_whatsapp(message.text)
    name = (message.payload or {}).get(Message.SIGNATURE)
    return f"*{name}:*\n{message.text}" if name else message.text


def composed(channel: Channel, message: Message) -> tuple[str, Quote | None]:
    """Its text and its quote. One that the channel has no id for is written into the text."""
    text, said = text_of(message), Message.objects
    quoted = said.filter(pk=message.quoted_id).first() if message.quoted_id else None
    if quoted is None:
        return text, None
    if provider_id := _provider_id(channel, quoted):
        return text, Quote(provider_id, quoted.text, is_ours=quoted.author != Author.CONTACT)
    words = excerpt(quoted)
    return f"> {words}\n\n{text}" if words else text, None


def excerpt(quoted: Message) -> str:
    words = quoted.said or ", ".join(each.name for each in quoted.attachments.all())
    return shorten(words, EXCERPT_LENGTH)


def _provider_id(channel: Channel, message: Message) -> str | None:
    if message.origin == channel.label:
        return message.external_id
    parts = Receipt.objects.filter(channel=channel, entry__message=message, entry__status="sent")
    return parts.order_by("-entry", "pk").values_list("provider_id", flat=True).first()
