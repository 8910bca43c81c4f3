"""What a `call` step asks. A value is escaped for the place where it goes."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from gatte.flows.rules.definition import Call
from gatte.flows.rules.values import PLACEHOLDER, Missing, Value, Values

_DOTS = ("", ".", "..")


@dataclass(frozen=True)
class Request:
    method: str
    # The path and the query, to follow a connection's address.
    target: str
    # JSON, for a POST.
    body: bytes | None = None
    # Whether the reply's JSON is wanted, or only its status.
    is_read: bool = True


def build(call: Call, values: Values) -> Request:
    """Raises Missing."""
    path, mark, query = call.path.partition("?")
    segments = path.split("/")
    filled = [_escaped(each, values) for each in segments]
    # No escape keeps a server from reading these as another folder.
    if any(new in _DOTS and new != old for old, new in zip(segments, filled, strict=True)):
        raise Missing(call.path)
    target = "/".join(filled) + mark + _escaped(query, values)
    body = None if call.method == "GET" else json.dumps(_body(call.body or {}, values)).encode()
    return Request(call.method, target, body, is_read=call.save is not None)


def _escaped(template: str, values: Values) -> str:
    return PLACEHOLDER.sub(lambda found: quote(_text(values(found[1])), safe=""), template)


def _body(part: Any, values: Values) -> Any:
    """A text that is one placeholder takes its value's type."""
    if isinstance(part, dict):
        return {name: _body(each, values) for name, each in part.items()}
    if isinstance(part, list):
        return [_body(each, values) for each in part]
    if not isinstance(part, str):
        return part
    if whole := PLACEHOLDER.fullmatch(part):
        return values(whole[1]).plain
    return PLACEHOLDER.sub(lambda found: _text(values(found[1])), part)


def _text(value: Value) -> str:
    if value.plain is None:
        return ""
    return value.plain if isinstance(value.plain, str) else json.dumps(value.plain)
