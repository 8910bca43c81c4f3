"""The events in a webhook from Evolution API 2.x."""

import hashlib
import re

from gatte.channels.rules import causes, contents, options, parties, payloads
from gatte.channels.rules.payloads import Node
from gatte.channels.rules.values import (
    Content,
    Deleted,
    Echo,
    Edited,
    Event,
    Ignored,
    Kind,
    Party,
    Received,
    Status,
    Tick,
)

# The part after the colon names one of a person's devices.
_JID = re.compile(r"(?P<user>[0-9]+)(?::[0-9]+)?@(?P<server>s\.whatsapp\.net|c\.us|lid)")
_CROWDS = {"g.us": "group", "broadcast": "status or broadcast", "newsletter": "newsletter"}
_WRAPPERS = (
    "ephemeralMessage",
    "viewOnceMessage",
    "viewOnceMessageV2",
    "viewOnceMessageV2Extension",
    "documentWithCaptionMessage",
    "editedMessage",
)
_FILES = {
    "imageMessage": Kind.IMAGE,
    "audioMessage": Kind.AUDIO,
    "videoMessage": Kind.VIDEO,
    "ptvMessage": Kind.VIDEO,
    "documentMessage": Kind.DOCUMENT,
    "stickerMessage": Kind.STICKER,
}
_UNSUPPORTED = (
    "pollCreationMessage",
    "eventMessage",
    "productMessage",
    "orderMessage",
    "groupInviteMessage",
    "lottieStickerMessage",
)
_TICKS = {
    **dict.fromkeys(("ERROR", "0"), Tick.FAILED),
    **dict.fromkeys(("SERVER_ACK", "2"), Tick.SENT),
    **dict.fromkeys(("DELIVERY_ACK", "3"), Tick.DELIVERED),
    **dict.fromkeys(("READ", "4", "PLAYED", "5"), Tick.READ),
}
_CARD_LINE = re.compile(r"^(?:\w+\.)?(?:TEL|EMAIL)[^:\n]*:(.+)$", re.MULTILINE)


def read(body: Node) -> list[Event]:
    number = body["instance"].id
    name = body["event"].id.lower().replace("_", ".").replace("-", ".")
    reader = {
        "messages.upsert": _message,
        "messages.update": _status,
        "messages.edited": _edit,
        "messages.delete": _deletion,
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
    message = _unwrapped(item["message"])
    if "reactionMessage" in message.names:
        return Ignored("reaction", number)
    if notice := message["protocolMessage"]:
        return _change(number, key, notice["key"]["id"].id, notice)
    content = _content(id_, message)
    if content is None:
        return Ignored(f"unknown or empty message: {item['messageType'].id}", number)
    if from_me:
        return Echo(number=number, id=id_, party=party, at=at, content=content)
    quoted = _quoted_id(item, message)
    return Received(number=number, id=id_, party=party, at=at, content=content, quoted_id=quoted)


def _quoted_id(item: Node, message: Node) -> str:
    """It is beside the message or inside its content, by Evolution's release and the kind."""
    holders = (item, *(message[name] for name in message.names))
    return next(filter(None, (each["contextInfo"]["stanzaId"].id for each in holders)), "")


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
    if new := _content(original, _unwrapped(notice["editedMessage"])):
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


def _unwrapped(message: Node) -> Node:
    while inner := next(filter(None, (message[name]["message"] for name in _WRAPPERS)), None):
        message = inner
    return message


def _content(message_id: str, message: Node) -> Content | None:
    for name, kind in _FILES.items():
        if name in message.names:
            file = message[name]
            return contents.file(
                kind, message_id, file["mimetype"].text, file["fileName"].text, file["caption"].text
            )
    if text := message["conversation"].text or message["extendedTextMessage"]["text"].text:
        return Content(Kind.TEXT, text)
    if (choice := _choice(message)).text:
        return choice
    if at := message["locationMessage"] or message["liveLocationMessage"]:
        return contents.place(
            at["degreesLatitude"].text,
            at["degreesLongitude"].text,
            at["name"].text,
            at["address"].text,
        )
    if cards := message["contactMessage"] or message["contactsArrayMessage"]["contacts"]:
        return contents.cards(
            [card["displayName"].text, *map(str.strip, _CARD_LINE.findall(card["vcard"].text))]
            for card in cards.each
        )
    if any(name.startswith(_UNSUPPORTED) for name in message.names):
        return Content(Kind.UNSUPPORTED)
    return None


def _choice(message: Node) -> Content:
    if row := message["listResponseMessage"]:
        return options.chosen(row["singleSelectReply"]["selectedRowId"].text, row["title"].text)
    button = message["buttonsResponseMessage"] or message["templateButtonReplyMessage"]
    reply_id = button["selectedButtonId"].text or button["selectedId"].text
    return options.chosen(reply_id, button["selectedDisplayText"].text)
