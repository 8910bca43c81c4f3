"""The changes that a decision asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from gatte.rules.answers import Priority
from gatte.rules.dialogue.memory import Field


@dataclass(frozen=True)
class Remember:
    """Keep these on the contact, for later flows."""

    details: Mapping[Field, str]


@dataclass(frozen=True)
class Correct:
    """Fix a detail on the contact, and on what this conversation has already recorded."""

    field: Field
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
class AnswerTicket:
    protocol: str
    text: str
    files: tuple[int, ...]


@dataclass(frozen=True)
class AttachToTicket:
    protocol: str
    caption: str
    files: tuple[int, ...]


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
    collected: Mapping[Field, str]


@dataclass(frozen=True)
class FileComplaint:
    protocol: str
    text: str
    files: tuple[int, ...]


@dataclass(frozen=True)
class Rate:
    rating: int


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
    | AnswerTicket
    | AttachToTicket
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
