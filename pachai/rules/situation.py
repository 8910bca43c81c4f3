"""What a reply is written from."""

from collections.abc import Sequence
from dataclasses import dataclass

from pachai.rules.states import Inference, Said


@dataclass(frozen=True)
class Decided:
    """A verdict, in the user's own words."""

    number: int
    pain: str
    value: str
    decision: str = ""
    notes: str = ""
    # The number of the verdict that took its place.
    superseded_by: int | None = None

    @property
    def stands(self) -> bool:
        return self.superseded_by is None


@dataclass(frozen=True)
class Situation:
    product: str
    context: str
    # The product's verdicts that still stand, oldest first.
    verdicts: Sequence[Decided]
    # The current topic: everything since the conversation's last verdict, the new message last.
    history: Sequence[Said]
    inference: Inference
    # The message before this one asked for a pause.
    is_return: bool = False
    is_first_message: bool = False
    # Pachai's replies in the whole conversation, so that none is repeated.
    replies: Sequence[str] = ()
    # A standing verdict that the new message says again, and that nobody was warned of yet.
    repeats: Decided | None = None
