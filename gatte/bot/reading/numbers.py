"""A message as the protocol, the document or the code that was asked for."""

from balcao.core.text.normalising import words
from gatte.bot.commands import (
    Commands,
    Fill,
    Query,
    Unsure,
)
from gatte.bot.reading import slots
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import Clues
from gatte.contacts.rules import codes, taxpayer_ids
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Expectation, Slot
from gatte.tickets.rules import protocols

# Fewer digits than this are no attempt at a document or a code.
FEWEST_DIGITS = 4


def protocol(asked: Expectation, clues: Clues) -> Commands:
    is_code = (
        codes.stands_alone(clues.text) and codes.find(clues.text) and clues.scene.asked_for_code
    )
    found = None if is_code or taxpayer_ids.find(clues.text) else protocols.find_bare(clues.text)
    return [Query(Intent.CHECK_TICKET, found)] if found else ()


def document(asked: Expectation, clues: Clues) -> Commands:
    if found := taxpayer_ids.find(clues.text):
        is_new = clues.is_request or clues.says(Act.PROBLEM) or clues.is_title
        return () if is_new else [slots.fill(Slot.DOCUMENT, found, clues)]
    return _mistyped(asked, clues)


def code(asked: Expectation, clues: Clues) -> Commands:
    inquiry = clues.scene.memory.inquiry
    if found := codes.find(clues.text):
        return [Fill(Slot.CODE, found)]
    if inquiry and codes.asks_for_another(clues.text):
        return [Query(inquiry.question, words=inquiry.document)]
    return document(asked, clues)


def _mistyped(asked: Expectation, clues: Clues) -> Commands:
    """Ask again after a number that is wrong, and once after words that ask for nothing else."""
    count, inquiry = sum(map(str.isdigit, clues.text)), clues.scene.memory.inquiry
    is_number = count >= max(FEWEST_DIGITS, len("".join(words(clues.text))) / 3)
    is_idle = bool(inquiry and inquiry.awaits and not inquiry.repeated) and clues.wish.act in (
        Act.UNKNOWN,
        Act.DETAIL,
    )
    is_asked = inquiry is None or inquiry.awaits
    if is_asked and clues.digit is None and clues.text and (is_number or is_idle):
        return [Unsure(among=(asked,))]
    return ()
