"""Plain-text e-mail, through the outbox."""

import base64
import smtplib
from collections.abc import Callable, Sequence
from email import encoders
from email.mime.base import MIMEBase
from email.utils import parseaddr

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from balcao.core import failures
from balcao.core.delivery import destinations
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import outbox, series
from balcao.core.text.normalising import storable

DESTINATION = "email"
# SMTP replies from here up are permanent.
PERMANENT = 500
NOT_SET_UP = gettext_noop("No mail server is set up.")
REFUSED = gettext_noop("The mail server refused the address.")
NOT_TAKEN = gettext_noop("The mail server did not take the message.")

# A name, the content and its media type, which may have parameters.
File = tuple[str, bytes, str]

KIND = destinations.Kind(
    DESTINATION, lambda: {DESTINATION: _("E-mail")}, lambda entry: entry.payload.get("subject", "")
)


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
    about: int | None = None,
) -> None:
    """Queue a copy for each valid address, inside the transaction that makes the change.

    Without a mail server nothing is queued. Keep what customers wrote out of the subject.
    Give the thread of whoever the e-mail is about, so that it is erased with them.
    For an event of a `Series`, `about` is the record's id.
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
        record = {} if about is None else {series.KEY: f"{about} {address}"}
        outbox.queue(DESTINATION, event, {"to": [address], **letter, **record}, thread_id=thread_id)


def send(entry: OutboxEntry) -> Callable[[], None]:
    if not is_configured():
        raise outbox.Undeliverable(NOT_SET_UP)
    letter = entry.payload
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{entry.key.hex}@{domain}>", "Auto-Submitted": "auto-generated"}
    message = EmailMessage(letter["subject"], letter["body"], to=letter["to"], headers=headers)
    for name, content, kind in letter["attachments"]:
        message.attach(_part(name, base64.b64decode(content), kind))
    supersede = series.admit(entry)
    _hand_over(message)
    return supersede


def _part(name: str, content: bytes, kind: str) -> MIMEBase:
    media_type, parameters = parse_header_parameters(kind)
    main_type, _slash, subtype = media_type.partition("/")
    part = MIMEBase(main_type, subtype)
    for key, value in (({"charset": "utf-8"} if main_type == "text" else {}) | parameters).items():
        part.set_param(key, value, requote=False)
    part.add_header("Content-Disposition", "attachment", filename=name)
    part.set_payload(content)
    encoders.encode_base64(part)
    return part


def _hand_over(message: EmailMessage) -> None:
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
