"""A message inside a flow: an answer, a command, a correction or a side question."""

from collections.abc import Callable
from dataclasses import dataclass

from gatte.rules import answers, certain, dates, protocols
from gatte.rules.answers import Command, DemoChange
from gatte.rules.dialogue import booking, forms, handover, informing, menu, queries
from gatte.rules.dialogue.memory import Draft, Offer
from gatte.rules.dialogue.talk import Talk
from gatte.rules.intents import INFORMATIVE, Intent
from gatte.rules.states import DEMO_STEPS, LEAD_STEPS, TICKET_STEPS, State
from gatte.rules.texts import Text

INVALID_BEFORE_OFFER = 3
# A wrong answer that is not phrased as a question is a side request only when this is sure.
SURE = 0.7
# In words. Anything longer that the rules let through is taken as the answer.
LONGEST_REQUEST = 15

STARTED_BY = {
    **dict.fromkeys(TICKET_STEPS, Intent.OPEN_TICKET),
    **dict.fromkeys(LEAD_STEPS, Intent.CAPTURE_LEAD),
    **dict.fromkeys(DEMO_STEPS, Intent.SCHEDULE_DEMO),
}


@dataclass(frozen=True)
class Flow:
    accept: Callable[[Talk], bool]
    ask: Callable[[Talk], None]
    ask_again: Callable[[Talk], None]
    back: Callable[[Talk], bool]


FORM = Flow(forms.accept, forms.ask, forms.ask_again, forms.back)
BOOKING = Flow(booking.accept, booking.ask, booking.ask_again, booking.back)


def respond(talk: Talk) -> None:
    flow = BOOKING if talk.state in DEMO_STEPS else FORM
    if _accepts_person(talk) or _asks_for_person(talk):
        talk.take_as(Intent.HUMAN_REQUEST)
        handover.escalate(talk)
    elif _steer(talk, flow) or flow.accept(talk):
        talk.draft.invalid = 0
    elif talk.heard.files:
        forms.extend_description(talk)
        flow.ask(talk)
    elif not _serve_aside(talk, flow):
        talk.draft.invalid += 1
        forms.extend_description(talk)
        flow.ask_again(talk)
        if talk.draft.invalid >= INVALID_BEFORE_OFFER:
            talk.offer(Offer.PERSON, Text.OFFER_PERSON_IN_FLOW)


def _asks_for_person(talk: Talk) -> bool:
    """The rules miss some requests, which would then be saved as a name or a description."""
    if not 2 <= len(talk.text.split()) <= LONGEST_REQUEST:
        return False
    found = talk.world.glance(talk.text)
    return found.intents == (Intent.HUMAN_REQUEST,) and found.confidence >= SURE


def _accepts_person(talk: Talk) -> bool:
    # At the confirmation a "sim" confirms, and a digit always answers the step.
    return (
        talk.offered is Offer.PERSON
        and talk.state is not State.DEMO_FLOW_S2
        and certain.menu_digit(talk.text) is None
        and len(talk.text.split()) <= 3
        and answers.yes_no(talk.text) is True
        and dates.read(talk.text, talk.heard.now) is None
    )


def _steer(talk: Talk, flow: Flow) -> bool:
    """Handle a message that is about the flow rather than an answer to it."""
    match answers.command(talk.text):
        case Command.CANCEL:
            _cancel(talk)
            return True
        case Command.BACK if flow.back(talk):
            return True
        case Command.BACK | Command.MENU:
            talk.take_as(Intent.MENU_OPEN)
            talk.memory.draft = Draft()
            informing.answer_deferred(talk)
            menu.show(talk)
            return True
    if talk.state in TICKET_STEPS and answers.drops_ticket(talk.text):
        _cancel(talk)
        return True
    if flow is FORM and (correction := _correction(talk)):
        return forms.correct(talk, correction)
    return talk.state not in TICKET_STEPS and _change_demo(talk, flow)


def _correction(talk: Talk) -> answers.Correction | None:
    found = answers.correction(talk.text)
    if found is None and talk.state is State.TICKET_FLOW_S2:
        return answers.unlabelled_name(talk.text)
    return found


def _change_demo(talk: Talk, flow: Flow) -> bool:
    change, booked = answers.demo_change(talk.text), talk.world.booked_demo
    if change is DemoChange.CANCEL and booked:
        _leave(talk)
        booking.cancel_booked(talk)
    elif booked and talk.state is State.DEMO_FLOW_S1 and _is_content(talk):
        # "quando é a minha demo?" leads here too, and thanks for the answer ends it.
        _leave(talk)
        talk.say(Text.DEMO_KEPT, when=dates.spell(booked))
        informing.answer_deferred(talk)
    elif change is DemoChange.CANCEL and flow is BOOKING:
        _cancel(talk)
    elif change is DemoChange.MOVE and booked and flow is FORM:
        _leave(talk)
        booking.start(talk, talk.text)
    else:
        return False
    return True


def _is_content(talk: Talk) -> bool:
    draft = talk.draft
    return answers.is_thanks(talk.text) and not (draft.date or draft.time or draft.slots)


def _cancel(talk: Talk) -> None:
    booked = talk.world.booked_demo if talk.state not in TICKET_STEPS else None
    _leave(talk)
    talk.say(Text.FLOW_CANCELLED)
    if booked:
        talk.say(Text.DEMO_KEPT, when=dates.spell(booked))
    informing.answer_deferred(talk)


def _leave(talk: Talk) -> None:
    talk.memory.draft = Draft()
    talk.go(State.IDLE)


def _serve_aside(talk: Talk, flow: Flow) -> bool:
    """Serve a message that is no answer but a request of its own, then ask the step again."""
    is_question = answers.is_question(talk.text)
    if len(talk.text.split()) < 2 and not is_question and not protocols.find(talk.text):
        return False
    found = talk.world.understand(talk.text)
    intent = found.intent
    if intent is Intent.COMPLAINT_FORMAL:
        handover.complain(talk)
    elif intent is Intent.HUMAN_REQUEST:
        handover.escalate(talk)
    elif not is_question and found.confidence < SURE:
        return False
    elif intent in queries.HANDLERS:
        queries.HANDLERS[intent](talk)
        talk.memory.offer = None
    elif intent in INFORMATIVE:
        informing.answer(talk, found.clause(intent), intent)
    elif intent in STARTED_BY.values() and intent is not STARTED_BY[talk.state]:
        talk.say(Text.FINISH_FIRST)
    else:
        return False
    talk.understanding = found
    if talk.state is not State.HUMAN:
        flow.ask(talk)
    return True
