"""Reading a message without Claude: expectations first, then the search and the classifier."""

from dataclasses import replace

from gatte.bot.commands import (
    Answer,
    Cancel,
    Chat,
    Command,
    Commands,
    Complain,
    Confirm,
    Fill,
    HandOver,
    Menu,
    Query,
    Rate,
    Reading,
    ReplyToTicket,
    Start,
    Suggest,
    Unsure,
)
from gatte.bot.expectations import standing
from gatte.bot.position import Own
from gatte.bot.reading import (
    digits,
    evidence,
    own_slots,
    ratings,
    replies,
    requests,
    slots,
)
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import STALLING, SURE, Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.people import names_a_person
from gatte.bot.scene import Heard, Scene, is_with_agent
from gatte.channels.rules import options
from gatte.contacts.rules import codes
from gatte.conversations.rules.intents import ESCALATING, INFORMATIVE, Intent
from gatte.conversations.rules.memory import Expectation, Kind, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules import menus
from gatte.flows.rules.definition import BUILT_IN, Type
from gatte.flows.rules.program import MOVE
from gatte.tickets.rules import protocols

# Inside a form a name or a description can sound like a request for a person, which so needs more.
SURE_IN_A_FLOW = 0.7
# "meu nome é", "email", "cnpj": a message with more words than these also says something else.
WORDS_AROUND_VALUES = 4
# Any words could be these, so only a typed value at their step is certain without Claude.
_FREE = (Slot.DESCRIPTION, Slot.INTEREST)
_CLAIMED: dict[Type, set[Slot | Own]] = {
    Type.NAME: {Slot.NAME},
    Type.EMAIL: {Slot.EMAIL},
    **{kind: {Slot.DOCUMENT} for kind in (Type.DOCUMENT, Type.PHONE, Type.NUMBER)},
}


def read(message: Heard, scene: Scene) -> Reading:
    clues = Clues(_as_meant(message, scene), scene)
    if scene.state is State.CLOSED:
        asked = next((each for each in scene.asked_by_staff if each.kind is Kind.RATING), None)
        rates = ratings.read(clues.text, scene.classifiers, is_latest=True) if asked else []
        return Reading(message, tuple(rates or [Chat(Act.THANKS)]), asked, is_certain=True)
    if is_with_agent(scene):
        return Reading(message, tuple(_for_the_record(clues)), is_certain=True)

    # What a list offered, in the list's own words, is never a wish for anything else.
    if picked := own_slots.picks(clues.at, clues) if clues.at else requests.from_menu(clues):
        return Reading(message, tuple(picked), _step(clues) if clues.at else None, is_certain=True)
    answered, commands = None, _calls_a_person(clues)
    if not commands:
        answered, commands = replies.fitting(clues)
    if not commands and clues.text:
        commands = _as_number(clues) or requests.read(clues)
        if clues.at:
            answered, commands = _aside(clues, commands)
    commands = with_own_values(clues, _with_volunteered(clues, commands))
    hits = clues.found.hits if clues.was_searched else ()
    return Reading(message, tuple(commands), answered, hits, _is_certain(clues, commands))


def with_own_values(clues: Clues, commands: list[Command]) -> list[Command]:
    """Add what a message gives for the other slots of the flow that it starts, or is in."""
    flow, said = clues.at.flow if clues.at else None, clues
    for each in () if clues.at else commands:
        if isinstance(each, Start):
            flow = flow or clues.scene.bot.serving(each.flow)
        elif isinstance(each, Confirm) and each.agrees and each.asked.kind is Kind.OFFER:
            flow = clues.scene.bot.flows.get(each.asked.subject)
            said = Clues(Heard(each.asked.about), clues.scene)
    if flow is None or len(flow.asks) == len(flow.roles):
        return commands
    taken = {each.slot for each in commands if isinstance(each, Fill)}
    fills = [e for e in own_slots.volunteered(flow, said, clues.at) if e.slot not in taken]
    is_missed = any(isinstance(each, Unsure) and each.among for each in commands)
    return [*fills, *(e for e in commands if not (fills and is_missed and isinstance(e, Unsure)))]


