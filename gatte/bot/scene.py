"""What a turn may know: the message, and facts that are looked up only when needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Protocol

from balcao.core.inference.voice import Unheard
from balcao.core.retrieval.values import Found, Hit
from gatte.bot.knowledge.values import Entry
from gatte.bot.reading.matching import Matcher
from gatte.bot.reading.wishes import Classifiers
from gatte.bot.teaching.rules.lessons import Lessons
from gatte.company.rules.business_hours import BusinessHours
from gatte.company.rules.texts import Wording
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Draft, Expectation, Memory, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules.definition import Call
from gatte.flows.rules.program import Bot, Flow
from gatte.flows.rules.requests import Request
from gatte.sales.rules.slots import Agenda
from gatte.tickets.rules.states import TicketState


@dataclass(frozen=True)
class File:
    id: int
    is_audio: bool = False
    is_image: bool = False


@dataclass(frozen=True)
class Heard:
    text: str
    files: tuple[File, ...] = ()
    # The part of the text that was transcribed.
    spoken: str = ""
    # Why a voice note has no transcript.
    unheard: Unheard | None = None
    # Something came that could not be fetched or read.
    has_unreadable: bool = False
    # The text of an earlier message of ours that it quotes, or whose button it is.
    quoted: str = ""


@dataclass(frozen=True)
class Written:
    """An answer, and the hits that it came from. With none, they did not hold the answer."""

    text: str
    sources: tuple[Hit, ...]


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

    @property
    def is_waiting(self) -> bool:
        return self.state is TicketState.WAITING_CUSTOMER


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
class Booking:
    id: int
    starts_at: datetime
    # Empty for a demo.
    calendar: str


@dataclass(frozen=True)
class Desk:
    """Who would get a hand-over: a team's id, or None for the common queue."""

    team: int | None
    hours: BusinessHours
    # An agent may have the chat at once, and the bot then answers nothing.
    is_routed: bool


class Scene(Protocol):
    """Read-only, and limited to what this contact may see."""

    state: State
    memory: Memory
    # In the company's zone.
    now: datetime

    @property
    def bot(self) -> Bot:
        """The version on which a flow would start."""

    def flow_of(self, draft: Draft) -> Flow: ...

    @property
    def run(self) -> str:
        """Names a flow that starts in this turn, however often the turn is decided."""

    def kept(self, flow: Flow) -> Mapping[str, str]:
        """Answers that the contact's own fields hold."""

    def look_up(self, call: Call, request: Request, occasion: str) -> Any:
        """The reply, which is None when an optional call finds nothing. Raises Missing."""

    def has_file(self, name: str) -> bool: ...

    @property
    def phone(self) -> str | None: ...

    @property
    def wording(self) -> Wording: ...

    @property
    def hours(self) -> BusinessHours: ...

    @property
    def classifiers(self) -> Classifiers: ...

    @property
    def lessons(self) -> Lessons: ...

    @property
    def matcher(self) -> Matcher | None:
        """None unless the firm has flows of its own."""

    @property
    def known(self) -> Mapping[Slot, str]:
        """Details given in an earlier flow, or set by staff."""

    @property
    def place(self) -> Place | None: ...

    def desk(self, asked: str, *, is_complaint: bool, team: str = "") -> Desk: ...

    @property
    def asked_by_staff(self) -> Sequence[Expectation]:
        """What tickets and a closed chat ask of the contact, newest first."""

    @property
    def bookings(self) -> Sequence[Booking]:
        """Those ahead, soonest first."""

    @property
    def booked_demo(self) -> datetime | None:
        """When the first of them starts."""

    def agenda(self, calendar: str, moved: int | None) -> Agenda:
        """Without the booking that is being moved. Raises Missing if the calendar is gone."""

    @property
    def accounts(self) -> Sequence[Account]:
        """Empty unless the contact is verified."""

    def keeps(self, records: Intent) -> bool:
        """Whether the firm has its customers' services, or their certificates, on file."""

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

    def search(self, question: str) -> Found: ...

    def article(self, article_id: int) -> Entry | None: ...

    def passage(self, article_id: int, question: str) -> Entry | None:
        """The article, with the part of it that fits the question."""

    def on_menu(self, option: int) -> Entry | None: ...

    def faq_titles(self) -> Sequence[str]: ...

    def write(self, question: str, hits: Sequence[Hit]) -> Written:
        """Claude's answer from the hits, or else the first one's passage."""

    def smalltalk(self, text: str) -> str | None: ...


def is_with_agent(scene: Scene) -> bool:
    return scene.state is State.HUMAN or bool(scene.place and scene.place.claimed)


def as_hit(entry: Entry) -> Hit:
    """An article that was chosen, and not searched for."""
    return Hit(entry.id, entry.title, entry.text, score=1.0, is_exact=True)
