"""What Claude may look up before it answers."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

# In one request, over all its rounds.
MOST_USES = 4


@dataclass(frozen=True)
class Tool:
    """It must change nothing: a turn can be decided more than once."""

    name: str
    description: str
    shape: type[BaseModel]
    # Takes an instance of `shape`, and returns what JSON can hold.
    run: Callable[[Any], object]


@dataclass(frozen=True)
class Use:
    id: str
    name: str
    given: object


def result(use: Use, tools: Sequence[Tool], number: int) -> dict[str, Any]:
    """The block that answers a use, the first of which is number 1. Every use needs one."""
    block = {"type": "tool_result", "tool_use_id": use.id}
    tool = next((each for each in tools if each.name == use.name), None)
    if tool is None or number > MOST_USES:
        cause = "No more look-ups. Answer now." if tool else "There is no such tool."
        return {**block, "content": cause, "is_error": True}
    try:
        given = tool.shape.model_validate(use.given)
    except ValidationError as error:
        return {**block, "content": error.json(include_url=False), "is_error": True}
    return {**block, "content": json.dumps(tool.run(given), ensure_ascii=False)}
