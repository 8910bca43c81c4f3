"""Evolution API 2.x, a self-hosted bridge to WhatsApp Web."""

import base64
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from gatte.channels.contract import FIT_FOR_A_HEADER, Remote, Setting
from gatte.channels.evolution import events
from gatte.channels.rules import causes, contents, credentials, payloads
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.splitting import CAPTION_LIMIT, length, split
from gatte.channels.rules.values import (
    Event,
    Failure,
    File,
    Kind,
    Media,
    Quote,
    Request,
)

# Evolution signs nothing, but adds the headers set on an instance's webhook.
SECRET_HEADER = "X-Webhook-Secret"
# Keys, the code that pairs a phone, and copies of files, which are downloaded instead.
_NOT_STORED = {"apikey", "mediakey", "qrcode", "base64", "jpegthumbnail", "thumbnail"}
# Evolution passes on whatever its WhatsApp library throws, as a 400 or a 500. With no socket at
# all, that is a TypeError.
_DROPPED = re.compile(
    r"connection (?:closed|lost|was lost|terminated|failure|errored)|stream errored|websocket"
    r"|reading '(?:onWhatsApp|sendMessage|waUploadToServer|user|id)'",
    re.IGNORECASE,
)

_WEB_ADDRESS = RegexValidator(
    r"\Ahttps?://[^\s/?#@]+[^\s?#]*\Z", _("Start with http:// or https:// and a host.")
)


@dataclass(frozen=True)
class Evolution(Remote):
    label = "Evolution API"
    position = 2
    summary = _(
        "Your own server or a reseller's, paired by QR code. Menus are text, and there is no "
        "time limit. It is unofficial, so WhatsApp may ban the number."
    )
    instructions = _(
        "Set it as the instance's webhook, with your webhook secret in the header "
        "X-Webhook-Secret, and these events: MESSAGES_UPSERT, MESSAGES_UPDATE, MESSAGES_EDITED, "
        "MESSAGES_DELETE, CONNECTION_UPDATE."
    )

    base_url: str = Setting(
        _("Server address"),
        _("Such as https://evolution.example.com"),
        validators=[_WEB_ADDRESS],
        receives="api_key",
    ).field()
    instance: str = Setting(
        _("Instance"), _("Its name, as Evolution's manager shows it."), longest=100
    ).field()
    api_key: str = Setting(
        _("API key"),
        _("The instance's own key, or the server's."),
        longest=1000,
        validators=[FIT_FOR_A_HEADER],
        is_secret=True,
    ).field()
    webhook_secret: str = Setting(
        _("Webhook secret"),
        _("Make up a long one and keep it: Evolution must send it with each webhook."),
        validators=[FIT_FOR_A_HEADER],
        is_secret=True,
    ).field()

    @property
    def number(self) -> str:
        return self.instance

    @property
    def signer(self) -> tuple[str, str]:
        return self.base_url, self.webhook_secret

    def authentic(self, body: bytes, headers: Mapping[str, str]) -> bool:
        return credentials.matches(credentials.header(headers, SECRET_HEADER), self.webhook_secret)

    def fit_to_store(self, body: bytes) -> str:
        return payloads.without(body, _NOT_STORED)

    def parse(self, body: bytes | str) -> list[Event]:
        return events.read(payloads.webhook(body))

    def text(self, to: str, text: str, *, interactive: bool = True) -> list[Request]:
        # Options are typed: Evolution answers 201 to lists and buttons that never arrive.
        return [self._send("sendText", to, text=part) for part in split(text)]

    def media(
        self, to: str, file: File, *, uploaded_id: str = "", caption: str = ""
    ) -> list[Request]:
        kind = contents.sent_as(file.content_type, len(file.data))
        data = base64.b64encode(file.data).decode()
        if kind is Kind.AUDIO:
            return [self._send("sendWhatsAppAudio", to, audio=data), *self.text(to, caption)]
        fields = {
            "mediatype": kind.value,
            "mimetype": contents.media_type(file.content_type),
            "fileName": contents.file_name(file.name) or "arquivo",
            "media": data,
        }
        written = caption.strip()
        if written and length(written) <= CAPTION_LIMIT:
            return [self._send("sendMedia", to, **fields, caption=written)]
        return [self._send("sendMedia", to, **fields), *self.text(to, caption)]

    def quoting(self, send: Request, to: str, quote: Quote) -> Request:
        chat = to if "@" in to else f"{to.removeprefix('+')}@s.whatsapp.net"
        key = {"id": quote.id, "remoteJid": chat, "fromMe": quote.is_ours}
        # Given no content, Evolution looks the message up, which is how a file is quoted.
        content = {"message": {"conversation": quote.text}} if quote.text else {}
        return payloads.extended(send, quoted={"key": key, **content})

    def sent_id(self, answer: bytes) -> str | None:
        return payloads.answer(answer)["key"]["id"].id or None

    def check(self) -> Request:
        return Request("GET", self._url("instance/connectionState"), {"apikey": self.api_key})

    def checked(self, answer: bytes) -> str | Failure:
        instance = payloads.answer(answer)["instance"]
        state = instance["state"].text
        if state == "open":
            return self.number
        # An instance that has lost its socket has no state.
        return causes.failure(Cause.DISCONNECTED if instance else Cause.UNEXPECTED, detail=state)

    def download(self, media: Media) -> Request:
        wanted = {"message": {"key": {"id": media.id}}, "convertToMp4": False}
        return self._post("chat/getBase64FromMediaMessage", wanted)

    def downloaded(self, media: Media, answer: bytes) -> File | Failure:
        try:
            data = base64.b64decode(payloads.answer(answer)["base64"].text, validate=True)
        except ValueError:
            data = b""
        return File(media.name, media.content_type, data) if data else causes.failure(Cause.NO_FILE)

    def failure(self, status: int | None, answer: bytes = b"") -> Failure:
        found = payloads.answer(answer)
        # Each message is a string, a list of strings, an error, or a number that was looked up.
        said = [part for item in found["response"]["message"].each for part in item.each]
        words = (part.text or part["output"]["payload"]["message"].text for part in said)
        detail = "; ".join(filter(None, words)) or found["error"].text
        cause = causes.of_status(status)
        # A dropped session and a time-out come as 400, although both pass.
        if any(part["exists"].value is False for part in said):
            cause = Cause.UNDELIVERABLE
        elif status == 503 and b"LICENSE_REQUIRED" in answer:
            cause = Cause.UNLICENSED
        elif _DROPPED.search(detail):
            cause = Cause.DISCONNECTED
        elif "timed out" in detail.lower():
            cause = Cause.NO_ANSWER
        elif "rate-overlimit" in detail:
            cause = Cause.TOO_FAST
        return causes.failure(cause, status, detail, token=self.api_key)

    def may_receive_token(self, url: str) -> bool:
        return credentials.is_trusted(url, self.base_url)

    def _send(self, route: str, to: str, **fields: str) -> Request:
        return self._post(f"message/{route}", {"number": to.removeprefix("+"), **fields})

    def _post(self, route: str, body: Mapping[str, object]) -> Request:
        headers = {"apikey": self.api_key, "Content-Type": "application/json"}
        return Request("POST", self._url(route), headers, payloads.encode(body))

    def _url(self, route: str) -> str:
        return f"{self.base_url.rstrip('/')}/{route}/{quote(self.number, safe='')}"


PROVIDER = Evolution
