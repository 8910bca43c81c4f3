"""An article as the dialogue sees it."""

from dataclasses import dataclass

from gatte.conversations.rules.intents import Intent


@dataclass(frozen=True)
class Entry:
    id: int
    title: str
    topic: Intent
    questions: tuple[str, ...]
    # The passage to send, with `{company}` and `{hours}` still to be filled in.
    text: str
    is_sample: bool = False
