"""The single entry point for a message, in any state."""

from gatte.rules import answers, certain
from gatte.rules.dialogue import flows, free, handover, menu
from gatte.rules.dialogue.effects import AnswerTicket, NotePrivacyNotice, Rate
from gatte.rules.dialogue.memory import Memory
from gatte.rules.dialogue.talk import Talk
from gatte.rules.dialogue.world import Heard, Question, World
from gatte.rules.intents import Intent
from gatte.rules.states import STEPS, State
from gatte.rules.texts import Text


def is_afterword(text: str, *, awaits_rating: bool) -> bool:
    """Whether a message belongs to the conversation that has just closed."""
    if answers.is_thanks(text):
        return True
    is_grade = answers.rating(text) is not None or answers.is_off_the_scale(text)
    if not (awaits_rating and is_grade):
        return False
    # Nobody reads a closed conversation, so a grade must not bury a call for help.
    return not (certain.asks_for_person(text) or certain.complains_formally(text))


def decide(heard: Heard, state: State, memory: Memory, world: World) -> Talk:
    talk = _begin(heard, state, memory, world)
    if state is State.CLOSED:
        _afterword(talk)
    elif state is State.HUMAN or (world.place and world.place.claimed):
        _with_agent(talk)
    else:
        _with_bot(talk)
    return talk


def apologise(heard: Heard, state: State, memory: Memory, world: World) -> Talk:
    """For a message that could not be decided: a person reads it instead."""
    talk = _begin(heard, state, memory, world)
    if state is not State.HUMAN:
        talk.say(Text.APOLOGY)
        handover.escalate(talk)
    return talk


def _begin(heard: Heard, state: State, memory: Memory, world: World) -> Talk:
    talk = Talk(heard, world, state, memory.model_copy(deep=True), offered=memory.offer)
    talk.memory.offer = None
    talk.fresh_ticket, talk.memory.fresh_ticket = memory.fresh_ticket, ""
    talk.answered_ticket, talk.memory.answered_ticket = memory.answered_ticket, ""
    talk.memory.files += [file.id for file in heard.files]
    return talk


def _afterword(talk: Talk) -> None:
    if talk.world.awaits_rating and (rating := answers.rating(talk.text)):
        talk.effects.append(Rate(rating))
        talk.say(Text.RATED)
    elif talk.world.awaits_rating and answers.is_off_the_scale(talk.text):
        talk.say(Text.BAD_RATING)
    else:
        talk.take_as(Intent.SMALLTALK)


def _with_agent(talk: Talk) -> None:
    talk.go(State.HUMAN)
    talk.memory.greeted = True
    place, question = talk.world.place, talk.world.question
    if certain.complains_formally(talk.text):
        talk.take_as(Intent.COMPLAINT_FORMAL)
        handover.file_complaint(talk)
    elif not (place and place.claimed) and answers.command(talk.text) is answers.Command.MENU:
        talk.take_as(Intent.MENU_OPEN)
        menu.show(talk)
    elif question and _is_answer(talk, question):
        talk.effects.append(AnswerTicket(question.protocol, talk.text, talk.hand_over_files()))


def _is_answer(talk: Talk, question: Question) -> bool:
    """Once an agent has said something else in the chat, the customer is answering that."""
    is_held = talk.world.place and talk.world.place.claimed
    return (question.is_latest or not is_held) and not certain.asks_for_person(talk.text)


def _with_bot(talk: Talk) -> None:
    is_first, talk.memory.greeted = not talk.memory.greeted, True
    if is_first:
        talk.say(Text.WELCOME)
    if not talk.world.had_privacy_notice:
        talk.effects.append(NotePrivacyNotice())
        talk.say(Text.PRIVACY_NOTICE)
    if talk.heard.files:
        has_audio = any(file.is_audio for file in talk.heard.files)
        talk.say(Text.AUDIO_RECEIVED if has_audio else Text.FILE_RECEIVED)
    if talk.heard.has_unreadable:
        talk.say(Text.UNREADABLE)
        if not (talk.text or talk.heard.files):
            # Whatever was asked or offered still stands.
            talk.memory.offer, talk.memory.fresh_ticket = talk.offered, talk.fresh_ticket
            return
    if certain.complains_formally(talk.text):
        talk.take_as(Intent.COMPLAINT_FORMAL)
        handover.complain(talk)
    elif talk.state not in STEPS:
        free.respond(talk, is_first=is_first)
    elif certain.asks_for_person(talk.text):
        talk.take_as(Intent.HUMAN_REQUEST)
        handover.escalate(talk)
    else:
        flows.respond(talk)
