"""Flows that ask one question a step: the ticket and the lead."""

from collections.abc import Callable

from balcao.core.text.prose import listing
from gatte.bot.dialogue import informing
from gatte.bot.dialogue.effects import OpenTicket, Remember, SaveLead
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.flows import FLOW_AT, LEAD, PERSONAL, STEP_AT, TICKET, Flow
from gatte.bot.reading import free_text
from gatte.bot.reading.mood import is_question
from gatte.company.rules.texts import Text
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.memory import Draft, Kind, Offer, Slot
from gatte.conversations.rules.states import State
from gatte.tickets.rules.states import PRIORITY_TEXT, Priority


def start(out: Outcome, flow: Flow, opening: str = "") -> None:
    answers = {**out.scene.known, **out.memory.given}
    out.memory.given = _personal(out.memory.given)
    out.memory.draft = Draft(answers=answers, opening=opening)
    name, email = answers.get(Slot.NAME), answers.get(Slot.EMAIL)
    if name or email:
        text = Text.KNOWN_BOTH if name and email else Text.KNOWN_NAME if name else Text.KNOWN_EMAIL
        out.say(text, name=name, email=email)
    out.go(flow.steps[0].state)


def ask(out: Outcome) -> None:
    """Go to the first step with no answer and ask it, or finish when there is none."""
    flow, draft = FLOW_AT[out.state], out.draft
    for step in flow.steps:
        if step.slot not in draft.answers:
            out.go(step.state)
            out.say(step.ask)
            draft.question = out.paragraphs[-1]
            return
    put_away(out)
    for state in (flow.steps[-1].state, flow.done, State.IDLE):
        out.go(state)
    out.effects.append(Remember(draft.answers))
    # The contact has them from now on, where staff may correct them.
    out.memory.given = {k: v for k, v in out.memory.given.items() if k is Slot.DOCUMENT or not v}
    _FINISH[flow.name](out, draft)


def ask_again(out: Outcome) -> None:
    step = STEP_AT[out.state]
    # Only the first wording explains the priorities.
    wants_explaining = step.slot is Slot.PRIORITY and is_question(out.message.text)
    out.say(step.ask if wants_explaining else step.ask_again)


def skip(out: Outcome) -> None:
    step = STEP_AT[out.state]
    if step.default is None:
        out.say(Text.CANNOT_SKIP)
    else:
        out.draft.answers[step.slot] = step.default
        out.say(Text.SKIPPED)


def back(out: Outcome) -> None:
    """Withdraw the previous step's answer, so that it is asked again."""
    slots = FLOW_AT[out.state].slots
    out.draft.answers.pop(slots[slots.index(STEP_AT[out.state].slot) - 1], None)


def put_away(out: Outcome) -> None:
    """Drop the draft, but not who the person said that they are."""
    out.memory.given |= _personal(out.draft.answers)
    out.memory.draft = Draft()


def leave(out: Outcome) -> None:
    put_away(out)
    out.memory.tried = []
    out.go(State.IDLE)


def _personal(answers: dict[Slot, str]) -> dict[Slot, str]:
    return {slot: value for slot, value in answers.items() if slot in PERSONAL}


def _open_ticket(out: Outcome, draft: Draft) -> None:
    given, say = draft.answers, out.scene.wording
    ticket = OpenTicket(
        protocol=out.scene.new_protocol(),
        name=given[Slot.NAME],
        email=given[Slot.EMAIL],
        description=described(out, draft),
        priority=Priority(given[Slot.PRIORITY]),
        files=out.hand_over_files(),
    )
    out.effects.append(ticket)
    out.memory.tried, out.memory.topic = [], None
    out.say(
        Text.TICKET_OPENED, protocol=ticket.protocol, priority=say(PRIORITY_TEXT[ticket.priority])
    )
    out.expect(Kind.TICKET_DETAILS, ticket.protocol)
    informing.answer_deferred(out)


def described(out: Outcome, draft: Draft) -> str:
    """All that the customer told of a problem, each line once, and what the bot tried."""
    say, told = out.scene.wording, draft.answers.get(Slot.DESCRIPTION, "")
    opening = draft.opening if free_text.tells(draft.opening) else ""
    more = "\n".join(line for line in told.splitlines() if not line or line not in opening)
    parts = [opening, more.strip()]
    if out.memory.tried:
        parts.append(say(Text.TRIED, titles=listing([f"“{each}”" for each in out.memory.tried])))
    if (document := draft.answers.get(Slot.DOCUMENT)) and not taxpayer_ids.find("\n".join(parts)):
        parts.append(taxpayer_ids.display(document))
    return "\n\n".join(filter(None, parts))


def _save_lead(out: Outcome, draft: Draft) -> None:
    given = draft.answers
    out.effects.append(
        SaveLead(given[Slot.NAME], given[Slot.COMPANY], given[Slot.INTEREST], given[Slot.EMAIL])
    )
    out.say(Text.LEAD_SAVED, name=given[Slot.NAME])
    informing.answer_deferred(out)
    if not out.scene.booked_demo:
        out.offer(Offer.DEMO, Text.OFFER_DEMO)


_FINISH: dict[str, Callable[[Outcome, Draft], None]] = {
    TICKET.name: _open_ticket,
    LEAD.name: _save_lead,
}
