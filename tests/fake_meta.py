"""A loopback server that speaks Meta's WhatsApp Cloud API, and the webhooks that Meta posts."""

import email
import email.policy
import hashlib
import hmac
import json

from tests.fake_whatsapp import CUSTOMER, FakeWhatsApp, Hook, Sent


class FakeMeta(FakeWhatsApp):
    kind = "meta"
    number = "109000000000001"
    token = "meta-test-token"
    secret = "meta-test-secret"
    verify_token = "meta-test-verify"

    def __init__(self):
        super().__init__()
        # Where a media id is said to lead, in place of this server.
        self.media_url = None
        # The ids of customers' messages, and those for which "typing" was shown.
        self._received, self.typing = set(), []
        self._tags = {}

    def settings(self, *, number=None, token=None, secret=None):
        """A channel's, for this server, unless something else is given."""
        return {
            "phone_number_id": self.number if number is None else number,
            "access_token": token or self.token,
            "app_secret": secret or self.secret,
            "verify_token": self.verify_token,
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
        entry = {"id": "1", "changes": [{"field": field, "value": value}]}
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
    ):
        id = id or f"wamid.in{self._next()}"
        phone, user_id = (sender, user_id) if sender.isdigit() else (None, sender)
        side = "to" if from_me else "from"
        item = {side: phone, f"{side}_user_id": user_id, "id": id, "type": kind, kind: content}
        item = _present(item) | {"timestamp": str(self._seconds(at))}
        contacts = [_present({"profile": {"name": name}, "wa_id": phone, "user_id": user_id})]
        if from_me:
            echo = item | {"from": "554130000000"}
            return self.change("smb_message_echoes", id, contacts=contacts, message_echoes=[echo])
        if quoting:
            item["context"] = {"from": "554130000000", "id": quoting}
        self._received.add(id)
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
        match call.method, call.path.partition("?")[0].split("/")[1:]:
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
                }
            case "GET", ["files", media_id] if media_id in self.files:
                return 200, self.files[media_id]
            case "GET", [_, media_id] if media_id in self.files:
                url = self.media_url or f"{self.url}/files/{media_id}"
                return 200, {"id": media_id, "url": url, "file_size": len(self.files[media_id])}
        return _error(400, 100, error_subcode=33)

    def _upload(self, call):
        head = f"Content-Type: {call.headers['Content-Type']}\r\n\r\n".encode()
        form = email.message_from_bytes(head + call.body, policy=email.policy.HTTP)
        fields = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.iter_parts()
        }
        if fields.get("messaging_product") != b"whatsapp" or "file" not in fields:
            return _error(400, 100)
        media_id = self._next()
        self.files[media_id] = fields["file"]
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
        kind, file = payload["type"], None
        content = payload[kind]
        if kind == "text":
            text = content["body"]
        elif kind == "interactive":
            kind, text = content["type"], content["body"]["text"]
            if not (text and _is_tappable(content["action"])):
                return _error(400, 131009)
        elif kind == "template":
            components = content.get("components", [])
            text = " ".join(value["text"] for part in components for value in part["parameters"])
        elif (file := self.files.get(content["id"])) is not None:
            text = content.get("caption", "")
        else:
            return _error(400, 131009)
        if len(text) > (4096 if kind == "text" else 1024):
            return _error(400, 100)
        if len(payload.get("biz_opaque_callback_data", "")) > 512:
            return _error(400, 100)
        id = f"wamid.out{self._next()}"
        self._tags[id] = payload.get("biz_opaque_callback_data")
        # As at Meta, a user id in `to` gets a 200 and is never delivered.
        if "recipient" in payload or payload["to"].removeprefix("+").isdigit():
            self._accept(
                Sent(id, payload.get("to") or payload["recipient"], kind, text, payload, file)
            )
        return 200, {"messaging_product": "whatsapp", "messages": [{"id": id}]}


def _is_tappable(action):
    if "buttons" in action:
        options, most, longest = [button["reply"] for button in action["buttons"]], 3, 20
    else:
        options = [row for section in action["sections"] for row in section["rows"]]
        most, longest = 10, 24
    return (
        1 <= len(options) <= most
        and all(len({each[name] for each in options}) == len(options) for name in ("id", "title"))
        and all(1 <= len(each["title"]) <= longest for each in options)
        and all(len(each.get("description", "")) <= 72 for each in options)
    )


def _present(fields):
    return {name: value for name, value in fields.items() if value}


def _error(status, code, **more):
    return status, {
        "error": {"message": f"(#{code}) Refused", "type": "OAuthException", "code": code, **more}
    }
