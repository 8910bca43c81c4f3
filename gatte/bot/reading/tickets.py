"""A message as the answer to what was last said on a ticket."""

from dataclasses import replace

from balcao.core.text.phrases import phrases
from gatte.bot.commands import (
    Commands,
    ReplyToTicket,
)
from gatte.bot.reading import free_text, slots
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import STALLING, SURE, TELLING, Clues
from gatte.bot.reading.spelling import standardise
from gatte.conversations.rules.intents import INFORMATIVE, Intent
from gatte.conversations.rules.memory import Expectation, Kind
from gatte.tickets.rules import protocols

_AGAIN = phrases(r"de novo|novamente|outra vez|voltou|continua|ainda")


def _without_protocol(clues: Clues) -> Clues:
    """ "BR-123: é a 4.2" is read as "é a 4.2"."""
    if not clues.protocol:
        return clues
    return Clues(replace(clues.message, text=protocols.without(clues.text)), clues.scene)


def to_question(asked: Expectation, clues: Clues) -> Commands:
    reply, said = ReplyToTicket(asked, words=clues.text), _without_protocol(clues)
    if not said.text:
        return [reply] if clues.message.files and not clues.message.unheard else ()
    if said.says(*STALLING) and said.digit is None:
        return [replace(reply, is_answer=False)] if asked.is_latest else ()
    if not asked.is_latest:
        return [reply] if said.digit is None and said.is_statement else ()
    ticket = clues.scene.ticket(asked.subject)
    is_asked = "?" in asked.question or bool(ticket and ticket.is_waiting)
    if said.digit is not None:
        return [reply] if is_asked else ()
    # "no menu inicial" is where it happens. Only the word itself is for the bot.
    is_place = said.wish.act in (Act.MENU, Act.BACK, Act.GIVE_UP) and is_asked
    is_place &= standardise(said.text) not in ("menu", "voltar", "cancelar")
    if said.says(Act.YES, Act.NO, Act.SOLVED, Act.FEEDBACK) or said.is_statement or is_place:
        return [reply]
    # "onde vejo isso?" is for the agent, unless an article has the answer.
    is_for_bot = said.is_request or (said.is_question and said.found.is_strong) or said.is_title
    is_informative = said.wish.act.intent in INFORMATIVE or said.wish.act in TELLING
    return (
        [reply] if is_informative and (is_asked or clues.message.quoted) and not is_for_bot else ()
    )


def to_resolution(asked: Expectation, clues: Clues) -> Commands:
    said = _without_protocol(clues)
    asks_to_reopen = said.wish.act is Act.CHANGE_TICKET and "reabr" in standardise(said.text)
    is_back = said.wish.act.intent is Intent.OPEN_TICKET and said.chance(Act.NOT_SOLVED) > 0.2
    is_back |= said.says(Act.PROBLEM) and (
        asked.is_latest or bool(_AGAIN.search(standardise(said.text)))
    )
    is_denial = asked.is_latest and said.says(Act.NO, least=1)
    if said.wish.act is not Act.TICKET and (asks_to_reopen or is_back or is_denial):
        return [ReplyToTicket(asked, words=clues.text)]
    # An agent may also write on a ticket that has ended. The answer is kept, and reopens nothing.
    more = asked.model_copy(update={"kind": Kind.TICKET_DETAILS})
    return to_details(more, clues) if asked.is_latest else ()


def to_details(asked: Expectation, clues: Clues) -> Commands:
    said = _without_protocol(clues)
    has_file = any(not file.is_audio for file in clues.message.files) or clues.message.unheard
    is_told = bool(free_text.content(said.text)) and said.digit is None and said.is_statement
    if is_told and clues.protocol:
        # Unasked, a protocol with a few words is more likely a question about its status.
        is_told = said.says(Act.DETAIL, Act.PROBLEM, Act.NOT_SOLVED, least=SURE)
    if (is_told or (has_file and not said.is_request)) and not slots.correction(clues):
        return [ReplyToTicket(asked, words=clues.text)]
    return ()
