"""Building what Claude is sent."""

import json
from collections.abc import Callable, Sequence

from balcao.core.models import Message
from balcao.core.rules.text import shorten

CONTEXT_CHARACTERS = 500

# Reads the conversation's recent messages, which only a call to Claude needs.
Context = Callable[[], Sequence[Message]]


def as_data(message: str, context: Context, **more: object) -> str:
    """JSON, so that nothing a customer types can pass for part of the instructions."""
    earlier = [
        {"author": said.author, "text": shorten(said.text, CONTEXT_CHARACTERS)}
        for said in context()
    ]
    return json.dumps({**more, "earlier": earlier, "message": message}, ensure_ascii=False)
