"""A look-up's body as lines to type."""

import json
from typing import Any


def lines_of(body: dict[str, Any]) -> str:
    return "\n".join(f"{name} = {_written(value)}" for name, value in body.items())


def body_of(lines: str) -> dict[str, Any]:
    pairs = (line.partition("=") for line in lines.splitlines() if line.strip())
    return {name.strip(): _read(value.strip()) for name, _, value in pairs}


def _written(value: Any) -> str:
    is_plain = isinstance(value, str) and value.isprintable() and _read(value.strip()) == value
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)


def _read(typed: str) -> Any:
    try:
        value = json.loads(typed)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return typed
    return value
