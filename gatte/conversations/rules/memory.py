"""What a conversation remembers between turns. It is stored as JSON."""

import datetime as dt
import hashlib
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from gatte.conversations.rules.intents import Intent


class Slot(StrEnum):
    NAME = "name"
    EMAIL = "email"
    COMPANY = "company"
    INTEREST = "interest"
    DESCRIPTION = "description"
    PRIORITY = "priority"
    DOCUMENT = "document"
    CODE = "code"
    WHEN = "when"
    CONFIRMATION = "confirmation"


# Each of these is a field of the contact (`contacts.KEPT`), kept for the next flow.
KEPT = (Slot.NAME, Slot.EMAIL, Slot.COMPANY)
# These are about the person, and outlast the flow that asked for them.
PERSONAL = (*KEPT, Slot.DOCUMENT)


class Kind(StrEnum):
    """What would answer an expectation."""

    # The value of the slot that is its subject.
    STEP = "step"
    # Yes or no, to the `Offer` that is its subject.
    OFFER = "offer"
    # Yes or no, to the values in doubt.
    VALUES = "values"
    # Yes or no, to "did that solve it?". With no subject it was not asked, and only a no counts.
    SOLVED = "solved"
    # One of its options: an article's title.
    TITLES = "titles"
    # One of its options: the expectation that a message was meant for.
    WHICH = "which"
    # The next three are about the ticket whose protocol is their subject.
    TICKET_QUESTION = "ticket_question"
    TICKET_RESOLUTION = "ticket_resolution"
    TICKET_DETAILS = "ticket_details"
    # Another day or time for the booking just made, whose own is the subject.
    BOOKING = "booking"
    RATING = "rating"
    PROTOCOL = "protocol"
    DOCUMENT = "document"
    CODE = "code"


class Offer(StrEnum):
    """Any other offer is a flow's name."""

    PERSON = "person"
    COMPLAINT = "complaint"
    DEMO_CANCELLATION = "demo_cancellation"


class Option(BaseModel):
    model_config = ConfigDict(frozen=True)

    key: str
    label: str


class Expectation(BaseModel):
    """Something that was asked, by whom, when, and what would answer it."""

    model_config = ConfigDict(frozen=True)

    kind: Kind
    subject: str = ""
    # In the words that the customer read.
    question: str = ""
    options: tuple[Option, ...] = ()
    by_agent: bool = False
    at: dt.datetime | None = None
    # The customer's words that led to it, which its answer acts on.
    about: str = ""
    # Nothing else was asked or answered after it.
    is_latest: bool = True

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.subject}"


class Deferred(BaseModel):
    intent: Intent
    question: str


class Topic(BaseModel):
    """The last answer, which a follow-up goes on from."""

    article: int
    question: str
    title: str


class Inquiry(BaseModel):
    """A question about a customer's services or certificates."""

    question: Intent
    # DOCUMENT or CODE. None once it is answered, when another customer's document asks it again.
    awaits: Kind | None = None
    document: str = ""
    repeated: bool = False


class Draft(BaseModel):
    """The flow in progress."""

    flow: str = ""
    # The id of the version that it began on, and what tells this run from any other.
    version: int = 0
    run: str = ""
    # Steps, by key: the one that waits, the way to it, the part of that way which cannot be
    # undone, and all that it ever came to.
    step: str = ""
    trail: list[str] = []
    settled: list[str] = []
    reached: list[str] = []
    # By step: a digest of what it last said or asked, and the values that it gave.
    done: dict[str, str] = {}
    found: dict[str, dict[str, Any]] = {}
    # What the readers know in any message, and the flow's other slots.
    answers: dict[Slot, str] = {}
    own: dict[str, str] = {}
    # Those of `answers` that the flow does not keep, which may be someone else's.
    fleeting: list[Slot] = []
    # The flow's own answers as staff read them, and the ids of their files.
    told: dict[str, str] = {}
    files: dict[str, list[int]] = {}
    # The document that a code was sent for.
    code_for: str = ""
    calendar: str = ""
    # The id of the booking on that calendar which is being moved.
    moved: int | None = None
    # The message that started it, unless that was a menu digit.
    opening: str = ""
    # The step's question, as it was last asked.
    question: str = ""
    # Any words answer it, and they may come in several messages.
    is_open_ended: bool = False
    invalid: int = 0
    date: dt.date | None = None
    time: dt.time | None = None
    slots: list[dt.datetime] = []

    @property
    def details(self) -> dict[Slot, str]:
        return {slot: value for slot, value in self.answers.items() if slot not in self.fleeting}

    def is_news(self, step: str, content: str) -> bool:
        """Whether a step has yet to say or ask this. From now on, it has."""
        digest = hashlib.sha256(content.encode()).hexdigest()[:16]
        earlier, self.done[step] = self.done.get(step), digest
        return earlier != digest

    def forget_time(self) -> None:
        self.date, self.time, self.slots = None, None, []


class Memory(BaseModel):
    greeted: bool = False
    misses: int = 0
    # The bot's own standing question, besides a flow's step.
    asked: Expectation | None = None
    draft: Draft = Field(default_factory=Draft)
    # Said outside a form, and not to be asked for.
    given: dict[Slot, str] = {}
    # Heard, or mended, and so not stored until the customer confirms them.
    doubted: dict[Slot, str] = {}
    deferred: list[Deferred] = []
    topic: Topic | None = None
    # The titles of the articles that were sent for a problem, for its ticket.
    tried: list[str] = []
    inquiry: Inquiry | None = None
    # The flow whose look-up has just failed, and which can be tried again.
    failed: str = ""
    # Files for the next ticket, by id.
    files: list[int] = []

    @property
    def collected(self) -> dict[str, str]:
        """What the customer has told, in a form or outside one. A flow's own slots go by label."""
        told = (*self.draft.told.items(), *(self.given | self.draft.answers).items())
        return {name: value for name, value in told if value}

    @property
    def details(self) -> dict[Slot, str]:
        """The part of that which is about them."""
        return self.given | self.draft.details

    def forget_problem(self) -> None:
        """What was told of one problem, and tried for it, must not end up in another's ticket."""
        self.tried = []
        self.given.pop(Slot.DESCRIPTION, None)
        self.given.pop(Slot.PRIORITY, None)

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """Format 1 has a key for each kind of standing question."""
        if offer := stored.get("offer"):
            asked = {"kind": offer} if offer == Kind.PROTOCOL else {"kind": Kind.OFFER}
            return {**stored, "asked": {**asked, "subject": offer}}
        if protocol := stored.get("fresh_ticket") or stored.get("answered_ticket"):
            return {**stored, "asked": {"kind": Kind.TICKET_DETAILS, "subject": protocol}}
        return stored
