"""The shape of the document that holds a firm's menu and flows."""

from enum import StrEnum, auto
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    FiniteFloat,
    JsonValue,
    StringConstraints,
    Tag,
)

from balcao.core.text.normalising import storable
from gatte.tickets.rules.states import Priority

# These keep the seed's state names, and the classifier knows the words that ask for them.
TICKET, LEAD, DEMO = BUILT_IN = ("ticket", "lead", "demo")

MOST_OPTIONS = 20
MOST_FLOWS = 100
MOST_STEPS = 200


def _words(longest: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=longest)


def _one_line(text: str) -> str:
    return " ".join(storable(text).split())


Words = Annotated[str, _words(4000), AfterValidator(storable)]
Line = Annotated[str, _words(500), AfterValidator(_one_line)]
Name = Annotated[str, _words(100), AfterValidator(_one_line)]
Short = Annotated[str, _words(60), AfterValidator(_one_line)]
SlotName = Annotated[str, StringConstraints(pattern=r"^[^\W\d]\w{0,39}$")]
FlowName = Annotated[str, StringConstraints(pattern=r"^\w[\w-]{0,39}$")]


class Type(StrEnum):
    TEXT = auto()
    NAME = auto()
    EMAIL = auto()
    PHONE = auto()
    DOCUMENT = auto()
    NUMBER = auto()
    DATE = auto()
    DATETIME = auto()
    CHOICE = auto()
    YES_NO = auto()
    FILE = auto()


class Action(StrEnum):
    """The first three send the article that is marked for them."""

    COMPANY = auto()
    PRODUCTS = auto()
    PLANS = auto()
    FAQ = auto()
    TICKETS = auto()
    PERSON = auto()


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Ask(Part):
    ask: SlotName
    type: Type = Type.TEXT
    text: Words
    # After an answer that does not fit.
    retry: Words | None = None
    # What staff see beside the answer, and what a customer calls it to correct it.
    label: Short | None = None
    options: Annotated[tuple[Name, ...], Field(max_length=MOST_OPTIONS)] = ()
    optional: bool = False
    # What skipping it stores.
    default: Line | None = None
    keep: bool = False

    @property
    def title(self) -> str:
        named = self.ask.replace("_", " ").strip() or self.ask
        return self.label or (named.upper() if named in ("cpf", "cnpj") else named.capitalize())


class Say(Part):
    say: Words
    file: Name | None = None


class Condition(Part):
    value: Annotated[str, _words(200)]
    equals: bool | int | FiniteFloat | Line | None = None
    present: bool | None = None
    more_than: int | FiniteFloat | None = None
    less_than: int | FiniteFloat | None = None


class If(Part):
    condition: Condition = Field(alias="if")
    then: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = Field((), alias="else")


class Call(Part):
    call: Name
    path: Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)] = ""
    method: Literal["GET", "POST"] = "GET"
    body: dict[str, JsonValue] | None = None
    save: SlotName | None = None
    # A 404 means that nothing was found, and is no failure.
    optional: bool = False


class OpenTicket(Part):
    do: Literal["open_ticket"]
    description: Words | None = None
    priority: Priority | None = None
    team: Name | None = None


class SaveLead(Part):
    do: Literal["save_lead"]


class Book(Part):
    do: Literal["book"]
    calendar: Name | Annotated[tuple[Name, ...], Field(max_length=MOST_OPTIONS)] | None = None
    # Asks which, when there are several.
    text: Words | None = None

    @property
    def calendars(self) -> tuple[str, ...]:
        return (self.calendar,) if isinstance(self.calendar, str) else self.calendar or ()


class Verify(Part):
    do: Literal["verify"]


class Label(Part):
    do: Literal["label"]
    label: Annotated[str, _words(40), AfterValidator(_one_line)]


class HandOver(Part):
    do: Literal["hand_over"]
    team: Name | None = None


class OfferFlow(Part):
    do: Literal["offer"]
    flow: FlowName


class StartFlow(Part):
    do: Literal["start"]
    flow: FlowName
    text: Words | None = None


# Nothing runs after these.
ENDINGS = (HandOver, OfferFlow, StartFlow)
KINDS = ("ask", "say", "if", "call", "do")


def _tag(step: Any) -> str | None:
    if isinstance(step, Part):
        step = step.model_dump(by_alias=True)
    kind = next((each for each in KINDS if each in step), None) if isinstance(step, dict) else None
    return kind and f"<{step['do'] if kind == 'do' else kind}>"


Step = Annotated[
    Annotated[Ask, Tag("<ask>")]
    | Annotated[Say, Tag("<say>")]
    | Annotated[If, Tag("<if>")]
    | Annotated[Call, Tag("<call>")]
    | Annotated[OpenTicket, Tag("<open_ticket>")]
    | Annotated[SaveLead, Tag("<save_lead>")]
    | Annotated[Book, Tag("<book>")]
    | Annotated[Verify, Tag("<verify>")]
    | Annotated[Label, Tag("<label>")]
    | Annotated[HandOver, Tag("<hand_over>")]
    | Annotated[OfferFlow, Tag("<offer>")]
    | Annotated[StartFlow, Tag("<start>")],
    Discriminator(_tag),
]
# What `do` can name.
DEEDS = tuple(
    get_args(kind.model_fields["do"].annotation)[0]
    for kind in Part.__subclasses__()
    if "do" in kind.model_fields
)


class FlowDefinition(Part):
    title: Short | None = None
    description: Annotated[str, StringConstraints(max_length=1000), AfterValidator(_one_line)] = ""
    examples: Annotated[tuple[Line, ...], Field(max_length=100)] = ()
    enabled: bool = True
    offer: Words | None = None
    steps: tuple[Step, ...]


class MenuOption(Part):
    label: Name
    flow: FlowName | None = None
    article: Annotated[int, Field(gt=0, lt=2**31)] | None = None
    team: Name | None = None
    action: Action | None = None


class Definition(Part):
    menu: Annotated[tuple[MenuOption, ...], Field(max_length=MOST_OPTIONS)]
    flows: Annotated[dict[FlowName, FlowDefinition], Field(max_length=MOST_FLOWS)]

    def as_document(self) -> dict[str, Any]:
        """With the keys that its author wrote."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


If.model_rebuild()
