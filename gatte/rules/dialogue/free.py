"""A message outside any flow: in IDLE, MENU or AI_FREE."""

from balcao.core.rules.text import words
from gatte.rules import answers, certain, dates, protocols
from gatte.rules.answers import Command, DemoChange
from gatte.rules.dialogue import booking, forms, handover, informing, menu, queries, verifying
from gatte.rules.dialogue.effects import AnswerTicket, AttachToTicket, Correct
from gatte.rules.dialogue.memory import Deferred, Field, Offer
from gatte.rules.dialogue.talk import Talk
from gatte.rules.intents import INFORMATIVE, MISSES, Intent, Understanding
from gatte.rules.states import State
from gatte.rules.texts import Text

MISSES_BEFORE_OFFER = 2
# "sim, por favor" answers an offer; "sim, e o meu PDV travou de novo" is a request of its own.
LONGEST_BARE_ANSWER = 5
# How a customer who owes an answer on one ticket asks for another.
NEW_TICKET_WORDS = frozenset({"chamado", "ticket"})


def respond(talk: Talk, *, is_first: bool) -> None:
    misses, talk.memory.misses = talk.memory.misses, 0
    if certain.asks_for_person(talk.text):
        talk.take_as(Intent.HUMAN_REQUEST)
        handover.escalate(talk)
        return
    if any(rule(talk) for rule in RULES):
        return
    found = talk.understanding = talk.world.understand(talk.text)
    if _answers_agent(talk, found):
        _comment(talk)
    elif _goes_on_answering(talk, found):
        talk.effects.append(AttachToTicket(talk.answered_ticket, talk.text, talk.hand_over_files()))
        _acknowledge(talk, talk.answered_ticket)
    elif found.intent in MISSES and (article := talk.world.answer(talk.text, found.intent)):
        # The company's own articles know subjects that no classifier was trained on.
        talk.go(State.AI_FREE)
        talk.paragraphs.append(article)
    elif is_first and found.intent in (*MISSES, Intent.SMALLTALK):
        talk.memory.misses = int(found.intent in MISSES)
        menu.show(talk)
    elif found.intent in MISSES:
        _miss(talk, found.intent, misses + 1)
    else:
        _serve(talk, found.intent, talk.text, informing.extras(found))


def _file_for_fresh_ticket(talk: Talk) -> bool:
    """People finish the form first and look for the screenshot afterwards."""
    protocol = talk.fresh_ticket
    if not talk.heard.files or talk.world.question or not talk.world.ticket(protocol):
        return False
    talk.effects.append(AttachToTicket(protocol, talk.text, talk.hand_over_files()))
    talk.memory.fresh_ticket = protocol
    talk.say(Text.FILE_ATTACHED, protocol=protocol)
    return True


def _file_alone(talk: Talk) -> bool:
    if talk.text:
        return False
    if talk.world.question:
        _comment(talk)
    else:
        talk.say(Text.AFTER_FILE)
    return True


def _digit(talk: Talk) -> bool:
    digit = certain.menu_digit(talk.text)
    if digit is None:
        return False
    if talk.world.question and talk.world.question.is_latest:
        _comment(talk)
    elif digit in menu.OPTIONS:
        talk.take_as(Intent.MENU_OPTION)
        if talk.state is State.IDLE:
            talk.go(State.MENU)
        _serve(talk, menu.OPTIONS[digit], "", [])
    else:
        talk.take_as(Intent.MENU_OPEN)
        menu.show(talk)
    return True


def _offer(talk: Talk) -> bool:
    if talk.offered is None:
        return False
    if talk.offered is Offer.PROTOCOL:
        if protocol := protocols.find_bare(talk.text):
            talk.take_as(Intent.CHECK_TICKET)
            queries.ticket_status(talk, protocol)
        return protocol is not None
    agreed = answers.yes_no(talk.text)
    names_a_date = talk.offered is Offer.DEMO and dates.read(talk.text, talk.heard.now)
    if names_a_date and agreed is not False:
        agreed = True
    elif agreed is None or len(talk.text.split()) > LONGEST_BARE_ANSWER:
        return False
    if not agreed:
        talk.say(Text.OFFER_DECLINED)
    elif talk.offered is Offer.DEMO_CANCELLATION:
        booking.cancel_booked(talk)
    else:
        intent = Intent.SCHEDULE_DEMO if talk.offered is Offer.DEMO else Intent.HUMAN_REQUEST
        talk.take_as(intent)
        _serve(talk, intent, talk.text, [])
    return True


def _own_protocol(talk: Talk) -> bool:
    """Digits alone are a protocol, unasked, when the contact has a ticket with them."""
    protocol = None if any(map(str.isalpha, talk.text)) else protocols.find_bare(talk.text)
    if protocol is None or talk.world.ticket(protocol) is None:
        return False
    talk.take_as(Intent.CHECK_TICKET)
    queries.ticket_status(talk, protocol)
    return True


def _command(talk: Talk) -> bool:
    command = answers.command(talk.text)
    if command is None:
        return False
    if command is not Command.CANCEL:
        talk.take_as(Intent.MENU_OPEN)
        menu.show(talk)
    elif booked := talk.world.booked_demo:
        talk.offer(Offer.DEMO_CANCELLATION, Text.OFFER_DEMO_CANCELLATION, when=dates.spell(booked))
    else:
        talk.say(Text.NOTHING_TO_CANCEL)
    return True


