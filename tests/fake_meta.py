"""A loopback server that speaks Meta's WhatsApp Cloud API, and the webhooks that Meta posts."""

import email
import email.policy
import hashlib
import hmac
import json
import time
from urllib.parse import parse_qsl, urlsplit

from tests import meta_refusals
from tests.fake_whatsapp import CUSTOMER, FakeWhatsApp, Hook, Sent
from tests.meta_refusals import Refused

DAY = 24 * 3600
TEMPLATES_A_PAGE = 3
NO_BROWSER = b"<!DOCTYPE html><html><title>Error</title>Sorry, something went wrong.</html>"


def template(name, body, *more, language="pt_BR", status="APPROVED", **about_body):
    """As Meta lists one. `more` are its other components."""
    components = [{"type": "BODY", "text": body, **about_body}, *more]
    listed = {"name": name, "language": language, "status": status, "category": "UTILITY"}
    return listed | {"components": components}


class FakeMeta(FakeWhatsApp):
    kind = "meta"
    number = "109000000000001"
    account = "208000000000001"
    token = "meta-test-token"
    secret = "meta-test-secret"
    verify_token = "meta-test-verify"

    def __init__(self):
        super().__init__()
        # Where a media id is said to lead, in place of this server.
        self.media_url = None
        # The ids of customers' messages, and those for which "typing" was shown.
        self._received, self.typing = set(), []
        self._tags, self._types = {}, {}
        # By customer, when they last wrote.
        self._heard = {}
        self.state = "CONNECTED"
        # What a download gives in place of the file.
        self.served = None
        self.templates = [
            template("aviso", "Chamado {{1}}: {{2}} Responda para falar conosco."),
            template("lembrete", "Sua demonstração é em {{1}}. Até lá!"),
            template("retomar", "Temos uma resposta para você. Podemos continuar?"),
        ]

    def settings(self, *, number=None, token=None, secret=None):
        """A channel's, for this server, unless something else is given."""
        return {
            "phone_number_id": self.number if number is None else number,
            "access_token": token or self.token,
            "app_secret": secret or self.secret,
            "verify_token": self.verify_token,
            "business_account_id": self.account,
        }

    def connect(self, product, **options):
        """Add this number to a running product as a channel, and return its webhook's URL."""
        channel = {"kind": "meta", **self.settings(), **options}
        return product.post("gatte/channels/", channel).json["webhook_url"]

    def hook(self, document, id=""):
        """Signs a document, or raw bytes."""
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        digest = hmac.new(self.secret.encode(), body, hashlib.sha256).hexdigest()
        return Hook(body, {"X-Hub-Signature-256": f"sha256={digest}"}, id)

    def batch(self, *hooks):
        """One webhook with the entries of several."""
        entries = [entry for hook in hooks for entry in json.loads(hook.body)["entry"]]
        return self.hook({"object": "whatsapp_business_account", "entry": entries})

    def change(self, field="messages", id="", **value):
        metadata = {"display_phone_number": "554130000000", "phone_number_id": self.number}
        value = {"messaging_product": "whatsapp", "metadata": metadata, **value}
        entry = {"id": self.account, "changes": [{"field": field, "value": value}]}
        return self.hook({"object": "whatsapp_business_account", "entry": [entry]}, id)

    def message(
        self,
        kind,
        content,
        *,
        sender=CUSTOMER,
        user_id=None,
        id=None,
        at=None,
        name="Marina",
        from_me=False,
        quoting=None,
        ad=None,
    ):
        id = id or f"wamid.in{self._next()}"
        phone, user_id = (sender, user_id) if sender.isdigit() else (None, sender)
        side = "to" if from_me else "from"
        item = {side: phone, f"{side}_user_id": user_id, "id": id, "type": kind, kind: content}
        item = _present(item) | {"timestamp": str(self._seconds(at))}
        contacts = [_present({"profile": {"name": name}, "wa_id": phone, "user_id": user_id})]
        if from_me:
            self._received.add(id)
            echo = item | {"from": "554130000000"}
            return self.change("smb_message_echoes", id, contacts=contacts, message_echoes=[echo])
        if quoting:
            item["context"] = {"from": "554130000000", "id": quoting}
        if ad:
            about = {"source_type": "ad", "source_id": "120", "source_url": "https://fb.me/a"}
            item["referral"] = about | {"headline": ad, "body": "Só hoje", "ctwa_clid": "click-1"}
        self._received.add(id)
        for who in map(_customer, filter(None, (phone, user_id))):
            self._heard[who] = max(self._heard.get(who, 0), self._seconds(at))
        return self.change(id=id, contacts=contacts, messages=[item])

    def text(self, text, **about):
        return self.message("text", {"body": text}, **about)

    def echo(self, text, **about):
        """A person writes to the customer `sender` from the company's phone."""
        return self.text(text, from_me=True, **about)

    def choice(self, reply_id, label, **about):
        reply = {"type": "list_reply", "list_reply": {"id": reply_id, "title": label}}
        return self.message("interactive", reply, **about)

    def button(self, reply_id, label, **about):
        reply = {"type": "button_reply", "button_reply": {"id": reply_id, "title": label}}
        return self.message("interactive", reply, **about)

    def reaction(self, message_id, emoji="👍", **about):
        return self.message("reaction", {"message_id": message_id, "emoji": emoji}, **about)

    def file(self, kind, data, content_type, *, caption="", filename="", **about):
        media_id = self._next()
        self.files[media_id] = data
        media = {
            "id": media_id,
            "mime_type": content_type,
            "caption": caption,
            "filename": filename,
        }
        return self.message(kind, _present(media), **about)

    def status(self, message_id, tick, *, code=131026, to=CUSTOMER, at=None):
        """`tick` is sent, delivered, read or failed."""
        item = {"id": message_id, "status": tick, "timestamp": str(self._seconds(at))}
        if tag := self._tags.get(message_id):
            item["biz_opaque_callback_data"] = tag
        if tick == "failed":
            item["errors"] = [{"code": code, "title": "The message failed"}]
        return self.change(id=message_id, statuses=[item | {"recipient_id": to}])

    def _too_fast(self):
        return _error(400, 130429)

    def _refusal(self, code):
        return _error(401 if code == 190 else 400, code or 131026)

    def _serve(self, call):
        if call.headers["Authorization"] != f"Bearer {self.token}":
            return _error(401, 190)
        try:
            return self._route(call)
        except Refused as refusal:
            return _error(400, refusal.code, error_data={"details": refusal.details})

    def _route(self, call):
        url = urlsplit(call.path)
        match call.method, url.path.split("/")[1:]:
            case "POST", [_, self.number, "messages"]:
                payload = json.loads(call.body)
                if payload.get("messaging_product") != "whatsapp":
                    return _error(400, 100)
                return self._send(payload) if "type" in payload else self._show_typing(payload)
            case "POST", [_, self.number, "media"]:
                return self._upload(call)
            case "GET", [_, self.number]:
                return 200, {
                    "id": self.number,
                    "verified_name": "Loja Teste",
                    "display_phone_number": "+55 41 3000-0000",
                    "status": self.state,
                }
            case "GET", [_, self.account, "message_templates"]:
                return 200, self._page(int(dict(parse_qsl(url.query)).get("after", 0)))
            case "GET", ["files", media_id] if media_id in self.files:
                file = self.served or self.files[media_id]
                return 200, file if call.headers["User-Agent"] else NO_BROWSER
            case "GET", [_, media_id] if (file := self.files.get(media_id)) is not None:
                return 200, {
                    "id": media_id,
                    "url": self.media_url or f"{self.url}/files/{media_id}",
                    "file_size": len(file),
                    "sha256": hashlib.sha256(file).hexdigest(),
                }
        return _error(400, 100, error_subcode=33)

    def _page(self, start):
        end = start + TEMPLATES_A_PAGE
        # The last page has cursors too, but no `next`.
        more = {"next": f"{self.url}/more"} if end < len(self.templates) else {}
        paging = {"cursors": {"before": str(start), "after": str(end)}, **more}
        return {"data": self.templates[start:end], "paging": paging}

    def _upload(self, call):
        head = f"Content-Type: {call.headers['Content-Type']}\r\n\r\n".encode()
        form = email.message_from_bytes(head + call.body, policy=email.policy.HTTP)
        parts = {
            part.get_param("name", header="Content-Disposition"): part for part in form.iter_parts()
        }
        fields = {name: part.get_payload(decode=True) for name, part in parts.items()}
        if fields.get("messaging_product") != b"whatsapp" or "file" not in fields:
            return _error(400, 100)
        content_type = parts["file"].get_content_type()
        meta_refusals.check_upload(content_type, fields["file"])
        media_id = self._next()
        self.files[media_id], self._types[media_id] = fields["file"], content_type
        return 200, {"id": media_id}

    def _show_typing(self, payload):
        expected = {"messaging_product", "status", "message_id", "typing_indicator"}
        if set(payload) != expected or payload["status"] != "read":
            return _error(400, 100)
        if payload["typing_indicator"] != {"type": "text"}:
            return _error(400, 100)
        if payload["message_id"] not in self._received:
            return _error(400, 131009)
        self.typing.append(payload["message_id"])
        return 200, {"success": True}

    def _send(self, payload):
        kind, text, media_id = meta_refusals.read_message(payload, self.templates, self._types)
        to, quoted = payload.get("to") or payload["recipient"], payload.get("context", {})
        quoted_id = quoted.get("message_id")
        if quoted and quoted_id not in self._received and quoted_id not in self._tags:
            raise Refused(131009, "The message to reply to does not exist")
        id = f"wamid.out{self._next()}"
        # As at Meta, a user id in `to` gets a 200 and is never delivered.
        if "recipient" in payload or to.removeprefix("+").isdigit():
            # Meta usually tells these two later, in a status, which a test can post instead.
            if to.removeprefix("+") in self.strangers:
                raise Refused(131026, "Message undeliverable")
            if kind != "template" and time.time() - self._heard.get(_customer(to), 0) > DAY:
                raise Refused(131047, "Re-engagement message")
            self._tags[id] = payload.get("biz_opaque_callback_data")
            self._accept(Sent(id, to, kind, text, payload, self.files.get(media_id), quoted_id))
        return 200, {"messaging_product": "whatsapp", "messages": [{"id": id}]}


def _customer(address):
    """A Brazilian mobile is the same with or without its ninth digit."""
    digits = address.removeprefix("+")
    return digits[:4] + digits[-8:] if digits.startswith("55") else digits


def _present(fields):
    return {name: value for name, value in fields.items() if value}


def _error(status, code, **more):
    return status, {
        "error": {"message": f"(#{code}) Refused", "type": "OAuthException", "code": code, **more}
    }
