"""The changes that a decision asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from gatte.conversations.rules.memory import Slot
from gatte.flows.rules.program import Flow
from gatte.tickets.rules.states import Priority


@dataclass(frozen=True)
class Remember:
    """Keep these on the contact, for later flows."""

    details: Mapping[Slot, str]


@dataclass(frozen=True)
class Answers:
    flow: Flow
    # By slot.
    given: Mapping[str, str]


@dataclass(frozen=True)
class Keep(Answers):
    """Keep these in the contact's own fields."""


@dataclass(frozen=True)
class LabelContact:
    name: str


class Ending(StrEnum):
    COMPLETED = auto()
    LEFT = auto()
    FAILED = auto()


@dataclass(frozen=True)
class EndRun:
    flow: Flow
    version: int
    ending: Ending
    reached: Sequence[str]
    step: str
    answers: Mapping[str, str]
    files: Mapping[str, Sequence[int]]
    results: Mapping[str, object]


@dataclass(frozen=True)
class Correct:
    """Fix a detail on the contact, and on what this conversation has already recorded."""

    slot: Slot
    value: str


@dataclass(frozen=True)
class OpenTicket:
    protocol: str
    name: str
    email: str
    description: str
    priority: Priority
    files: tuple[int, ...]
    own: Answers
    team: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class CommentOnTicket:
    protocol: str
    text: str
    files: tuple[int, ...]
    # It is what an agent's question was waiting for.
    answers: bool = False
    reopens: bool = False


@dataclass(frozen=True)
class SaveLead:
    name: str
    company: str
    interest: str
    email: str
    own: Answers


@dataclass(frozen=True)
class BookDemo:
    starts_at: datetime
    calendar: str
    # The id of the booking that it moves.
    moved: int | None


@dataclass(frozen=True)
class CancelDemo:
    booking: int


@dataclass(frozen=True)
class Escalate:
    reason: str
    collected: Mapping[str, str]
    # A team's id. None is the common queue.
    team: int | None = None
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class FileComplaint:
    protocol: str
    text: str
    files: tuple[int, ...]


@dataclass(frozen=True)
class Rate:
    grade: int | None
    comment: str


@dataclass(frozen=True)
class SendCode:
    document: str


@dataclass(frozen=True)
class AcceptCode:
    """Links the contact to the customer that the code was sent to."""


@dataclass(frozen=True)
class RefuseCode:
    """Uses up one try."""


@dataclass(frozen=True)
class DropCode:
    pass


@dataclass(frozen=True)
class NotePrivacyNotice:
    pass


@dataclass(frozen=True)
class OptOut:
    recipient: int | None


@dataclass(frozen=True)
class OptIn:
    pass


Effect = (
    Remember
    | Keep
    | LabelContact
    | EndRun
    | Correct
    | OpenTicket
    | CommentOnTicket
    | SaveLead
    | BookDemo
    | CancelDemo
    | Escalate
    | FileComplaint
    | Rate
    | SendCode
    | AcceptCode
    | RefuseCode
    | DropCode
    | NotePrivacyNotice
    | OptOut
    | OptIn
)