def _with_volunteered(clues: Clues, commands: Commands) -> list[Command]:
    """Add the values that a message gives unasked. One that only gives them was understood."""
    taken = {each.slot for each in commands if isinstance(each, Fill)}
    if any(isinstance(each, ReplyToTicket | Rate) for each in commands):
        return list(commands)
    # A second e-mail is not the first one corrected, and a phone may pass for a CPF.
    if clues.at and clues.at.ask and any(isinstance(slot, Own) for slot in taken):
        taken |= _CLAIMED.get(clues.at.ask.type, set()) | set(clues.scene.memory.draft.answers)
    if any(
        isinstance(each, Fill) and each.is_correction and isinstance(each.slot, Own)
        for each in commands
    ):
        return list(commands)
    fills = [each for each in slots.volunteered(clues) if each.slot not in taken]
    rest = slots.besides(fills, clues)
    is_plain = clues.wish.act in (Act.DETAIL, Act.UNKNOWN) or (
        len(rest) <= 1
        and not clues.is_request
        and not clues.is_title
        and clues.wish.act is not Act.PROBLEM
    )
    is_all_said = is_plain and not clues.is_question and len(rest) <= WORDS_AROUND_VALUES
    if any(each.is_correction for each in fills) or (fills and is_all_said):
        commands = [
            each
            for each in commands
            if isinstance(each, Fill | HandOver | Complain) or _starts_own_flow(each)
        ]
    elif fills:
        commands = [each for each in commands if not isinstance(each, Chat)]
    return [*fills, *commands]


def _starts_own_flow(command: Command) -> bool:
    return isinstance(command, Start) and command.flow not in (*BUILT_IN, MOVE)


def _step(clues: Clues) -> Expectation:
    return next(each for each in standing(clues.scene) if each.kind is Kind.STEP)


def _as_meant(message: Heard, scene: Scene) -> Heard:
    """A digit that answers a list which no longer stands means what that list called it."""
    listed = options.question(message.quoted)
    digit = digits.choice(message.text.strip(), up_to=len(listed.options)) if listed else None
    if not (listed and digit) or menus.text(scene.bot, scene.wording) in message.quoted:
        return message
    if any(each.question and each.question in message.quoted for each in standing(scene)):
        return message
    label = next((option.label for option in listed.options if option.id == str(digit)), None)
    return replace(message, text=label) if label else message


def _calls_a_person(clues: Clues) -> Commands:
    """These come before any question that was asked."""
    wish, in_flow = clues.wish, clues.at is not None
    is_refused = wish.mood is Mood.NEGATION and wish.act is not Act.PERSON
    is_faint = not wish.is_certain and (wish.confidence < SURE_IN_A_FLOW or " " not in clues.text)
    if wish.act.intent not in ESCALATING or is_refused or (in_flow and is_faint):
        return ()
    # "o PDV trava, me liguem" is what the form asked for, and a ticket is how they get the call.
    is_told = in_flow and any(each.act is Act.PROBLEM for each in clues.wishes)
    if is_told and wish.act is not Act.COMPLAINT and not names_a_person(wish.clause):
        return ()
    if not evidence.holds(wish, clues):
        return ()
    escalating = (each for each in clues.wishes if each.act.intent in ESCALATING)
    # What is only hinted at is weighed with the rest of the message, and with what was asked.
    called = [
        command
        for each in escalating
        if (command := requests.action(each, clues)).is_explicit or each.act is Act.PERSON
    ]
    if not called:
        return ()
    rating = [each for each in standing(clues.scene) if each.kind is Kind.RATING]
    rates = [c for asked in rating for c in replies.tried(asked, clues) if isinstance(c, Rate)]
    status = [Query(Intent.CHECK_TICKET, clues.protocol)] if clues.protocol else []
    return [*(rate for rate in rates if rate.grade), *called, *status]


