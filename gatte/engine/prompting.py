"""Building what Claude is sent."""

import json
from collections.abc import Callable, Sequence

from balcao.core.models import Message
from balcao.core.rules.text import shorten
from gatte.rules import codes

CONTEXT_CHARACTERS = 500

# Reads the conversation's recent messages, which only a call to Claude needs.
Context = Callable[[], Sequence[Message]]


def as_data(message: str, context: Context, **more: object) -> str:
    """JSON, so that nothing a customer types can pass for part of the instructions.

    Whatever could be a verification code is hidden.
    """
    earlier = [
        {"author": said.author, "text": shorten(codes.hide(said.text), CONTEXT_CHARACTERS)}
        for said in context()
    ]
    return json.dumps(
        {**more, "earlier": earlier, "message": codes.hide(message)}, ensure_ascii=False
    )
