"""A loopback server that speaks Evolution API 2.x, and the webhooks that it posts."""

import base64
import json
from urllib.parse import unquote

import jsonschema

from tests.fake_whatsapp import CUSTOMER, FakeWhatsApp, Hook, Sent

_STATUSES = {"sent": "SERVER_ACK", "delivered": "DELIVERY_ACK", "read": "READ", "failed": "ERROR"}
_TEXT = {"type": "string"}
_KEY = {"type": "object", "required": ["id"], "properties": {"id": _TEXT | {"minLength": 1}}}
_QUOTED = {"properties": {"key": _KEY, "message": {"type": "object"}}}


def _schema(*required, **fields):
    fields |= {"number": _TEXT, "quoted": _QUOTED}
    return jsonschema.Draft7Validator({"required": ["number", *required], "properties": fields})


# What Evolution's own schemas demand of each send.
_SCHEMAS = {
    "/message/sendText": _schema("text", text=_TEXT),
    "/message/sendMedia": _schema(
        "mediatype",
        mediatype={"enum": ["image", "document", "video", "audio"]},
        **dict.fromkeys(("mimetype", "media", "fileName", "caption"), _TEXT),
    ),
    "/message/sendWhatsAppAudio": _schema(audio=_TEXT),
}
_UNLICENSED = {"error": "service not activated", "code": "LICENSE_REQUIRED"}


class FakeEvolution(FakeWhatsApp):
    kind = "evolution"
    number = "loja"
    token = "evolution-test-key"
    secret = "evolution-test-secret"

    def __init__(self):
        super().__init__()
        self.state = "open"
        # From 2.4, a server refuses everything until it is activated.
        self.is_licensed = True

    def settings(self, *, number=None, token=None, secret=None):
        """A channel's, for this server, unless something else is given."""
        return {
            "base_url": self.url,
            "instance": self.number if number is None else number,
            "api_key": token or self.token,
            "webhook_secret": secret or self.secret,
        }

    def hook(self, document, id=""):
        """Adds the secret header to a document, or to raw bytes."""
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        return Hook(body, {"X-Webhook-Secret": self.secret}, id)

    def batch(self, *hooks):
        """One webhook with the items of several, all of one event."""
        documents = [json.loads(hook.body) for hook in hooks]
        (name,) = {document["event"] for document in documents}
        return self.event(name, [document["data"] for document in documents])

    def event(self, name, data, id=""):
        return self.hook(
            {"event": name, "instance": self.number, "data": data, "apikey": self.token}, id
        )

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
        id = id or f"3AIN{self._next()}"
        key = {"remoteJid": user_id or _jid(sender), "fromMe": from_me, "id": id}
        if user_id:
            key["remoteJidAlt"] = _jid(sender)
        data = {
            "key": key,
            "pushName": "Você" if from_me else name,
            "message": {kind: content},
            "messageType": kind,
            "messageTimestamp": self._seconds(at),
        }
        context = {"stanzaId": quoting} if quoting else {}
        if ad:
            about = {"sourceType": "ad", "sourceId": "120", "sourceUrl": "https://fb.me/a"}
            context["externalAdReply"] = about | {
                "title": ad,
                "body": "Só hoje",
                "ctwaClid": "click-1",
            }
        if context:
            (content if isinstance(content, dict) else data)["contextInfo"] = context
        return self.event("messages.upsert", data, id)

    def text(self, text, **about):
        return self.message("conversation", text, **about)

    def echo(self, text, **about):
        """A person writes to the customer `sender` from the company's phone."""
        return self.text(text, from_me=True, **about)

    def choice(self, reply_id, label, **about):
        reply = {"title": label, "singleSelectReply": {"selectedRowId": reply_id}}
        return self.message("listResponseMessage", reply, **about)

    def reaction(self, message_id, emoji="👍", **about):
        return self.message("reactionMessage", {"key": {"id": message_id}, "text": emoji}, **about)

    def file(self, kind, data, content_type, *, caption="", filename="", **about):
        media = {"mimetype": content_type, "caption": caption, "fileName": filename}
        hook = self.message(f"{kind}Message", media, **about)
        self.files[hook.id] = data
        return hook

    def status(self, message_id, tick, *, to=CUSTOMER):
        """`tick` is sent, delivered, read or failed."""
        data = {
            "keyId": message_id,
            "remoteJid": _jid(to),
            "fromMe": True,
            "status": _STATUSES[tick],
        }
        return self.event("messages.update", data, message_id)

    def connection(self, state):
        """The phone is linked ("open"), unlinked ("close") or "connecting"."""
        self.state, reason = state, 401 if state == "close" else 200
        data = {"instance": self.number, "state": state, "statusReason": reason}
        return self.event("connection.update", data)

    def _too_fast(self):
        return _error(429, "rate-overlimit")

    def _refusal(self, code):
        return (
            _error(code, "Refused") if code else _error(400, {"exists": False, "number": CUSTOMER})
        )

    def _serve(self, call):
        if not self.is_licensed:
            return 503, _UNLICENSED
        if call.headers["apikey"] != self.token:
            return _error(401, "Unauthorized")
        route, _, instance = call.path.rpartition("/")
        if unquote(instance) != self.number:
            return _error(404, "The instance does not exist")
        payload = json.loads(call.body or "{}")
        if route in _SCHEMAS and (fault := _fault_of(route, payload)):
            return _error(400, fault)
        match call.method, route:
            case "GET", "/instance/connectionState":
                return 200, {"instance": {"instanceName": self.number, "state": self.state}}
            case "POST", _ if self.state != "open":
                return _error(400, "Error: Connection Closed")
            case "POST", "/chat/getBase64FromMediaMessage":
                if (data := self.files.get(payload["message"]["key"]["id"])) is None:
                    return _error(400, "Message not found")
                return 201, {"base64": base64.b64encode(data).decode()}
            case "POST", "/message/sendText":
                return self._send(payload, "text", payload["text"])
            case "POST", "/message/sendMedia":
                file = base64.b64decode(payload["media"])
                return self._send(payload, payload["mediatype"], payload.get("caption", ""), file)
            case "POST", "/message/sendWhatsAppAudio":
                return self._send(payload, "audio", "", base64.b64decode(payload["audio"]))
        return _error(404, f"Cannot {call.method} {call.path}")

    def _send(self, payload, kind, text, file=None):
        id, jid = f"3EB0{self._next()}", _jid(payload["number"])
        to = jid.removesuffix("@s.whatsapp.net")
        if to in self.strangers or not (to.isdigit() or to.endswith("@lid")):
            return _error(400, {"exists": False, "jid": jid, "number": payload["number"]})
        quoted = payload.get("quoted", {}).get("key", {}).get("id")
        self._accept(Sent(id, to, kind, text, payload, file, quoted))
        return 201, {"key": {"remoteJid": jid, "fromMe": True, "id": id}, "status": "PENDING"}


def _fault_of(route, payload):
    if faults := [error.message for error in _SCHEMAS[route].iter_errors(payload)]:
        return faults
    if route == "/message/sendText":
        return None if payload["text"].strip() else "Text is required"
    if payload.get("mediatype") == "document" and not payload.get("fileName"):
        return "For base64 the file name must be informed."
    try:
        file = base64.b64decode(payload.get("media") or payload.get("audio") or "", validate=True)
    except ValueError:
        file = b""
    return None if file else "Owned media must be a url or base64"


def _jid(address):
    return address if "@" in address else f"{address}@s.whatsapp.net"


def _error(status, message):
    return status, {"status": status, "error": "Error", "response": {"message": [message]}}
