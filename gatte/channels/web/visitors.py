"""Who a visitor is, and taking in what they write. Only their token ever names their contact."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from balcao.core.db import sql
from balcao.core.errors import Invalid, Refusal
from balcao.core.models import Author, Message, Thread
from balcao.core.turns.services import intake, messages, threads, transcription
from balcao.core.turns.services.messages import Draft
from gatte import statements
from gatte.channels.models import Channel
from gatte.channels.rules import options, values
from gatte.channels.services import outgoing, routes
from gatte.channels.web import mailbox
from gatte.channels.web.models import Line, Visitor
from gatte.contacts.models import Contact
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts

# A page asks for a token just before its first message.
UNUSED_FOR = timedelta(days=1)


class Unknown(Refusal):
    """The token is nobody's, or is no longer."""

    def __init__(self) -> None:
        super().__init__("Esta conversa não está mais disponível.")


@dataclass(frozen=True)
class Said:
    # The page's own, the same on every try.
    id: str
    text: str
    files: Sequence["UploadedFile[bytes]"] = ()
    # For a tap, the position of the line whose option `text` is.
    answers: int | None = None


@transaction.atomic
def admit(channel: Channel) -> str:
    """A new visitor's token, of which only the digest is kept."""
    token = secrets.token_urlsafe(32)
    address = phones.VISITOR + secrets.token_hex(8)
    Visitor.objects.create(channel=channel, secret_digest=_digest(token), address=address)
    return token


def holding(channel: Channel, authorization: str) -> Visitor:
    """Whose token that header has. Raises Unknown."""
    token = authorization.removeprefix("Bearer ")
    visitor = sql.first(Visitor, statements.VISITOR_BY_DIGEST, _digest(token), channel.pk)
    if visitor is None:
        raise Unknown
    return visitor


@transaction.atomic
def leave(visitor: Visitor) -> None:
    """The token stops working. The firm keeps the conversation."""
    Visitor.objects.filter(pk=visitor.pk).update(secret_digest=None)


def has_said(visitor: Visitor, said: Said) -> bool:
    return visitor.lines.filter(message__external_id=_external_id(visitor, said)).exists()


@transaction.atomic
def receive(channel: Channel, visitor: Visitor, said: Said) -> Line:
    """Store a message once, however often it comes."""
    contact, thread, visitor = _lock(visitor.pk)
    draft = _draft(channel, visitor, said)
    if copy := messages.earlier_copy(thread.pk, draft, Author.CONTACT):
        return visitor.lines.get(message=copy)
    routes.remember(contact, channel, visitor.address, timezone.now())
    message = intake.hold(thread, draft)
    if draft.files:
        transcription.queue(message)
    return mailbox.add(visitor, message)


def sweep() -> None:
    unused = Visitor.objects.filter(contact=None, created_at__lte=timezone.now() - UNUSED_FOR)
    if unused.exists():
        unused.delete()


def _lock(visitor_id: int) -> tuple[Contact, Thread, Visitor]:
    """Their contact is made with their first message."""
    visitor = Visitor.objects.select_related("contact").filter(pk=visitor_id).first()
    if visitor is None:
        raise Unknown
    address = phones.Address(phones.AddressKind.API, visitor.address)
    contact = visitor.contact or contacts.create(address, address.key)
    try:
        thread = threads.lock(contact.thread_id)
    except Thread.DoesNotExist:
        return _lock(visitor_id)  # They were merged or erased while this waited.
    if (visitor := mailbox.lock(visitor_id)) is None:
        raise Unknown
    if visitor.contact_id is None:
        visitor.contact = contact
        visitor.save(update_fields=["contact"])
    thread.contact = contact
    return contact, thread, visitor


def _draft(channel: Channel, visitor: Visitor, said: Said) -> Draft:
    own_id = _external_id(visitor, said)
    draft = Draft(said.text, external_id=own_id, files=said.files, channel=channel.label)
    if said.answers is None:
        return draft
    for line in visitor.lines.filter(position=said.answers, message__author=Author.BOT):
        asked = options.question(outgoing.text_of(line.message))
        for option in asked.options if asked else ():
            if option.id == said.text:
                return draft.carrying(
                    {values.CHOICE: option.label, Message.QUOTED: line.message_id}
                )
    raise Invalid("Essa opção não existe. Escreva o que você precisa.")


def _external_id(visitor: Visitor, said: Said) -> str:
    """Two visitors can be merged into one thread."""
    return f"{visitor.pk}:{said.id}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
