"""What a reader makes of a message. Both readers give these, and the policy runs them."""

from collections.abc import Sequence
from dataclasses import dataclass

from balcao.core.retrieval.values import Hit
from gatte.bot.position import Own
from gatte.bot.reading.acts import Act
from gatte.bot.reading.mood import Mood
from gatte.bot.scene import Heard
from gatte.conversations.rules.intents import PRIORITY, Intent, resolve
from gatte.conversations.rules.memory import Expectation, Kind, Offer, Slot
from gatte.flows.rules.definition import DEMO, LEAD, TICKET
from gatte.flows.rules.program import MOVE

# The confidence that a request needs to have consequences.
EXPLICIT = 0.5


@dataclass(frozen=True, kw_only=True)
class _Command:
    # The part of the message that carries it.
    words: str = ""
    confidence: float = 1.0
    mood: Mood = Mood.PLAIN

    @property
    def is_explicit(self) -> bool:
        return self.mood is Mood.PLAIN and self.confidence >= EXPLICIT


@dataclass(frozen=True)
class Answer(_Command):
    """`words` is the question. The first hit is sent, unless Claude writes from them all."""

    hits: tuple[Hit, ...]
    # OPEN_TICKET when the article is to solve a problem.
    topic: Intent = Intent.FAQ


@dataclass(frozen=True)
class Suggest(_Command):
    hits: tuple[Hit, ...]
    topic: Intent = Intent.FAQ


@dataclass(frozen=True)
class Start(_Command):
    flow: str
    # For a move, the id of the booking that was just made.
    booking: int | None = None
    # The firm's other flows that the words fit nearly as well.
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fill(_Command):
    slot: Slot | Own
    # None withdraws the answer, so that it is asked for again.
    value: str | None
    is_doubtful: bool = False
    is_correction: bool = False


@dataclass(frozen=True)
class Skip(_Command):
    pass


@dataclass(frozen=True)
class Back(_Command):
    pass


@dataclass(frozen=True)
class Cancel(_Command):
    """Whatever is under way, or else the booked demo."""

    is_of_demo: bool = False
    # The id of the booking, when it has been confirmed which.
    booking: int | None = None


@dataclass(frozen=True)
class Confirm(_Command):
    asked: Expectation
    agrees: bool


@dataclass(frozen=True)
class Menu(_Command):
    option: int | None = None


@dataclass(frozen=True)
class Query(_Command):
    """About the contact's own tickets, demo, services or certificates."""

    about: Intent
    protocol: str = ""
    # They also ask for a change that only staff can make.
    wants_change: bool = False


@dataclass(frozen=True)
class ReplyToTicket(_Command):
    asked: Expectation
    # "um momento" is kept for the agent, and the question stands.
    is_answer: bool = True


@dataclass(frozen=True)
class Rate(_Command):
    # None for a comment alone, or a grade off the scale.
    grade: int | None
    comment: str = ""


@dataclass(frozen=True)
class HandOver(_Command):
    is_leaving: bool = False
    team: str = ""


@dataclass(frozen=True)
class Complain(_Command):
    pass


@dataclass(frozen=True)
class OptOut(_Command):
    """Of campaigns."""

    # The id of their place in the last one that they got.
    recipient: int | None = None
    # A web chat's visitor: nothing says which phone the campaigns reach them on.
    is_anonymous: bool = False


@dataclass(frozen=True)
class OptIn(_Command):
    pass


@dataclass(frozen=True)
class Chat(_Command):
    act: Act


@dataclass(frozen=True)
class Unsure(_Command):
    """No answer was found, or the message fits none or several of the expectations `among`."""

    topic: Intent = Intent.UNKNOWN
    among: tuple[Expectation, ...] = ()


Command = (
    Answer
    | Suggest
    | Start
    | Fill
    | Skip
    | Back
    | Cancel
    | Confirm
    | Menu
    | Query
    | ReplyToTicket
    | Rate
    | HandOver
    | Complain
    | OptOut
    | OptIn
    | Chat
    | Unsure
)

Commands = Sequence[Command]

# A firm's own flow has no intent: a turn names it in `flow`.
_STARTS = {
    TICKET: Intent.OPEN_TICKET,
    LEAD: Intent.CAPTURE_LEAD,
    **dict.fromkeys((DEMO, MOVE), Intent.SCHEDULE_DEMO),
}
_ACCEPTED: dict[str, Intent] = {
    Offer.PERSON: Intent.HUMAN_REQUEST,
    Offer.COMPLAINT: Intent.COMPLAINT_FORMAL,
    Offer.DEMO_CANCELLATION: Intent.SCHEDULE_DEMO,
    **_STARTS,
}


def intent_of(command: Command) -> Intent | None:
    """None for what answers a question, and asks for nothing."""
    match command:
        case Answer(topic=intent) | Suggest(topic=intent) | Query(about=intent):
            return intent
        case Unsure(topic=intent, among=()):
            return intent
        case Start():
            return _STARTS.get(command.flow)
        case Cancel(is_of_demo=True):
            return Intent.SCHEDULE_DEMO
        case Confirm(agrees=True) if command.asked.kind is Kind.OFFER:
            return _ACCEPTED.get(command.asked.subject)
        case Menu():
            return Intent.MENU_OPEN if command.option is None else Intent.MENU_OPTION
        case HandOver():
            return Intent.HUMAN_REQUEST
        case Complain():
            return Intent.COMPLAINT_FORMAL
        case Chat():
            return command.act.intent
    return None


@dataclass(frozen=True)
class Reading:
    message: Heard
    commands: tuple[Command, ...]
    # What the message answered.
    expectation: Expectation | None = None
    # The passages that were weighed.
    hits: tuple[Hit, ...] = ()
    # A grammar, an example or a title settles it, so Claude has nothing to add.
    is_certain: bool = False
    by_claude: bool = False

    @property
    def intents(self) -> list[Intent]:
        """Each once, the winner first."""
        found = {intent for command in self.commands if (intent := intent_of(command))}
        return sorted(found, key=PRIORITY.index)

    @property
    def intent(self) -> Intent:
        return resolve(self.intents)

    @property
    def confidence(self) -> float:
        """How sure the reader is of the winner, from 0 to 1."""
        winner = self.intent
        return max((c.confidence for c in self.commands if intent_of(c) is winner), default=0.0)
