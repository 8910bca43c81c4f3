"""The events in a webhook from Meta's Cloud API."""

import re
from collections.abc import Iterator

from gatte.channels.meta import errors
from gatte.channels.rules import contents, options, parties
from gatte.channels.rules.payloads import Node
from gatte.channels.rules.values import (
    Content,
    Deleted,
    Echo,
    Edited,
    Event,
    IdentityChanged,
    Ignored,
    Kind,
    Party,
    Preference,
    Received,
    Status,
    Tick,
)

# Marks a reply address that is a user id although it looks like a phone.
USER_PREFIX = "user:"

_USER_ID = re.compile(r"[A-Z]{2}\.[A-Za-z0-9.]+")
_FIELDS = {
    "",
    "messages",
    "smb_message_echoes",
    "message_echoes",
    "user_id_update",
    "user_preferences",
}
_TICKS = {tick.value: tick for tick in Tick} | {"played": Tick.READ}
_FILES = {Kind.IMAGE, Kind.AUDIO, Kind.VIDEO, Kind.DOCUMENT, Kind.STICKER}
_AD_FIELDS = ("source_id", "headline", "body", "source_url", "ctwa_clid")


def read(body: Node) -> list[Event]:
    if body["object"].text not in {"", "whatsapp_business_account"}:
        return [Ignored("not about WhatsApp")]
    changes = (
        _Change(change, entry["id"].id)
        for entry in body["entry"].each
        for change in entry["changes"].each
    )
    events = [event for change in changes for event in change.events()]
    return events or [Ignored("no changes")]


class _Change:
    def __init__(self, change: Node, account: str) -> None:
        self._settings = {"business_account_id": account} if account else {}
        self._field = change["field"].id
        self._value = change["value"]
        self._number = self._value["metadata"]["phone_number_id"].id
        self._contacts = self._value["contacts"].each
        self._known = {
            key: contact
            for contact in self._contacts
            for key in (parties.phone(contact["wa_id"].id), contact["user_id"].id)
            if key
        }

    def events(self) -> list[Event]:
        if self._field not in _FIELDS:
            return [self._ignored(f"unused field: {self._field}")]
        return list(self._items()) or [self._ignored("empty change")]

    def _items(self) -> Iterator[Event]:
        value = self._value
        yield from (self._message(item, from_me=False) for item in value["messages"].each)
        yield from (self._message(item, from_me=True) for item in value["message_echoes"].each)
        yield from map(self._status, value["statuses"].each)
        yield from map(self._new_user_id, value["user_id_update"].each)
        yield from map(self._preference, value["user_preferences"].each)
        yield from (self._ignored(f"error {error['code'].id}") for error in value["errors"].each)

    def _ignored(self, reason: str) -> Ignored:
        return Ignored(reason, self._number)

    def _message(self, item: Node, *, from_me: bool) -> Event:
        number, id_, at, kind = self._number, item["id"].id, item["timestamp"].time, item["type"].id
        if item["group_id"]:
            return self._ignored("group")
        if kind in {"reaction", "request_welcome"}:
            return self._ignored(kind)
        side = "to" if from_me else "from"
        party = self._party(item[side].id, item[f"{side}_user_id"].id)
        if not id_ or party is None:
            return self._ignored("message with no id or no sender")
        if kind == "system":
            return self._system(item, party)
        if kind in {"edit", "revoke"}:
            original = item[kind]["original_message_id"].id
            if original and kind == "revoke":
                return Deleted(
                    number=number, id=id_, party=party, at=at, original_id=original, from_me=from_me
                )
            if original and (new := _content(item[kind]["message"])):
                return Edited(
                    number=number,
                    id=id_,
                    party=party,
                    at=at,
                    original_id=original,
                    text=new.text,
                    from_me=from_me,
                )
        content = _content(item)
        if content is None:
            return self._ignored(f"empty message: {kind}")
        if from_me:
            return Echo(number=number, id=id_, party=party, at=at, content=content)
        ad = (item["referral"][name].text for name in _AD_FIELDS)
        return Received(
            number=number,
            id=id_,
            party=party,
            at=at,
            content=content,
            quoted_id=item["context"]["id"].id,
            ad=contents.ad(*ad) if item["referral"] else None,
            settings=self._settings,
        )

    def _party(self, address: str, user_id: str) -> Party | None:
        named = _party(address, user_id)
        if named is None:
            # With several contacts, nothing says whose message this is.
            contact = self._contacts[0] if len(self._contacts) == 1 else Node()
            return _party(contact["wa_id"].id, contact["user_id"].id, contact)
        contact = self._known.get(named.user_id) or self._known.get(named.phone) or Node()
        address = address if named.phone else contact["wa_id"].id
        return _party(address, named.user_id or contact["user_id"].id, contact)

    def _system(self, item: Node, party: Party) -> Event:
        system = item["system"]
        new = _party(system["wa_id"].id or system["new_wa_id"].id, system["user_id"].id)
        if new is None:
            return self._ignored(f"system notice with no new address: {system['type'].id}")
        return IdentityChanged(
            number=self._number, id=item["id"].id, old=party, new=new, at=item["timestamp"].time
        )

    def _new_user_id(self, item: Node) -> Event:
        old = _party(item["wa_id"].id, item["user_id"]["previous"].id)
        new = _party(item["wa_id"].id, item["user_id"]["current"].id)
        if old is None or new is None or not new.user_id:
            return self._ignored("user id update with no ids")
        return IdentityChanged(
            number=self._number, id=new.user_id, old=old, new=new, at=item["timestamp"].time
        )

    def _preference(self, item: Node) -> Event:
        party, value = self._party(item["wa_id"].id, item["user_id"].id), item["value"].text
        is_known = item["category"].text == "marketing_messages" and value in {"stop", "resume"}
        if party is None or not is_known:
            return self._ignored("unknown preference, or one with no customer")
        return Preference(self._number, party, wants_offers=value == "resume")

    def _status(self, item: Node) -> Event:
        if item["recipient_type"].text == "group":
            return self._ignored("group")
        tick = _TICKS.get(item["status"].text)
        if tick is None or not item["id"].id:
            return self._ignored(f"unknown status, or one with no id: {item['status'].id}")
        # With no known code, a failed status is a plain refusal, as a 400 is.
        failure = errors.read(item["errors"].first, 400) if tick is Tick.FAILED else None
        return Status(
            number=self._number,
            id=item["id"].id,
            tick=tick,
            at=item["timestamp"].time,
            failure=failure,
            tag=item["biz_opaque_callback_data"].text,
        )


