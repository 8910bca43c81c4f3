"""The events in a webhook from Evolution API 2.x."""

import hashlib
import re

from gatte.channels.evolution import messages
from gatte.channels.rules import causes, parties, payloads
from gatte.channels.rules.payloads import Node
from gatte.channels.rules.values import (
    Connection,
    Deleted,
    Echo,
    Edited,
    Event,
    Ignored,
    Party,
    Received,
    Status,
    Tick,
)

# The part after the colon names one of a person's devices.
_JID = re.compile(r"(?P<user>[0-9]+)(?::[0-9]+)?@(?P<server>s\.whatsapp\.net|c\.us|lid)")
_CROWDS = {"g.us": "group", "broadcast": "status or broadcast", "newsletter": "newsletter"}
_TICKS = {
    **dict.fromkeys(("ERROR", "0"), Tick.FAILED),
    **dict.fromkeys(("SERVER_ACK", "2"), Tick.SENT),
    **dict.fromkeys(("DELIVERY_ACK", "3"), Tick.DELIVERED),
    **dict.fromkeys(("READ", "4", "PLAYED", "5"), Tick.READ),
}
# A session that will reconnect by itself is only ever "connecting".
_UNLINKED = {"close", "refused"}
# The kind of `secretEncryptedMessage` that is an edit.
_EDIT = {"2", "MESSAGE_EDIT"}


def read(body: Node) -> list[Event]:
    number = body["instance"].id
    name = body["event"].id.lower().replace("_", ".").replace("-", ".")
    reader = {
        "messages.upsert": _message,
        "messages.update": _status,
        "messages.edited": _edit,
        "messages.delete": _deletion,
        "connection.update": _connection,
    }.get(name)
    if reader is None:
        return [Ignored(f"unused event: {name}", number)]
    events: list[Event] = []
    for item in body["data"].each:
        # Updates and deletions carry the key's fields at their top level.
        key = item["key"] or item
        crowd = _CROWDS.get(key["remoteJid"].text.rpartition("@")[2])
        events.append(Ignored(crowd, number) if crowd else reader(number, key, item))
    return events or [Ignored("no data", number)]


def _message(number: str, key: Node, item: Node) -> Event:
    id_, at, from_me = key["id"].id, item["messageTimestamp"].time, _from_me(key)
    # On an echo, `pushName` is the company's own.
    party = _party(key, "" if from_me else item["pushName"].text)
    if not id_ or party is None:
        return Ignored("message with no id or no sender", number)
    message = messages.unwrapped(item["message"])
    if "reactionMessage" in message.names:
        return Ignored("reaction", number)
    if notice := message["protocolMessage"]:
        return _change(number, key, notice["key"]["id"].id, notice)
    if (sealed := message["secretEncryptedMessage"])["secretEncType"].text in _EDIT:
        original = sealed["targetMessageKey"]["id"].id
        return Edited(
            number=number,
            id=id_,
            party=party,
            at=at,
            original_id=original,
            text=None,
            from_me=from_me,
        )
    content = messages.content(id_, message)
    if content is None:
        return Ignored(f"empty message: {item['messageType'].id}", number)
    if from_me:
        return Echo(number=number, id=id_, party=party, at=at, content=content)
    quoted, ad = messages.context(item, message, "stanzaId").id, messages.ad(item, message)
    return Received(
        number=number, id=id_, party=party, at=at, content=content, quoted_id=quoted, ad=ad
    )


def _connection(number: str, key: Node, item: Node) -> Event:
    state = item["state"].id
    if state in _UNLINKED:
        reason = item["statusReason"].integer
        return Connection(number, causes.failure(causes.Cause.DISCONNECTED, reason, state))
    return Connection(number, None) if state == "open" else Ignored(f"state: {state}", number)


def _edit(number: str, key: Node, item: Node) -> Event:
    # The key is written from the editor's side, so only its id can be relied on.
    return _change(number, key, key["id"].id, item)


def _deletion(number: str, key: Node, item: Node) -> Event:
    return _change(number, key, key["keyId"].id or key["id"].id, Node({"type": "REVOKE"}))


def _change(number: str, key: Node, original: str, notice: Node) -> Event:
    party, from_me = _party(key), _from_me(key)
    if not original or party is None:
        return Ignored("notice about no message", number)
    # One change can arrive as two kinds of event, so its id comes from what it does.
    if new := messages.content(original, messages.unwrapped(notice["editedMessage"])):
        id_ = _digest("edit", original, notice["timestampMs"].text, new.text)
        return Edited(
            number=number,
            id=id_,
            party=party,
            at=None,
            original_id=original,
            text=new.text,
            from_me=from_me,
        )
    if notice["type"].text in {"REVOKE", "0"}:
        id_ = _digest("delete", original)
        return Deleted(
            number=number, id=id_, party=party, at=None, original_id=original, from_me=from_me
        )
    return Ignored(f"protocol notice: {notice['type'].id}", number)


def _digest(*parts: str) -> str:
    return hashlib.sha256(payloads.encode(parts)).hexdigest()


def _status(number: str, key: Node, item: Node) -> Event:
    id_ = key["keyId"].id or key["id"].id
    status = item["status"].id or item["update"]["status"].id
    if key["fromMe"].value is False:
        return Ignored("status of the customer's own message", number)
    tick = _TICKS.get(status)
    if tick is None or not id_:
        return Ignored(f"unknown status, or one with no id: {status}", number)
    failure = causes.failure(causes.Cause.REFUSED) if tick is Tick.FAILED else None
    # The envelope's `date_time` is the server's local time marked as UTC, so it is not used.
    return Status(number=number, id=id_, tick=tick, at=None, failure=failure)


def _from_me(key: Node) -> bool:
    return key["fromMe"].value is True


def _party(key: Node, name: str = "") -> Party | None:
    phone = user_id = reply_to = ""
    for field in payloads.JID_FIELDS:
        found = _JID.fullmatch(key[field].id)
        # On an echo, the sender is the company.
        if found is None or (field.startswith("sender") and _from_me(key)):
            continue
        reply_to = reply_to or f"{found['user']}@{found['server']}"
        if found["server"] == "lid":
            user_id = user_id or f"{found['user']}@lid"
        else:
            phone = phone or parties.phone(found["user"])
    if not phone and not user_id:
        return None
    return Party(phone=phone, user_id=user_id, reply_to=reply_to, name=name[: parties.LONGEST_NAME])
