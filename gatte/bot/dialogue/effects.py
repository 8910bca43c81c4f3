"""The changes that a decision asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from gatte.conversations.rules.memory import Slot
from gatte.tickets.rules.states import Priority


@dataclass(frozen=True)
class Remember:
    """Keep these on the contact, for later flows."""

    details: Mapping[Slot, str]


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


@dataclass(frozen=True)
class BookDemo:
    """Books a demo, or moves the one that the contact has."""

    starts_at: datetime


@dataclass(frozen=True)
class CancelDemo:
    pass


@dataclass(frozen=True)
class Escalate:
    reason: str
    collected: Mapping[Slot, str]
    # A team's id. None is the common queue.
    team: int | None = None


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


Effect = (
    Remember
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
)
