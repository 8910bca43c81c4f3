"""Meta's WhatsApp Cloud API."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from balcao.core.text.normalising import shorten
from gatte.channels.contract import FIT_FOR_A_HEADER, Remote, Setting
from gatte.channels.meta import errors, events, files, templates
from gatte.channels.meta import interactive as meta_interactive
from gatte.channels.rules import causes, contents, credentials, parties, payloads
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.splitting import CAPTION_LIMIT, length
from gatte.channels.rules.templates import Filled, Place, Template, Variable
from gatte.channels.rules.values import (
    Event,
    Failure,
    File,
    Fitting,
    Kind,
    Located,
    Media,
    Quote,
    Request,
)
from gatte.conversations.rules.notices import Notice, Purpose

SIGNATURE_HEADER = "X-Hub-Signature-256"
OWN_HOSTS = ("graph.facebook.com", "lookaside.fbsbx.com", "lookaside.facebook.com")
# A filled-in template holds 1,024 characters. Its parameters leave some for its own words.
PARAMETERS_LIMIT = 800
TEMPLATES_A_PAGE = 100
# By a number's `status`.
_OUT_OF_SERVICE = {
    "DISCONNECTED": Cause.DISCONNECTED,
    "DELETED": Cause.DISCONNECTED,
    "BANNED": Cause.RESTRICTED,
}


@dataclass(frozen=True)
class Meta(Remote):
    label = "WhatsApp Cloud API (Meta)"
    position = 1
    summary = _(
        "The official service. Menus are lists and buttons. From 24 hours after a customer's "
        "last message, only approved templates can be sent."
    )
    instructions = _(
        "In your Meta app, under WhatsApp → Configuration, give this URL and your verify token. "
        "Then subscribe to the field “messages”."
    )
    needs_https = True
    has_window = True

    phone_number_id: str = Setting(
        _("Phone number ID"),
        _("In your Meta app, under WhatsApp → API Setup. It is not the phone number."),
        longest=100,
    ).field()
    access_token: str = Setting(
        _("Access token"),
        _("A system user's token. The one under API Setup soon expires."),
        longest=1000,
        validators=[FIT_FOR_A_HEADER],
        is_secret=True,
    ).field()
    app_secret: str = Setting(
        _("App secret"),
        _("Under App settings → Basic."),
        validators=[FIT_FOR_A_HEADER],
        is_secret=True,
    ).field()
    verify_token: str = Setting(
        _("Verify token"),
        _("Make one up and keep it: Meta asks for it with the webhook URL."),
        is_secret=True,
    ).field()
    business_account_id: str = Setting(
        _("WhatsApp Business Account ID"),
        _("Agents choose among its templates. Left blank, the first message to arrive fills it."),
        longest=100,
        default="",
    ).field()
    ticket_template: str = Setting(
        _("template for a ticket notice"),
        _("{{1}} is the protocol, and {{2}} the news."),
        512,
        default="",
    ).field()
    demo_template: str = Setting(
        _("template for a demo reminder"), _("{{1}} is the date and time."), 512, default=""
    ).field()
    reopen_template: str = Setting(
        _("template for reopening a chat"), _("It has no variables."), 512, default=""
    ).field()
    booking_template: str = Setting(
        _("template for a booking's reminder"),
        _("For calendars. {{1}} is the date and time, and {{2}} the calendar's name."),
        512,
        default="",
    ).field()
    template_language: str = Setting(_("templates' language"), longest=10, default="pt_BR").field()

    @property
    def number(self) -> str:
        return self.phone_number_id

    @property
    def signer(self) -> str:
        # One app posts all its numbers to one URL. Its secret vouches for no other app's.
        return self.app_secret

    def authentic(self, body: bytes, headers: Mapping[str, str]) -> bool:
        digest = hmac.new(self.app_secret.encode(), body, hashlib.sha256).hexdigest()
        given = credentials.header(headers, SIGNATURE_HEADER)
        return bool(self.app_secret) and credentials.matches(given, f"sha256={digest}")

    def handshake(self, query: Mapping[str, str]) -> str | None:
        known = credentials.matches(query.get("hub.verify_token", ""), self.verify_token)
        return (
            query.get("hub.challenge") if known and query.get("hub.mode") == "subscribe" else None
        )

    def fit_to_store(self, body: bytes) -> str:
        return payloads.without(body, {"apikey"})

    def parse(self, body: bytes | str) -> list[Event]:
        return events.read(payloads.webhook(body))

    def text(self, to: str, text: str, *, interactive: bool = True) -> list[Request]:
        parts = meta_interactive.tappable if interactive else meta_interactive.plain
        return [self._send(to, kind, body) for kind, body in parts(text)]

    def fitting(self, file: File) -> Fitting | Cause:
        return files.fitting(file)

    def upload(self, file: File) -> Request:
        content_type = contents.media_type(file.content_type)
        # A file cannot contain its own hash, so this boundary is never inside it.
        boundary = hashlib.sha256(file.data).hexdigest()
        field = f"--{boundary}\r\nContent-Disposition: form-data; name="
        head = (
            f'{field}"messaging_product"\r\n\r\nwhatsapp\r\n'
            f'{field}"type"\r\n\r\n{content_type}\r\n'
            f'{field}"file"; filename="{contents.file_name(file.name) or "arquivo"}"\r\n'
            f"Content-Type: {content_type}\r\n\r\n"
        )
        return Request(
            "POST",
            self._url(self.number, "media"),
            self._bearer() | {"Content-Type": f"multipart/form-data; boundary={boundary}"},
            head.encode() + file.data + f"\r\n--{boundary}--\r\n".encode(),
        )

    def uploaded_id(self, answer: bytes) -> str | None:
        return payloads.answer(answer)["id"].id or None

    def media(
        self, to: str, file: File, *, uploaded_id: str = "", caption: str = ""
    ) -> list[Request]:
        kind = contents.sent_as(file.content_type, len(file.data))
        body, written = _media(file, uploaded_id), caption.strip()
        if written and kind is not Kind.AUDIO and length(written) <= CAPTION_LIMIT:
            return [self._send(to, kind, body | {"caption": written})]
        return [self._send(to, kind, body), *self.text(to, caption, interactive=False)]

    def quoting(self, send: Request, to: str, quote: Quote) -> Request:
        return payloads.extended(send, context={"message_id": quote.id})

    @property
    def language(self) -> str:
        return self.template_language

    def templates(self, cursor: str) -> Request | Failure:
        if not self.business_account_id:
            return causes.failure(Cause.NO_ACCOUNT)
        query = {"fields": templates.FIELDS, "limit": TEMPLATES_A_PAGE}
        asked = urlencode(query | {"after": cursor} if cursor else query)
        url = self._url(self.business_account_id, "message_templates")
        return Request("GET", f"{url}?{asked}", self._bearer())

    def listed(self, answer: bytes) -> tuple[list[Template], str]:
        found = payloads.answer(answer)
        paging = found["paging"]
        return templates.approved(found), paging["cursors"]["after"].text if paging["next"] else ""

    def template_name(self, purpose: Purpose) -> str:
        return {
            Purpose.TICKET: self.ticket_template,
            Purpose.DEMO: self.demo_template,
            Purpose.BOOKING: self.booking_template,
            Purpose.REOPEN: self.reopen_template,
        }[purpose]

    def template_for(self, notice: Notice) -> Filled | None:
        if not (name := self.template_name(notice.purpose)):
            return None
        values = tuple(
            (Variable(place=Place.BODY, name=str(number)), text)
            for number, text in enumerate(_fitted(notice.parameters), 1)
        )
        return Filled(name=name, language=self.language, values=values)

    def template(
        self, to: str, filled: Filled, file: File | None = None, uploaded_id: str = ""
    ) -> Request:
        header = _media(file, uploaded_id) if file else {}
        return self._send(to, "template", templates.sent(filled, header))

    def typing(self, message_id: str) -> Request:
        return self._post(
            {"status": "read", "message_id": message_id, "typing_indicator": {"type": "text"}}
        )

    def tagged(self, send: Request, tag: str) -> Request:
        return payloads.extended(send, biz_opaque_callback_data=tag)

    def sent_id(self, answer: bytes) -> str | None:
        return payloads.answer(answer)["messages"].first["id"].id or None

    def check(self) -> Request:
        url = self._url(self.number) + "?fields=display_phone_number,verified_name,status"
        return Request("GET", url, self._bearer())

    def checked(self, answer: bytes) -> str | Failure:
        found = payloads.answer(answer)
        if cause := _OUT_OF_SERVICE.get(found["status"].text):
            return causes.failure(cause, detail=found["status"].text)
        name = f"{found['verified_name'].text} {found['display_phone_number'].text}".strip()
        return name or found["id"].text or causes.failure(Cause.UNEXPECTED)

    def download(self, media: Media) -> Request:
        return Request("GET", self._url(media.id), self._bearer())

    def downloaded(self, media: Media, answer: bytes) -> Located | Failure:
        found = payloads.answer(answer)
        url = found["url"].text
        if not self.may_receive_token(url):
            return causes.failure(Cause.FOREIGN_HOST if url else Cause.NO_FILE)
        digest, size = found["sha256"].text, found["file_size"].integer
        return Located("GET", url, self._bearer(), sha256=digest, size=size)

    def failure(self, status: int | None, answer: bytes = b"") -> Failure:
        return errors.read(payloads.answer(answer)["error"], status, self.access_token)

    def may_receive_token(self, url: str) -> bool:
        return credentials.is_trusted(url, settings.META_URL, OWN_HOSTS)

    def _send(self, to: str, kind: str, body: Mapping[str, object]) -> Request:
        # A user id in `to` is answered with 200, and the message is never delivered.
        by_id = {"recipient": to.removeprefix(events.USER_PREFIX)}
        message = {
            "recipient_type": "individual",
            **({"to": to} if parties.is_phone(to) else by_id),
            "type": kind,
            kind: body,
        }
        return self._post(message)

    def _post(self, fields: Mapping[str, object]) -> Request:
        headers = self._bearer() | {"Content-Type": "application/json"}
        url = self._url(self.number, "messages")
        return Request(
            "POST", url, headers, payloads.encode({"messaging_product": "whatsapp", **fields})
        )

    def _url(self, *segments: str) -> str:
        path = "/".join(quote(part, safe="") for part in (settings.META_GRAPH_VERSION, *segments))
        return f"{settings.META_URL.rstrip('/')}/{path}"

    def _bearer(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.access_token}"}


PROVIDER = Meta


def _media(file: File, uploaded_id: str) -> dict[str, str]:
    is_named = contents.sent_as(file.content_type, len(file.data)) is Kind.DOCUMENT
    return {"id": uploaded_id} | ({"filename": contents.file_name(file.name)} if is_named else {})


def _fitted(parameters: tuple[str, ...]) -> list[str]:
    """Each on one line and never empty, as Meta demands. Only the longest are shortened."""
    lines = [" ".join(parameter.split()) or "-" for parameter in parameters]
    longest = PARAMETERS_LIMIT
    while longest > 2 and sum(min(len(line), longest) for line in lines) > PARAMETERS_LIMIT:
        longest -= 1
    return [shorten(line, longest) for line in lines]