def _party(address: str, user_id: str, contact: Node | None = None) -> Party | None:
    phone = parties.phone(address)
    user_id = user_id or (address if _USER_ID.fullmatch(address) else "")
    if not phone and not user_id:
        return None
    by_id = USER_PREFIX + user_id if parties.is_phone(user_id) else user_id
    name = contact["profile"]["name"].text[: parties.LONGEST_NAME] if contact else ""
    return Party(phone=phone, user_id=user_id, reply_to=address if phone else by_id, name=name)


def _content(item: Node) -> Content | None:
    kind = item["type"].text
    body = item[kind]
    match kind:
        case "text" if body["body"].text:
            return Content(Kind.TEXT, body["body"].text)
        case _ if kind in _FILES and body["id"].id:
            # The payload's own `url` is never used: the id leads to one that Meta vouches for.
            return contents.file(
                Kind(kind),
                body["id"].id,
                body["mime_type"].text,
                body["filename"].text,
                body["caption"].text,
            )
        case "interactive" if (reply := body["list_reply"] or body["button_reply"])["id"].text:
            return options.chosen(reply["id"].text, reply["title"].text)
        case "button" if body["payload"].text or body["text"].text:
            return options.chosen(body["payload"].text, body["text"].text)
        case "location":
            return contents.place(
                body["latitude"].text,
                body["longitude"].text,
                body["name"].text,
                body["address"].text,
            )
        case "contacts":
            return contents.cards(map(_card, body.each))
        case "order":
            goods = (
                f"{p['quantity'].text} × {p['product_retailer_id'].text}"
                for p in body["product_items"].each
            )
            return Content(Kind.ORDER, f"Pedido: {', '.join(goods)}\n{body['text'].text}".strip())
        case "" | "text" | "edit" | "revoke":
            return None
    return Content(Kind.UNSUPPORTED)


def _card(card: Node) -> list[str]:
    phones = (phone["phone"].text for phone in card["phones"].each)
    emails = (email["email"].text for email in card["emails"].each)
    return [card["name"]["formatted_name"].text, *phones, *emails]
