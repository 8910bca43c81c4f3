"""The parts of the case: what the client said, one item at a time."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from consultor.rules.catalog import Domain

REAIS = "R$"
PERCENT = "%"


class Nature(StrEnum):
    """An item's kind. `Kind` is a deliverable's."""

    FACT = "fact"
    PROBLEM = "problem"
    CAUSE = "cause"
    DENIAL = "denial"
    DECISION = "decision"
    GOAL = "goal"
    STEP = "step"
    # It may be a trouble, or the denial of one. Nothing rests on it until it is retyped.
    DOUBT = "doubt"


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


@dataclass(frozen=True)
class Quantity:
    amount: Decimal
    # REAIS, PERCENT, or what is counted, such as "dias".
    unit: str = ""
    period: Period | None = None


@dataclass(frozen=True)
class Noted:
    """An item as it was heard, before it is stored."""

    nature: Nature
    # Exactly as it stands in its source.
    quote: str
    # A part of the firm, such as "plantão", or a step's process. Blank for the firm as a whole.
    subject: str = ""
    quantity: Quantity | None = None
    # Who does a decision or a step.
    owner: str = ""
    due: date | None = None
    # A named fact's name; a decision's or a step's task, without its owner and date.
    label: str = ""
    # A named fact has a key in the session's context, and its value in the client's words.
    # A part's key is not the firm's: "faturamento_plantao" beside "faturamento".
    key: str = ""
    value: str = ""
    domain: Domain | None = None
    # For a cause, a decision or a goal: the quotation of the problem that it is about.
    about: str = ""
    # The attached file that it stands in. Blank for the message itself.
    file: str = ""

    @property
    def text(self) -> str:
        return self.value if self.key else self.quote


@dataclass(frozen=True)
class Correction:
    """A change to a stored item, asked for in the chat."""

    item: int
    # What it becomes, quoting the message that corrects it. None deletes it.
    to: Noted | None
    # Its new wording, where that is not the quotation: the old sentence with the new figure.
    text: str = ""


@dataclass(frozen=True)
class Attached:
    """The text of a file of minutes."""

    name: str
    text: str