def _for_the_record(clues: Clues) -> Commands:
    """While a person has the conversation, little is for the bot, and it asks nothing."""
    wish, place = clues.wish, clues.scene.place
    is_held = bool(place and place.claimed)
    if wish.act is Act.COMPLAINT:
        return [requests.action(wish, clues)]
    if wish.act is Act.MENU and wish.is_certain and not is_held:
        return [Menu()]
    if wish.act is Act.PERSON or not clues.scene.asked_by_staff:
        return ()
    asked, commands = replies.fitting(clues)
    # Once an agent has said something else in the chat, the customer is answering that.
    if asked is None or (is_held and not asked.is_latest):
        return ()
    return [each for each in commands if isinstance(each, ReplyToTicket)]


def _as_number(clues: Clues) -> Commands:
    """Digits alone, unasked, are a code that came late or one of the contact's protocols."""
    code = codes.find(clues.text) if codes.stands_alone(clues.text) else None
    if code and clues.scene.asked_for_code:
        return [Fill(Slot.CODE, code)]
    protocol = None if any(map(str.isalpha, clues.text)) else protocols.find_bare(clues.text)
    if protocol and clues.scene.ticket(protocol):
        return [Query(Intent.CHECK_TICKET, protocol)]
    return ()


def _aside(clues: Clues, commands: Commands) -> tuple[Expectation | None, Commands]:
    """Inside a flow, what is no clear request of its own is a wrong answer to the step."""
    step = _step(clues)
    kept = [each for each in commands if _is_aside(each, clues)]
    if clues.says(Act.GREETING):
        return None, [Chat(Act.GREETING)]
    if kept or clues.message.files:
        return None, kept
    return step, [Unsure(among=(step,))]


def _is_aside(command: Command, clues: Clues) -> bool:
    match command:
        case Menu(option=int()):
            return bool(clues.message.quoted)
        case Answer() | Suggest() | Unsure() if clues.at and clues.at.slot is Slot.PRIORITY:
            return clues.found.is_strong  # Any other question is about the priorities.
        case Answer() | Suggest():
            return (
                clues.is_question or clues.found.is_strong or clues.wish.act.intent in INFORMATIVE
            )
        case Unsure():
            return clues.is_question and command.topic in INFORMATIVE
        case Chat():
            return (
                command.act in (*STALLING, Act.HAS_QUESTION, Act.THANKS)
                and command.confidence >= 0.5
            )
        case Start() if clues.at and _is_the_same(command.flow, clues):
            return clues.wish.is_certain and clues.wish.act is not Act.PROBLEM
        case Cancel(is_of_demo=True) if command.is_explicit:
            return True
        case Complain() | HandOver() | Cancel(is_of_demo=True):
            return clues.weight(clues.wish) >= SURE
        case Fill():
            return command.slot is Slot.CODE
    return command.confidence >= SURE


def _is_the_same(name: str, clues: Clues) -> bool:
    at = clues.at
    flow = clues.scene.bot.serving(name)
    return bool(at and (at.is_booking if name == MOVE else flow and flow.name == at.flow.name))


def _is_certain(clues: Clues, commands: Commands) -> bool:
    if any(file.is_image for file in clues.message.files):
        if clues.at and clues.at.ask and clues.at.ask.type is Type.FILE:
            return not clues.text
        return any(isinstance(each, ReplyToTicket) for each in commands)
    is_example = clues.wish.is_certain and clues.wish.confidence > 0
    has_no_words = clues.digit is not None or not any(map(str.isalpha, clues.text))
    is_example |= not clues.at and any(each.is_exact for each in clues.matches)
    if is_example or has_no_words or clues.protocol:
        return True
    is_short = len(clues.text.split()) <= 5 and not (clues.at and clues.at.is_free_text)
    if commands and all(isinstance(each, Fill) and each.slot not in _FREE for each in commands):
        return is_short
    return clues.was_searched and clues.is_title
