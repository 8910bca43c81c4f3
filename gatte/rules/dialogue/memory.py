"""What a conversation remembers between turns. It is stored as JSON."""

import datetime as dt
from enum import StrEnum

import pydantic
from pydantic import BaseModel

from gatte.rules.intents import Intent


class Offer(StrEnum):
    """A question outside a form, which only the very next message can answer."""

    PERSON = "person"
    DEMO = "demo"
    DEMO_CANCELLATION = "demo_cancellation"
    PROTOCOL = "protocol"


class Field(StrEnum):
    NAME = "name"
    EMAIL = "email"
    COMPANY = "company"
    INTEREST = "interest"
    DESCRIPTION = "description"
    PRIORITY = "priority"


class Deferred(BaseModel):
    intent: Intent
    question: str


class Awaited(StrEnum):
    DOCUMENT = "document"
    CODE = "code"


class Inquiry(BaseModel):
    """A question about a customer's services or certificates."""

    question: Intent
    # None once it is answered, when another customer's document asks it again.
    awaits: Awaited | None = None
    document: str = ""
    repeated: bool = False


class Draft(BaseModel):
    """The flow in progress."""

    answers: dict[Field, str] = {}
    # The message that started it, unless that was a menu digit.
    opening: str = ""
    invalid: int = 0
    date: dt.date | None = None
    time: dt.time | None = None
    slots: list[dt.datetime] = []


class Memory(BaseModel):
    greeted: bool = False
    misses: int = 0
    offer: Offer | None = None
    draft: Draft = pydantic.Field(default_factory=Draft)
    deferred: list[Deferred] = []
    inquiry: Inquiry | None = None
    # Files for the next ticket, by id.
    files: list[int] = []
    # The ticket that the previous turn opened or added a file to, by protocol.
    fresh_ticket: str = ""
    # The ticket whose question the previous turn answered.
    answered_ticket: str = ""
