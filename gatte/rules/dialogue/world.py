"""What a decision may know: the message, and facts that are looked up only when needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Protocol

from gatte.rules.business_hours import BusinessHours
from gatte.rules.dialogue.memory import Field
from gatte.rules.intents import Intent, Understanding
from gatte.rules.texts import Wording
from gatte.rules.tickets import TicketState


@dataclass(frozen=True)
class File:
    id: int
    is_audio: bool


@dataclass(frozen=True)
class Heard:
    text: str
    # In the company's zone.
    now: datetime
    files: tuple[File, ...] = ()
    # Something came that could not be fetched or read.
    has_unreadable: bool = False


@dataclass(frozen=True)
class Place:
    """The contact's open escalation."""

    claimed: bool
    complaint: str


@dataclass(frozen=True)
class TicketFacts:
    protocol: str
    state: TicketState
    description: str
    opened: date


@dataclass(frozen=True)
class Question:
    """An agent's question that a ticket is waiting on."""

    protocol: str
    # Nothing was said to the contact after it.
    is_latest: bool


@dataclass(frozen=True)
class CertificateFacts:
    name: str
    expires_on: date


@dataclass(frozen=True)
class Account:
    name: str
    document: str
    services: Sequence[str]
    certificates: Sequence[CertificateFacts]


@dataclass(frozen=True)
class Agenda:
    length: timedelta
    # Other contacts' demos, as start and end.
    taken: Sequence[tuple[datetime, datetime]]


class World(Protocol):
    """Read-only, and limited to what this contact may see."""

    @property
    def wording(self) -> Wording: ...

    @property
    def hours(self) -> BusinessHours: ...

    @property
    def known(self) -> Mapping[Field, str]:
        """Details given in an earlier flow, or set by staff."""

    @property
    def place(self) -> Place | None: ...

    @property
    def awaits_rating(self) -> bool: ...

    @property
    def question(self) -> Question | None: ...

    @property
    def booked_demo(self) -> datetime | None: ...

    @property
    def agenda(self) -> Agenda: ...

    @property
    def accounts(self) -> Sequence[Account]:
        """Empty unless the contact is verified."""

    @property
    def had_privacy_notice(self) -> bool: ...

    @property
    def can_send_mail(self) -> bool: ...

    @property
    def asked_for_code(self) -> bool:
        """Lately, in any conversation."""

    @property
    def may_ask_for_code(self) -> bool: ...

    def opened_by(self, code: str) -> Account | None:
        """None for a wrong code, an old one, and any code after too many tries."""

    def ticket(self, protocol: str) -> TicketFacts | None: ...

    def open_tickets(self) -> Sequence[TicketFacts]: ...

    def latest_ticket(self) -> TicketFacts | None: ...

    def new_protocol(self) -> str: ...

    def understand(self, text: str) -> Understanding: ...

    def glance(self, text: str) -> Understanding:
        """Like `understand`, but cheap enough for every answer in a form: no call to Claude."""

    def answer(self, question: str, topic: Intent) -> str | None:
        """From the knowledge base. No question asks for the topic's overview."""

    def faq_titles(self) -> Sequence[str]: ...

    def smalltalk(self, text: str) -> str | None: ...
