"""A booking or a ticket that a flow made, called by the firm's word for it: "meu banho"."""

import re

from gatte.bot.commands import Cancel, Command, Query
from gatte.bot.reading import evidence, mood, terms
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.spelling import standardise
from gatte.conversations.rules.intents import Intent
from gatte.flows.rules.definition import BUILT_IN, Book, OpenTicket

_CALLS_OFF = re.compile(r"\b(?:cancel|desmar[cq])\w+")
_ASKS_AFTER = re.compile(
    r"\b(?:status|andamento|situacao|novidades?|como (?:esta|ta|anda|ficou)"
    r"|(?:que horas?|que dia|quando) (?:e|sera|ficou|vai ser|esta marcad[oa])"
    r"|quais (?:sao )?(?:[oa]s )?(?:meus|minhas))\b"
)


def read(clues: Clues) -> Command | None:
    """The classifier lacks those words, and the flow that has them would make another."""
    said = standardise(clues.text)
    calls_off = bool(_CALLS_OFF.search(said)) and mood.of(clues.text) is Mood.PLAIN
    if not (calls_off or _ASKS_AFTER.search(said)) or clues.is_title:
        return None
    if clues.wish.act in (*evidence.BOOKINGS[1:], Act.PERSON, Act.COMPLAINT):
        return None
    if clues.scene.bookings and _names_one_that(Book, clues):
        if calls_off:
            return Cancel(is_of_demo=True, words=clues.text, confidence=evidence.FAINT)
        return Query(Intent.SCHEDULE_DEMO, words=clues.text)
    if not calls_off and _names_one_that(OpenTicket, clues) and clues.scene.open_tickets():
        return Query(Intent.CHECK_TICKET, words=clues.text)
    return None


def _names_one_that(step: type, clues: Clues) -> bool:
    """Unless the firm has a flow for this very request."""
    flows, said = clues.scene.bot.flows, standardise(clues.text)
    if clues.matches_a_flow:
        best = clues.matches[0]
        written = standardise(flows[best.flow].written)
        is_for_it = _ASKS_AFTER.search(written) or terms.undoes(written)
        if best.is_exact or is_for_it or not flows[best.flow].has(step):
            return False
    making = [each for name, each in flows.items() if name not in BUILT_IN and each.has(step)]
    own = terms.of(" ".join(each.written for each in making))
    subject = terms.of(_ASKS_AFTER.sub("", _CALLS_OFF.sub("", said)))
    return any(terms.likeness(term, other) for term in subject for other in own)
