"""A message that answers nothing: its wishes, each weighed against the knowledge base."""

import re
from collections.abc import Iterator
from dataclasses import replace

from balcao.core.retrieval.values import Verdict
from gatte.bot.commands import (
    EXPLICIT,
    Back,
    Cancel,
    Chat,
    Command,
    Complain,
    HandOver,
    Menu,
    Query,
    Start,
    Unsure,
)
from gatte.bot.flows import DEMO, LEAD, TICKET
from gatte.bot.reading import answers, free_text, slots
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import SURE, TELLING, Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.people import names_a_person
from gatte.bot.reading.spelling import standardise
from gatte.bot.reading.wishes import Wish
from gatte.rules import dates
from gatte.rules.intents import INFORMATIVE, MISSES, Intent
from gatte.rules.states import FREE

ACTIONS: dict[Act, Command] = {
    Act.PERSON: HandOver(),
    Act.LEAVING: HandOver(is_leaving=True),
    Act.COMPLAINT: Complain(),
    Act.TICKET: Start(TICKET),
    Act.BUY: Start(LEAD),
    Act.BOOK: Start(DEMO),
    Act.MOVE_BOOKING: Start(DEMO),
    Act.CANCEL_BOOKING: Cancel(is_of_demo=True),
    Act.ASK_BOOKING: Query(Intent.SCHEDULE_DEMO),
    Act.CHECK_TICKET: Query(Intent.CHECK_TICKET),
    Act.CHANGE_TICKET: Query(Intent.CHECK_TICKET, wants_change=True),
    Act.LIST_TICKETS: Query(Intent.QUERY_TICKET_LIST),
    Act.MY_SERVICES: Query(Intent.QUERY_SERVICES),
    Act.MY_CERTIFICATE: Query(Intent.QUERY_CERTIFICATE),
    Act.MENU: Menu(),
    Act.GREETING: Menu(),
    Act.GIVE_UP: Cancel(),
    Act.BACK: Back(),
}
# The confidence that a wish needs to hold against titles, and against an answer.
BEATS_TITLES, BEATS_ANSWER = 0.7, 0.9
# The same, when the message calls what it wants by its name.
NAMED = 0.4
# More answers than this in one reply would bury the one that was most wanted.
MOST_WISHES = 3

_NAMES = {
    Intent.OPEN_TICKET: re.compile(r"\b(?:chamado|ticket)"),
    Intent.CHECK_TICKET: re.compile(r"\b(?:chamado|ticket|protocolo)"),
    Intent.SCHEDULE_DEMO: re.compile(r"\bdemo(?:nstra\w+)?\b"),
    Intent.COMPLAINT_FORMAL: re.compile(r"\b(?:reclamacao|procon)\b"),
}


def read(clues: Clues) -> list[Command]:
    wishes = clues.wishes[:MOST_WISHES]
    if clues.digit is not None:
        return [Menu(clues.digit or None)]
    if clues.protocol:
        change = any(wish.act is Act.CHANGE_TICKET for wish in wishes)
        others = (w for w in wishes if w.act.intent in INFORMATIVE and len(wishes) > 1)
        query = Query(Intent.CHECK_TICKET, clues.protocol, change, words=clues.text)
        return [query, *(each for wish in others for each in _commands(wish, clues))]
    if _moves_demo(clues):
        return [Start(DEMO, words=clues.text)]
    if len(wishes) > 1 and _is_one_question(clues):
        wishes = (replace(wishes[0], clause=clues.text),)
    return [command for wish in wishes for command in _commands(wish, clues)]


