"""Reading a provider's JSON, in which any field can be absent or of the wrong type."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from balcao.core.text.normalising import storable
from gatte.channels.rules.values import Malformed, Request

LONGEST_ID = 200
# Which of Evolution's holds the phone, and which the `@lid`, varies between its releases.
JID_FIELDS = ("remoteJid", "remoteJidAlt", "senderPn", "senderLid", "previousRemoteJid")
ADDRESS_FIELDS = (
    *JID_FIELDS,
    *("from", "to", "wa_id", "recipient_id"),
    *("user_id", "from_user_id", "to_user_id", "recipient_user_id"),
)
# The year 2100. A later time is in milliseconds, or nonsense.
_LAST_SECOND = 4_102_444_800


@dataclass(slots=True)
class Node:
    """A JSON value. What it lacks reads as empty, so a bad item cannot break its batch."""

    value: object = None

    def __getitem__(self, key: str) -> "Node":
        return Node(self.value.get(key) if isinstance(self.value, dict) else None)

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def names(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []

    @property
    def each(self) -> list["Node"]:
        """A list's items. A lone value counts as a list of one."""
        if isinstance(self.value, list):
            return [Node(item) for item in self.value]
        return [] if self.value is None else [self]

    @property
    def first(self) -> "Node":
        return next(iter(self.each), Node())

    @property
    def text(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            return ""
        return storable(str(self.value)).strip()

    @property
    def id(self) -> str:
        """Empty when too long to index: a shortened id could be another message's."""
        return self.text if len(self.text) <= LONGEST_ID else ""

    @property
    def integer(self) -> int | None:
        text = self.text
        return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None

    @property
    def time(self) -> datetime | None:
        # Protocol buffers write a 64-bit number as {"low": …, "high": …}.
        seconds = self.integer or self["low"].integer
        return datetime.fromtimestamp(seconds, UTC) if seconds and seconds < _LAST_SECOND else None


def webhook(body: bytes | str, hook: Callable[[dict[str, Any]], object] | None = None) -> Node:
    try:
        value = json.loads(body, object_hook=hook, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise Malformed("The body is not JSON.") from error
    if not isinstance(value, dict):
        raise Malformed("The body is not a JSON object.")
    return Node(value)


def answer(body: bytes) -> Node:
    """A provider's answer, which reads as empty when it is a proxy's error page."""
    try:
        return webhook(body)
    except Malformed:
        return Node()


def without(body: bytes, names: Collection[str]) -> str:
    """A webhook's body less some fields, at any depth and in any case."""
    kept = webhook(body, lambda found: {k: v for k, v in found.items() if k.lower() not in names})
    try:
        return json.dumps(kept.value, separators=(",", ":"))
    except RecursionError as error:
        raise Malformed("The body is nested too deeply.") from error


def less_party(body: str, is_theirs: Callable[[str], bool]) -> Any:
    """A stored webhook with one customer's items emptied. The other items keep their places."""

    def emptied(item: dict[str, Any]) -> dict[str, Any]:
        # Evolution names the sender one level down, and `key` has been emptied already.
        named = (Node(item)[name].text for name in ADDRESS_FIELDS if name in item)
        return {} if item.get("key") == {} or any(map(is_theirs, named)) else item

    return webhook(body, emptied).value


def encode(document: object) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode()


def extended(request: Request, **fields: object) -> Request:
    """With more fields in its JSON body."""
    return replace(request, body=encode(json.loads(request.body or b"{}") | fields))