def _correction(talk: Talk) -> bool:
    correction = answers.correction(talk.text) if talk.world.known else None
    if correction is None or Field(correction.field) not in talk.world.known:
        return False
    if correction.value is None:
        talk.say(Text.HOW_TO_CORRECT)
    else:
        talk.effects.append(Correct(Field(correction.field), correction.value))
        talk.say(Text.CORRECTED, value=correction.value)
    return True


def _demo_change(talk: Talk) -> bool:
    if answers.demo_change(talk.text) is None or not talk.world.booked_demo:
        return False
    talk.take_as(Intent.SCHEDULE_DEMO)
    _serve(talk, Intent.SCHEDULE_DEMO, talk.text, [])
    return True


# What is certain without a model, in order. Each says whether it dealt with the message.
RULES = (
    verifying.respond,
    _file_for_fresh_ticket,
    _file_alone,
    _digit,
    _offer,
    _own_protocol,
    _command,
    _correction,
    _demo_change,
)


def _serve(talk: Talk, intent: Intent, said: str, extras: list[Deferred]) -> None:
    """`said` is the customer's own wording, which a menu option does not have."""
    if intent is Intent.COMPLAINT_FORMAL:
        handover.complain(talk)
    elif intent is Intent.HUMAN_REQUEST:
        handover.escalate(talk)
    elif intent in (Intent.MENU_OPEN, Intent.MENU_OPTION):
        menu.show(talk)
    elif intent is Intent.OPEN_TICKET:
        talk.say(Text.TICKET_START)
        informing.defer(talk, extras)
        forms.start(talk, forms.TICKET, said)
    elif intent is Intent.CAPTURE_LEAD:
        talk.say(Text.LEAD_START)
        informing.defer(talk, extras)
        forms.start(talk, forms.LEAD)
    elif intent is Intent.SCHEDULE_DEMO and answers.demo_change(said) is not DemoChange.CANCEL:
        informing.defer(talk, extras)
        booking.start(talk, said)
    else:
        talk.go(State.AI_FREE)
        _answer(talk, intent, said)
        informing.answer_extras(talk, extras)


def _answer(talk: Talk, intent: Intent, said: str) -> None:
    if intent is Intent.SCHEDULE_DEMO:
        booking.cancel_booked(talk)
    elif intent in queries.HANDLERS:
        queries.HANDLERS[intent](talk)
        if answers.changes_ticket(said) and talk.world.latest_ticket():
            talk.offer(Offer.PERSON, Text.OFFER_TICKET_CHANGE)
    elif intent in INFORMATIVE:
        clause = talk.understanding.clause(intent) if talk.understanding else ""
        informing.answer(talk, clause or said, intent)
    elif written := talk.world.smalltalk(said):
        talk.paragraphs.append(written)
    elif answers.is_farewell(said):
        talk.say(Text.GOODBYE)
    else:
        talk.say(Text.YOU_ARE_WELCOME if answers.is_thanks(said) else Text.SMALLTALK)


def _miss(talk: Talk, intent: Intent, misses: int) -> None:
    talk.memory.misses = misses
    if misses >= MISSES_BEFORE_OFFER:
        talk.offer(Offer.PERSON, Text.OFFER_PERSON)
    else:
        talk.say(Text.OUT_OF_SCOPE if intent is Intent.OUT_OF_SCOPE else Text.NOT_UNDERSTOOD)


def _answers_agent(talk: Talk, found: Understanding) -> bool:
    """While a ticket waits on the customer, whatever is not plainly something else answers it."""
    question, intent = talk.world.question, found.intent
    if question is None:
        return False
    if intent is Intent.OPEN_TICKET:
        return NEW_TICKET_WORDS.isdisjoint(words(talk.text))
    if intent is Intent.CHECK_TICKET:
        return False
    if intent in MISSES:
        return True
    is_request = intent in (Intent.COMPLAINT_FORMAL, Intent.HUMAN_REQUEST, Intent.MENU_OPEN)
    return question.is_latest and not is_request and not answers.is_question(talk.text)


def _comment(talk: Talk) -> None:
    if question := talk.world.question:
        talk.effects.append(AnswerTicket(question.protocol, talk.text, talk.hand_over_files()))
        _acknowledge(talk, question.protocol)


def _goes_on_answering(talk: Talk, found: Understanding) -> bool:
    """People answer in several messages, and the first has already resumed the ticket."""
    if not talk.answered_ticket or answers.is_question(talk.text):
        return False
    is_detail = found.intent in (*MISSES, Intent.OPEN_TICKET)
    wants_another = not NEW_TICKET_WORDS.isdisjoint(words(talk.text))
    return is_detail and not wants_another and talk.world.ticket(talk.answered_ticket) is not None


def _acknowledge(talk: Talk, protocol: str) -> None:
    talk.understanding, talk.memory.answered_ticket = None, protocol
    talk.say(Text.TICKET_ANSWERED, protocol=protocol)
