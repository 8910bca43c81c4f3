"""Plain-text e-mail, through the outbox."""

import base64
import smtplib
from collections.abc import Sequence
from email.utils import parseaddr

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from django.utils.translation import gettext_noop

from balcao.core import failures
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import outbox
from balcao.core.text.normalising import storable

DESTINATION = "email"
# SMTP replies from here up are permanent.
PERMANENT = 500
NOT_SET_UP = gettext_noop("No mail server is set up.")
REFUSED = gettext_noop("The mail server refused the address.")
NOT_TAKEN = gettext_noop("The mail server did not take the message.")

# A name, the content and its media type.
File = tuple[str, bytes, str]


def is_configured() -> bool:
    return bool(settings.EMAIL_URL)


def queue(
    to: Sequence[str],
    subject: str,
    body: str,
    *,
    thread_id: int | None = None,
    attachments: Sequence[File] = (),
    event: str = "email",
) -> None:
    """Queue a copy for each valid address, inside the transaction that makes the change.

    Without a mail server nothing is queued. Keep what customers wrote out of the subject.
    Give the thread of whoever the e-mail is about, so that it is erased with them.
    """
    if not is_configured():
        return
    letter = {
        "subject": " ".join(storable(subject).split()),
        "body": storable(body),
        "attachments": [
            [name, base64.b64encode(content).decode(), kind] for name, content, kind in attachments
        ],
    }
    for address in filter(is_address, dict.fromkeys(to)):
        outbox.queue(DESTINATION, event, {"to": [address], **letter}, thread_id=thread_id)


def send(entry: OutboxEntry) -> None:
    if not is_configured():
        raise outbox.Undeliverable(NOT_SET_UP)
    letter = entry.payload
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{entry.key.hex}@{domain}>", "Auto-Submitted": "auto-generated"}
    message = EmailMessage(letter["subject"], letter["body"], to=letter["to"], headers=headers)
    for name, content, kind in letter["attachments"]:
        message.attach(name, base64.b64decode(content), kind)
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as refusal:
        code = min(code for code, _reply in refusal.recipients.values())
        failure = outbox.Undeliverable if code >= PERMANENT else ConnectionError
        raise failure(failures.stored(REFUSED, code)) from refusal
    except OSError as error:
        raise ConnectionError(failures.stored(NOT_TAKEN, error)) from error


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return text.isprintable()
