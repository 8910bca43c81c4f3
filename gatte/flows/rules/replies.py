"""What another system answered, as JSON that is safe to keep and to show."""

import json
import math
import re
from collections.abc import Collection, Iterator, Mapping
from email.message import Message
from typing import Any

DEEPEST = 50
HIDDEN = "[oculto]"
# A shorter one may be an ordinary word or number.
SHORTEST_SECRET = 8
_CREDENTIAL = re.compile("auth|key|chave|token|secret|pass|senha|cookie", re.IGNORECASE)


class TooDeep(ValueError):
    pass


def read(body: bytes, content_type: str, headers: Mapping[str, str]) -> Any:
    """Raises ValueError. A system may echo the `headers` that it got: credentials are hidden."""
    secrets = [
        part
        for name, value in headers.items()
        for part in (value, value.rpartition(" ")[2])
        if _CREDENTIAL.search(name) and len(part) >= SHORTEST_SECRET
    ]
    try:
        return _cleaned(json.loads(_decoded(body, content_type)), secrets, DEEPEST)
    except RecursionError:
        raise TooDeep from None


def fields(reply: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value, under the path by which a step names it."""
    if reply and isinstance(reply, dict | list):
        for name, each in reply.items() if isinstance(reply, dict) else enumerate(reply):
            yield from fields(each, f"{path}.{name}" if path else str(name))
    else:
        yield path, reply


def _decoded(body: bytes, content_type: str) -> str | bytes:
    """Older Brazilian systems answer in Latin-1, and say so."""
    declared = Message()
    declared["Content-Type"] = " ".join(content_type.split())
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        is_latin = declared.get_content_charset() in ("iso-8859-1", "latin1", "windows-1252")
        return body.decode("cp1252") if is_latin else body


def _cleaned(part: Any, secrets: Collection[str], depth: int) -> Any:
    if isinstance(part, dict | list) and not depth:
        raise TooDeep
    match part:
        case dict():
            return {
                _cleaned(name, secrets, 0): _cleaned(each, secrets, depth - 1)
                for name, each in part.items()
            }
        case list():
            return [_cleaned(each, secrets, depth - 1) for each in part]
        case float() if not math.isfinite(part):
            raise ValueError("JSON has no such number.")
        case str():
            for secret in secrets:
                part = part.replace(secret, HIDDEN)
    return part
