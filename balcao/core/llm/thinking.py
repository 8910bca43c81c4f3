"""How each model is told to think as little as it can."""

import re
from dataclasses import dataclass

# Thinking counts toward `max_tokens`, and is billed only as far as it is used.
ROOM_TOKENS = 2048

_GENERATION = re.compile(r"claude-(?:[a-z]+-)?(\d+)")


@dataclass(frozen=True)
class Thinking:
    is_disabled: bool = False
    is_low_effort: bool = False
    room_tokens: int = 0


def of(model: str) -> Thinking:
    named = _GENERATION.search(model)
    if named is None:
        # A proxy's alias may stand for any model, and every model takes the defaults.
        return Thinking(room_tokens=ROOM_TOKENS)
    if int(named[1]) < 5:
        # These think only when asked to, and several refuse an effort.
        return Thinking()
    if "claude-haiku-5-5" in model:
        return Thinking(is_disabled=True, is_low_effort=True)
    return Thinking(is_low_effort=True, room_tokens=ROOM_TOKENS)
