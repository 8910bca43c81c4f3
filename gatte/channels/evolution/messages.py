"""What one of WhatsApp Web's messages holds, as Evolution passes it on."""

import re

from gatte.channels.rules import contents, options, payloads
from gatte.channels.rules.payloads import Node
from gatte.channels.rules.values import Content, Kind
from gatte.conversations.rules.ads import Ad

_WRAPPERS = (
    "ephemeralMessage",
    "viewOnceMessage",
    "viewOnceMessageV2",
    "viewOnceMessageV2Extension",
    "documentWithCaptionMessage",
    "editedMessage",
    "associatedChildMessage",
)
_FILES = {
    "imageMessage": Kind.IMAGE,
    "audioMessage": Kind.AUDIO,
    "videoMessage": Kind.VIDEO,
    "ptvMessage": Kind.VIDEO,
    "documentMessage": Kind.DOCUMENT,
    "stickerMessage": Kind.STICKER,
}
# These say nothing by themselves. An album's pictures each come as a message of their own.
_SILENT = {
    *("messageContextInfo", "senderKeyDistributionMessage", "albumMessage", "mediaUrl"),
    *("conversation", "extendedTextMessage", "pollUpdateMessage", "encReactionMessage"),
    *("keepInChatMessage", "pinInChatMessage"),
}
_AD_FIELDS = ("sourceId", "title", "body", "sourceUrl", "ctwaClid")
_CARD_LINE = re.compile(r"^(?:\w+\.)?(?:TEL|EMAIL)[^:\n]*:(.+)$", re.MULTILINE)


def context(item: Node, message: Node, name: str) -> Node:
    """It is beside the message or inside its content, by Evolution's release and the kind."""
    holders = (item, *(message[kind] for kind in message.names))
    return next(filter(None, (each["contextInfo"][name] for each in holders)), Node())


def ad(item: Node, message: Node) -> Ad | None:
    found = context(item, message, "externalAdReply")
    return contents.ad(*(found[name].text for name in _AD_FIELDS)) if found else None


def unwrapped(message: Node) -> Node:
    while inner := next(filter(None, (message[name]["message"] for name in _WRAPPERS)), None):
        message = inner
    return message


def content(message_id: str, message: Node) -> Content | None:
    for name, kind in _FILES.items():
        if name in message.names:
            file = message[name]
            return contents.file(
                kind, message_id, file["mimetype"].text, file["fileName"].text, file["caption"].text
            )
    plain = message["conversation"].text or message["extendedTextMessage"]["text"].text
    if text := plain or _composed(message):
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
    return Content(Kind.UNSUPPORTED) if set(message.names) - _SILENT else None


def _choice(message: Node) -> Content:
    if row := message["listResponseMessage"]:
        return options.chosen(row["singleSelectReply"]["selectedRowId"].text, row["title"].text)
    if reply := message["interactiveResponseMessage"]:
        given = _parameters(reply["nativeFlowResponseMessage"]["paramsJson"])
        return options.chosen(given["id"].text, reply["body"]["text"].text)
    button = message["buttonsResponseMessage"] or message["templateButtonReplyMessage"]
    reply_id = button["selectedButtonId"].text or button["selectedId"].text
    return options.chosen(reply_id, button["selectedDisplayText"].text)


def _composed(message: Node) -> str:
    """A business's template, list or buttons, as text."""
    template = message["templateMessage"]
    filled = template["hydratedTemplate"] or template["hydratedFourRowTemplate"]
    card = message["interactiveMessage"] or template["interactiveMessageTemplate"]
    buttons, listing = message["buttonsMessage"], message["listMessage"]
    parts = (
        *(filled[f"hydrated{part}Text"] for part in ("Title", "Content", "Footer")),
        *(card["header"]["title"], card["body"]["text"], card["footer"]["text"]),
        *(buttons["contentText"], buttons["footerText"], listing["title"], listing["description"]),
    )
    labels = (
        *(
            each[kind]["displayText"]
            for each in filled["hydratedButtons"].each
            for kind in each.names
        ),
        *(
            _parameters(each["buttonParamsJson"])["display_text"]
            for each in card["nativeFlowMessage"]["buttons"].each
        ),
        *(each["buttonText"]["displayText"] for each in buttons["buttons"].each),
        *(row["title"] for section in listing["sections"].each for row in section["rows"].each),
    )
    offered = "\n".join(f"[{label.text}]" for label in labels if label.text)
    return "\n\n".join(filter(None, (*(part.text for part in parts), offered)))


def _parameters(written: Node) -> Node:
    return payloads.answer(written.text.encode())
