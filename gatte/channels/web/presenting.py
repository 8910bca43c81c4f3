"""A line as the visitor's page gets it."""

import re
from typing import Any

from django.utils.html import format_html

from balcao.core.models import Attachment, Author, Message
from balcao.core.turns.services import files
from balcao.core.turns.views import markup
from gatte.channels.rules import options, values
from gatte.channels.services import outgoing
from gatte.channels.web.models import Line

# It ends before a sentence's punctuation, a closing mark, or a bracket that it did not open.
_PART = r"(?:[^\s<>\"()*\0]|\([^\s<>\"()\0]*\))"
_LINK = re.compile(rf"\b(?:https?://|www\.){_PART}+(?<![.,;:!?'_~”’…\]])", re.IGNORECASE)
_AUTHORS = {Author.CONTACT.value: "visitor", Author.BOT.value: "bot", Author.AGENT.value: "agent"}


def html(text: str) -> str:
    """Escaped, with WhatsApp's marks and links to web addresses as its only tags."""
    # No stored text has a NUL, so one stands for each address while the marks are read.
    first, *others = markup.whatsapp(_LINK.sub("\0", text)).split("\0")
    links = map(_link, _LINK.findall(text))
    return first + "".join(link + after for link, after in zip(links, others, strict=True))


def line(line: Line) -> dict[str, Any]:
    message, payload = line.message, line.message.payload or {}
    text, offered = _text_and_options(message)
    is_theirs = message.author == Author.CONTACT
    return {
        "position": line.position,
        "id": message.external_id.partition(":")[2] if is_theirs else None,
        "author": _AUTHORS[message.author],
        "name": payload.get(Message.SIGNATURE),
        "text": text,
        "html": html(text),
        "quote": None if is_theirs else _quote(message),
        "options": [{"id": each.id, "label": each.label} for each in offered],
        "files": [_file(each) for each in sorted(message.attachments.all(), key=lambda a: a.pk)],
        "created_at": message.created_at,
    }


def _text_and_options(message: Message) -> tuple[str, tuple[options.Option, ...]]:
    if message.author != Author.BOT:
        return (message.payload or {}).get(values.CHOICE, message.text), ()
    text = outgoing.text_of(message)
    asked = options.question(text)
    return (text[: asked.end].rstrip(), asked.options) if asked else (text, ())


def _quote(message: Message) -> str | None:
    quoted = message.quoted_id and Message.objects.filter(pk=message.quoted_id).first()
    return outgoing.excerpt(quoted) if quoted else None


def _file(attachment: Attachment) -> dict[str, Any]:
    return {
        "id": attachment.public_id,
        "name": attachment.name,
        "size": attachment.size,
        "content_type": files.viewable_type(attachment) or files.BINARY,
    }


def _link(address: str) -> str:
    target = f"https://{address}" if address.lower().startswith("www.") else address
    tag = '<a href="{}" target="_blank" rel="noopener noreferrer nofollow">{}</a>'
    return format_html(tag, target, address)
