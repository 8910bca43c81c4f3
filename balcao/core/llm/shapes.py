"""Reading a structured answer."""

import json
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

Shape = TypeVar("Shape", bound=BaseModel)


def parse(text: str, shape: type[Shape]) -> Shape:
    """Raises ValueError. Models up to 5.5 may change the letter case of a listed value."""
    try:
        return shape.model_validate_json(text)
    except ValidationError:
        listed = {value.casefold(): value for value in _listed(shape.model_json_schema())}
        return shape.model_validate_json(json.dumps(_respelt(json.loads(text), listed)))


def _listed(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        values = [*schema.get("enum", ()), schema.get("const")]
        yield from (value for value in values if isinstance(value, str))
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from _listed(part)


def _respelt(value: object, listed: dict[str, str]) -> object:
    match value:
        case str():
            return listed.get(value.casefold(), value)
        case list():
            return [_respelt(item, listed) for item in value]
        case dict():
            return {name: _respelt(item, listed) for name, item in value.items()}
    return value
