"""A message as the answer to the step of a flow."""

import re
from dataclasses import replace

from balcao.core.text import dates
from balcao.core.text.normalising import words
from gatte.bot.commands import (
    Cancel,
    Commands,
    Confirm,
    Fill,
    Skip,
)
from gatte.bot.position import Own
from gatte.bot.reading import moments, names, own_slots, slots
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import STALLING, SURE, Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.spelling import standardise
from gatte.contacts.rules import codes
from gatte.conversations.rules.memory import Expectation, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules.definition import TICKET

_DECLINED = (Slot.EMAIL, Slot.DOCUMENT)
_TYPED = (Slot.WHEN, Slot.EMAIL, Slot.DOCUMENT, Slot.CODE)
# Elsewhere these only acknowledge. To a time that is proposed, they agree.
_DEAL = re.compile(r"(?:(?:fechou|combinado|beleza|show|perfeito|otimo|esta (?:bom|otimo)) ?)+")


def answer(asked: Expectation, clues: Clues) -> Commands:
    if (at := clues.at) is None:
        return ()
    if fix := slots.correction(clues):
        return [fix]
    slot, is_ticket = at.slot, at.flow.name == TICKET
    if isinstance(slot, Own):
        if at.is_free_text and slots.only_volunteers(at, clues):
            return ()
        return own_slots.answer(at, at.flow.asks[slot.name], clues)
    if slot is Slot.CODE and codes.asks_for_another(clues.text) and not codes.find(clues.text):
        return [Fill(slot, None)]
    if slot is Slot.CONFIRMATION:
        return _confirmation(asked, clues)
    if slot is Slot.COMPANY and names.has_no_company(clues.text):
        return slots.asked_for(slot, clues)
    # A date, an address or a level is an answer whatever is said around it.
    is_typed = slot in _TYPED and not clues.says(Act.CANCEL_BOOKING)
    is_typed |= (
        slot is Slot.PRIORITY
        and len(clues.text.split()) < slots.SHORTEST_ADDITION
        and not clues.says(Act.WAIT, Act.GIVE_UP, Act.BACK, Act.MENU, least=1)
    )
    if is_typed and (found := slots.asked_for(slot, clues)):
        return found
    if is_ticket and _drops_ticket(clues):
        return [Cancel(mood=clues.wish.mood)]
    if clues.says(Act.SKIP, least=SURE) or (slot in _DECLINED and clues.says(Act.NO)):
        return [Skip()]
    if _steers(clues, slot):
        return ()
    if found := slots.asked_for(slot, clues):
        return found
    is_early = is_ticket and clues.says(Act.PROBLEM, Act.NOT_SOLVED) and not clues.is_question
    return list(slots.of_a_problem(clues, clues.text)) if is_early else ()


def _drops_ticket(clues: Clues) -> bool:
    names_it = not {"chamado", "ticket"}.isdisjoint(words(clues.text))
    if names_it and (clues.says(Act.NO, Act.CHANGE_TICKET) or clues.wish.mood is Mood.NEGATION):
        return not clues.protocol and not clues.is_question and clues.wish.act is not Act.PROBLEM
    # At the description, "o erro já voltou" is one.
    is_told = (
        clues.scene.state is State.TICKET_FLOW_S3
        and clues.chance(Act.NOT_SOLVED, Act.PROBLEM) > 0.1
    )
    return clues.says(Act.SOLVED, Act.GIVE_UP, least=SURE) and not is_told


def _steers(clues: Clues, slot: Slot) -> bool:
    """Whether a message is about the conversation, where nearly any words could be the answer."""
    acts = [*STALLING, Act.GIVE_UP, Act.BACK, Act.MENU, Act.HAS_QUESTION, Act.THANKS]
    if slot in (Slot.COMPANY, Slot.INTEREST) and clues.scene.booked_demo:
        acts += [Act.MOVE_BOOKING, Act.CANCEL_BOOKING, Act.ASK_BOOKING]
    return clues.says(*acts, least=1 if slot is Slot.PRIORITY else 0.8)


def _confirmation(asked: Expectation, clues: Clues) -> Commands:
    draft = clues.scene.memory.draft
    when = moments.read(clues.text, draft, clues.scene.now)
    # "sim, mas às 15h" and "não, melhor quinta" both ask for another slot.
    same = dates.When(draft.date, draft.time)
    if when and replace(when, date=when.date or draft.date, time=when.time or draft.time) != same:
        return [Fill(Slot.WHEN, clues.text)]
    if clues.digit in (1, 2):
        return [Confirm(asked, agrees=clues.digit == 1)]
    if _DEAL.fullmatch(standardise(clues.text)):
        return [Confirm(asked, agrees=True)]
    return clues.yes_or_no(asked)
