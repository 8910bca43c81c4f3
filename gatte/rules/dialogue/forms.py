"""The ticket and lead flows: one question a step."""

from collections.abc import Callable
from dataclasses import dataclass

from gatte.rules import answers
from gatte.rules.dialogue import informing
from gatte.rules.dialogue.effects import OpenTicket, Remember, SaveLead
from gatte.rules.dialogue.memory import Draft, Field, Offer
from gatte.rules.dialogue.talk import Talk
from gatte.rules.states import State
from gatte.rules.texts import Text
from gatte.rules.tickets import PRIORITY_TEXT

# In words. Anything shorter is more likely a priority that was not understood.
SHORTEST_ADDITION = 4


@dataclass(frozen=True)
class Question:
    read: Callable[[str], str | None]
    ask: Text
    ask_again: Text
    # Where nearly any words would pass as the answer, this tells a side question apart.
    is_aside: Callable[[str], bool] = lambda text: False


@dataclass(frozen=True)
class Form:
    steps: dict[State, Field]
    done: State
    finish: Callable[[Talk, Draft], None]


QUESTIONS = {
    Field.NAME: Question(answers.name, Text.ASK_NAME, Text.BAD_NAME),
    Field.EMAIL: Question(answers.email, Text.ASK_EMAIL, Text.BAD_EMAIL),
    Field.COMPANY: Question(
        answers.company, Text.ASK_COMPANY, Text.BAD_COMPANY, answers.is_question
    ),
    # "queria saber o preço do PDV" is an interest; only a question mark makes it a question.
    Field.INTEREST: Question(
        answers.interest, Text.ASK_INTEREST, Text.BAD_INTEREST, lambda text: "?" in text
    ),
    Field.DESCRIPTION: Question(answers.description, Text.ASK_DESCRIPTION, Text.BAD_DESCRIPTION),
    Field.PRIORITY: Question(answers.priority, Text.ASK_PRIORITY, Text.BAD_PRIORITY),
}


def _open_ticket(talk: Talk, draft: Draft) -> None:
    given = draft.answers
    told = dict.fromkeys(part for part in (draft.opening, given[Field.DESCRIPTION]) if part)
    ticket = OpenTicket(
        protocol=talk.world.new_protocol(),
        name=given[Field.NAME],
        email=given[Field.EMAIL],
        description="\n\n".join(told),
        priority=answers.Priority(given[Field.PRIORITY]),
        files=talk.hand_over_files(),
    )
    talk.effects.append(ticket)
    talk.memory.fresh_ticket = ticket.protocol
    priority = talk.world.wording(PRIORITY_TEXT[ticket.priority])
    talk.say(Text.TICKET_OPENED, protocol=ticket.protocol, priority=priority)
    informing.answer_deferred(talk)


def _save_lead(talk: Talk, draft: Draft) -> None:
    given = draft.answers
    talk.effects.append(
        SaveLead(given[Field.NAME], given[Field.COMPANY], given[Field.INTEREST], given[Field.EMAIL])
    )
    talk.say(Text.LEAD_SAVED, name=given[Field.NAME])
    informing.answer_deferred(talk)
    if not talk.world.booked_demo:
        talk.offer(Offer.DEMO, Text.OFFER_DEMO)


TICKET = Form(
    {
        State.TICKET_FLOW_S1: Field.NAME,
        State.TICKET_FLOW_S2: Field.EMAIL,
        State.TICKET_FLOW_S3: Field.DESCRIPTION,
        State.TICKET_FLOW_S4: Field.PRIORITY,
    },
    State.TICKET_FLOW_DONE,
    _open_ticket,
)
LEAD = Form(
    {
        State.LEAD_FLOW_S1: Field.NAME,
        State.LEAD_FLOW_S2: Field.COMPANY,
        State.LEAD_FLOW_S3: Field.INTEREST,
        State.LEAD_FLOW_S4: Field.EMAIL,
    },
    State.LEAD_FLOW_DONE,
    _save_lead,
)
FORMS = {state: form for form in (TICKET, LEAD) for state in form.steps}


def start(talk: Talk, form: Form, opening: str = "") -> None:
    known = talk.world.known
    talk.memory.draft = Draft(answers=dict(known), opening=opening)
    name, email = known.get(Field.NAME), known.get(Field.EMAIL)
    if name or email:
        text = Text.KNOWN_BOTH if name and email else Text.KNOWN_NAME if name else Text.KNOWN_EMAIL
        talk.say(text, name=name, email=email)
    talk.go(next(iter(form.steps)))
    ask(talk)


def accept(talk: Talk) -> bool:
    """Take the message as this step's answer, if it is one."""
    field = FORMS[talk.state].steps[talk.state]
    question = QUESTIONS[field]
    if question.is_aside(talk.text):
        return False
    value = question.read(talk.text)
    if field is Field.DESCRIPTION and any(file.is_audio for file in talk.heard.files):
        value = value or talk.text or talk.world.wording(Text.SEE_ATTACHMENT)
    if value is None:
        return False
    talk.draft.answers[field] = str(value)
    if field is Field.NAME and (email := answers.email(talk.text)):
        talk.draft.answers[Field.EMAIL] = email
    ask(talk)
    return True


def extend_description(talk: Talk) -> bool:
    """A problem is often told in several messages, of which the first moves the form on."""
    told = talk.draft.answers.get(Field.DESCRIPTION)
    if talk.state is not State.TICKET_FLOW_S4 or told is None or answers.is_question(talk.text):
        return False
    if len(talk.text.split()) < SHORTEST_ADDITION or not (more := answers.description(talk.text)):
        return False
    talk.draft.answers[Field.DESCRIPTION] = f"{told}\n{more}"
    talk.say(Text.DESCRIPTION_EXTENDED)
    return True


def ask(talk: Talk) -> None:
    """Go to the first step with no answer and ask it, or finish when there is none."""
    form = FORMS[talk.state]
    for state, field in form.steps.items():
        if field not in talk.draft.answers:
            talk.go(state)
            talk.say(QUESTIONS[field].ask)
            return
    draft, talk.memory.draft = talk.draft, Draft()
    for state in (list(form.steps)[-1], form.done, State.IDLE):
        talk.go(state)
    talk.effects.append(Remember(draft.answers))
    form.finish(talk, draft)


def ask_again(talk: Talk) -> None:
    field = FORMS[talk.state].steps[talk.state]
    # Only the first wording explains the priorities.
    wants_explaining = field is Field.PRIORITY and answers.is_question(talk.text)
    talk.say(QUESTIONS[field].ask if wants_explaining else QUESTIONS[field].ask_again)


def back(talk: Talk) -> bool:
    """Ask the previous step again. The first step has none."""
    steps = FORMS[talk.state].steps
    position = list(steps).index(talk.state)
    if position == 0:
        return False
    talk.draft.answers.pop(list(steps.values())[position - 1], None)
    ask(talk)
    return True


def correct(talk: Talk, correction: answers.Correction) -> bool:
    field = Field(correction.field)
    if field not in FORMS[talk.state].steps.values():
        return False
    if correction.value is None:
        talk.draft.answers.pop(field, None)
    else:
        if field in talk.draft.answers:
            talk.say(Text.CORRECTED, value=correction.value)
        talk.draft.answers[field] = correction.value
    ask(talk)
    return True