def wins(wish: Wish, clues: Clues) -> bool:
    """Whether a wish holds against the search. A strong passage beats all but an explicit one."""
    found, weight, action = clues.search(wish), clues.weight(wish), ACTIONS.get(wish.act)
    if found.verdict is Verdict.NONE:
        return True
    best, is_answer = found.hits[0], found.verdict is Verdict.ANSWER
    if best.is_exact:
        # The way to a person, and to the menu, stays open whatever the articles are called.
        return wish.is_certain and wish.act in (Act.PERSON, Act.MENU) and wish.mood is Mood.PLAIN
    if wish.act is Act.PERSON and (wish.is_certain or names_a_person(wish.clause)):
        return not found.is_strong or weight >= best.score
    is_consequence = isinstance(action, Start | Complain | HandOver | Cancel)
    # "como faço para cancelar?" is what an article on cancelling is for.
    if is_consequence and is_answer and wish.mood is Mood.QUESTION and not clues.is_sample(best):
        return False
    name = _NAMES.get(wish.act.intent)
    if name and name.search(standardise(wish.clause)):
        return weight >= NAMED
    # "quero agendar um horário" is no demo at a clinic that has an article on it.
    if is_consequence and found.is_strong and not clues.is_sample(best):
        return wish.act is Act.LEAVING and weight >= best.score
    if wish.is_certain:
        return True
    if action is None and clues.is_sample(best):
        return weight >= min(best.score, BEATS_TITLES)
    if action is None:
        return weight >= (
            max(BEATS_ANSWER, best.score) if is_answer else min(2 * best.score, BEATS_ANSWER)
        )
    if clues.is_sample(best):
        return weight >= min(best.score, SURE)
    return weight >= (BEATS_ANSWER if is_answer else BEATS_TITLES)


def _commands(wish: Wish, clues: Clues) -> Iterator[Command]:
    if wish.act in TELLING and wish.act.intent in MISSES and slots.is_urgent(clues):
        wish = Wish(Act.PROBLEM, SURE, wish.clause, is_certain=True)
    act, weight = wish.act, clues.weight(wish)
    is_social = act.intent is Intent.SMALLTALK or act in (Act.HAS_QUESTION, Act.SKIP)
    if _is_weak(wish, weight, clues):
        command = answers.to_question(wish, clues)
    elif act in (Act.PROBLEM, Act.NOT_SOLVED):
        yield from slots.of_a_problem(clues, wish.clause)
        command = answers.to_problem(wish, clues)
    elif act is Act.BACK and clues.scene.state in FREE:
        command = Menu()
    elif not (act in ACTIONS or is_social or act in (Act.OUT_OF_SCOPE, Act.UNKNOWN)) or not wins(
        wish, clues
    ):
        command = answers.to_question(wish, clues)
    elif act in ACTIONS:
        command = ACTIONS[act]
        if act is Act.MOVE_BOOKING and not clues.scene.booked_demo:
            weight = min(weight, NAMED)  # There is none to move, so booking one is only offered.
        if act is Act.TICKET:
            told = wish.clause if clues.chance(Act.PROBLEM) > 0.1 or _tells_a_fault(wish) else ""
            yield from slots.of_a_problem(clues, told)
    else:
        command = Chat(Act.NO if act is Act.SKIP else act) if is_social else Unsure(act.intent)
    yield replace(command, words=command.words or wish.clause, confidence=weight, mood=wish.mood)


def _is_weak(wish: Wish, weight: float, clues: Clues) -> bool:
    """A guess at an action is not worth offering to someone who asked a question."""
    if wish.act in (Act.GIVE_UP, Act.BACK, Act.SKIP, Act.FEEDBACK, Act.NO, Act.UNKNOWN):
        return not wish.is_certain and wish.confidence < SURE
    if wish.act.intent is Intent.SMALLTALK:
        return not wish.is_certain and wish.confidence < NAMED
    is_start = isinstance(ACTIONS.get(wish.act), Start) or wish.act.intent is Intent.OPEN_TICKET
    return is_start and weight < EXPLICIT and clues.is_question


def _tells_a_fault(wish: Wish) -> bool:
    return len(free_text.content(wish.clause)) > 4


def _moves_demo(clues: Clues) -> bool:
    """For someone who has a demo, "pode passar para as 17h?" needs no other word."""
    if clues.wish.act in (Act.CANCEL_BOOKING, Act.ASK_BOOKING) or clues.wish.mood is Mood.NEGATION:
        return False
    if clues.chance(Act.MOVE_BOOKING, Act.BOOK) < 0.2 or not clues.scene.booked_demo:
        return False
    return dates.read(clues.text, clues.scene.now) is not None


def _is_one_question(clues: Clues) -> bool:
    """A question cut at its "e" or its comma is still one, when an article answers it whole."""
    topics = {wish.act.intent for wish in clues.wishes}
    is_informative = topics <= {*INFORMATIVE} and clues.text.count("?") < 2
    return clues.is_title or (is_informative and clues.found.is_strong)
