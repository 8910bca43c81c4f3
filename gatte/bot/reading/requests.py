"""A message that answers nothing: its wishes, each weighed against the knowledge base."""

import re
from collections.abc import Iterator
from dataclasses import replace

from balcao.core.text import dates
from gatte.bot.commands import (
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
from gatte.bot.reading import answers, digits, evidence, free_text, slots, starting, typed_answers
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import SURE, TELLING, Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.wishes import Wish
from gatte.conversations.rules.intents import INFORMATIVE, MISSES, Intent
from gatte.conversations.rules.states import FREE, State
from gatte.flows.rules import menus
from gatte.flows.rules.definition import DEMO, LEAD, TICKET
from gatte.flows.rules.program import MOVE

ACTIONS: dict[Act, Command] = {
    Act.PERSON: HandOver(),
    Act.LEAVING: HandOver(is_leaving=True),
    Act.COMPLAINT: Complain(),
    Act.TICKET: Start(TICKET),
    Act.BUY: Start(LEAD),
    Act.BOOK: Start(DEMO),
    Act.MOVE_BOOKING: Start(MOVE),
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
# More answers than this in one reply would bury the one that was most wanted.
MOST_WISHES = 3

_AFTER_A_REFUSAL = re.compile(r"(?:,| s[oó] | mas | apenas )(?!.*(?:,| s[oó] ))(.+)", re.IGNORECASE)


def read(clues: Clues) -> list[Command]:
    if clues.digit is not None:
        return [Menu(clues.digit or None)]
    if clues.protocol:
        return _about_a_protocol(clues)
    return starting.read(clues, _built_in) if clues.scene.matcher else _built_in(clues)


def _built_in(clues: Clues) -> list[Command]:
    wishes = clues.wishes[:MOST_WISHES]
    if _moves_demo(clues):
        return [Start(MOVE, words=clues.text)]
    if len(wishes) > 1 and _is_one_question(clues):
        wishes = (replace(wishes[0], clause=clues.text),)
    return [command for wish in wishes for command in _commands(wish, clues)]


def from_menu(clues: Clues) -> list[Command]:
    """An option of a firm's own menu, by its label or by a number of two digits."""
    bot = clues.scene.bot
    if bot.has_stock_menu or clues.at or clues.digit is not None:
        return []
    labels = menus.labels(bot, clues.scene.wording)
    if label := typed_answers.exact(labels, clues.text):
        return [Menu(labels.index(label) + 1)]
    is_awaited = clues.scene.state is State.MENU or clues.message.quoted
    number = digits.choice(clues.text, up_to=len(labels)) if is_awaited else None
    return [Menu(number)] if number else []


def action(wish: Wish, clues: Clues) -> Command:
    return replace(ACTIONS[wish.act], confidence=evidence.confidence(wish, clues), mood=wish.mood)


def _about_a_protocol(clues: Clues) -> list[Command]:
    change = any(wish.act is Act.CHANGE_TICKET for wish in clues.wishes)
    query = Query(Intent.CHECK_TICKET, clues.protocol or "", change, words=clues.text)
    # Beside a protocol, a problem is that ticket's. Anything else is a wish of its own.
    others = (
        wish
        for wish in clues.wishes[:MOST_WISHES]
        if wish.act.intent is not Intent.CHECK_TICKET
        and (
            wish.act in (Act.TICKET, Act.COMPLAINT)
            or (len(clues.wishes) > 1 and wish.act not in TELLING)
        )
    )
    return [query, *(each for wish in others for each in _commands(wish, clues))]


def _commands(wish: Wish, clues: Clues) -> Iterator[Command]:
    wish = _reconsidered(wish, clues)
    act = wish.act
    is_social = act.intent is Intent.SMALLTALK or act in (Act.HAS_QUESTION, Act.SKIP)
    is_wish = act in ACTIONS or is_social or act in (Act.OUT_OF_SCOPE, Act.UNKNOWN)
    is_guess = evidence.is_guess(wish, clues)
    if act in (Act.PROBLEM, Act.NOT_SOLVED) and not is_guess:
        yield from slots.of_a_problem(clues, wish.clause)
        command = answers.to_problem(wish, clues)
    elif is_guess or not (is_wish and evidence.holds(wish, clues)):
        command = answers.to_question(wish, clues)
    elif act not in ACTIONS:
        command = Chat(Act.NO if act is Act.SKIP else act) if is_social else Unsure(act.intent)
    else:
        command = Menu() if act is Act.BACK and clues.scene.state in FREE else ACTIONS[act]
        if act is Act.TICKET:
            is_told = clues.chance(Act.PROBLEM) > 0.1 or len(free_text.content(wish.clause)) > 4
            yield from slots.of_a_problem(clues, wish.clause if is_told else "")
    words, confidence = command.words or wish.clause, evidence.confidence(wish, clues)
    yield replace(command, words=words, confidence=confidence, mood=wish.mood)


def _reconsidered(wish: Wish, clues: Clues) -> Wish:
    """What the classifier took for nothing may call itself urgent, or go on to a question."""
    if wish.act in TELLING and wish.act.intent in MISSES and slots.is_urgent(clues):
        return Wish(Act.PROBLEM, SURE, wish.clause, is_certain=True)
    rest = _AFTER_A_REFUSAL.search(wish.clause) if wish.act is Act.NO else None
    if rest and free_text.content(rest[1]) and clues.scene.search(rest[1].strip()).offered:
        return Wish(Act.FAQ, SURE, rest[1].strip())
    return wish


def _moves_demo(clues: Clues) -> bool:
    """For someone who has a demo, "pode passar para as 17h?" needs no other word."""
    if clues.wish.act in (Act.CANCEL_BOOKING, Act.ASK_BOOKING) or clues.wish.mood is Mood.NEGATION:
        return False
    if not clues.scene.booked_demo or (when := dates.read(clues.text, clues.scene.now)) is None:
        return False
    is_bare = when.time is not None and len(clues.text.split()) <= 4 and not clues.is_title
    return is_bare or clues.chance(Act.MOVE_BOOKING, Act.BOOK) >= 0.2


def _is_one_question(clues: Clues) -> bool:
    """A question cut at its "e" or its comma is still one, when an article answers it whole."""
    topics = {wish.act.intent for wish in clues.wishes}
    is_informative = topics <= {*INFORMATIVE} and clues.text.count("?") < 2
    return clues.is_title or (is_informative and clues.found.is_strong)
