"""What a message was read as."""

from dataclasses import dataclass
from enum import Enum, auto

from consultor.rules.brief import Learned


class Act(Enum):
    STATEMENT = auto()
    # To the question that was left open.
    ANSWER = auto()
    REQUEST = auto()
    QUESTION = auto()
    # Also a request to delete or retype an item, or the settling of a conflict.
    CORRECTION = auto()
    GREETING = auto()
    THANKS = auto()
    # "ok", "pode seguir"
    ASSENT = auto()
    # "não sei"
    SHRUG = auto()
    CHAT = auto()


@dataclass(frozen=True)
class Part:
    text: str
    act: Act


@dataclass(frozen=True)
class Guess:
    """A sector's code, and from 0 to 1 how sure that is."""

    sector: str
    score: float
    # The message says outright what the firm is, so this replaces an earlier guess.
    is_stated: bool = False


@dataclass(frozen=True)
class Heard:
    # The typed message, in order. A file holds no request.
    parts: tuple[Part, ...] = ()
    learned: Learned = Learned()  # noqa: RUF009  # frozen, so safe to share
    guess: Guess | None = None
    # Corrections that fit no item, or several. The reply asks which.
    unclear: tuple[str, ...] = ()
    # How many items past the limit were not noted.
    left_out: int = 0

    def said(self, *acts: Act) -> list[str]:
        return [part.text for part in self.parts if part.act in acts]
