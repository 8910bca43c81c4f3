"""Proving, by a code e-mailed to a customer, that a contact may ask about that customer.

Nothing here can tell whether a document is a customer's, so no reply can give that away.
"""

import re

from balcao.core.rules.text import fold, words
from gatte.rules import answers, certain, codes, documents, protocols
from gatte.rules.answers import Command
from gatte.rules.dialogue import accounts
from gatte.rules.dialogue.effects import AcceptCode, DropCode, RefuseCode, SendCode
from gatte.rules.dialogue.memory import Awaited, Inquiry, Offer
from gatte.rules.dialogue.talk import Talk
from gatte.rules.intents import MISSES, Intent
from gatte.rules.states import STEPS, State
from gatte.rules.texts import Text

_ANOTHER_CUSTOMER = re.compile(r"\boutr[oa] (?:empresa|cliente|cnpj|cpf|loja|filial)\b")
# A document beside one of these belongs to a new request, not to the last one.
_NEW_REQUEST = re.compile(r"\b(?:certificad|servico|chamado|ticket|erro|problema|nota|boleto)")
# Fewer digits than this are no attempt at a document or a code.
FEWEST_DIGITS = 4
_REPEATS = {Awaited.DOCUMENT: Text.BAD_DOCUMENT, Awaited.CODE: Text.BAD_CODE}


def serve(talk: Talk, question: Intent) -> None:
    """Answer a question about services or certificates, or start the verification that it needs."""
    document = documents.find(talk.text)
    known = [each for each in talk.world.accounts if document in (None, each.document)]
    if known and (document or not _ANOTHER_CUSTOMER.search(fold(talk.text))):
        for account in known:
            accounts.ANSWERS[question](talk, account)
        if talk.state not in STEPS:
            talk.memory.inquiry = Inquiry(question=question)
    elif talk.state in STEPS:
        talk.say(Text.VERIFY_AFTER_FLOW if talk.world.can_send_mail else Text.NOT_VERIFIED)
    elif not talk.world.can_send_mail:
        talk.offer(Offer.PERSON, Text.NOT_VERIFIED)
    elif document:
        _send(talk, question, document)
    else:
        talk.memory.inquiry = Inquiry(question=question, awaits=Awaited.DOCUMENT)
        talk.say(Text.ASK_DOCUMENT)


def respond(talk: Talk) -> bool:
    """Deal with a message that belongs to a verification, and say whether it did."""
    inquiry = talk.memory.inquiry
    if _code(talk, inquiry):
        return True
    if inquiry is None:
        return False
    if _command(talk, inquiry) or _document(talk, inquiry) or _repeat(talk, inquiry):
        return True
    # An e-mail takes a while, and the contact may ask something else meanwhile.
    if inquiry.awaits is not Awaited.CODE:
        talk.memory.inquiry = None
    return False


def _code(talk: Talk, inquiry: Inquiry | None) -> bool:
    code = codes.find(talk.text)
    if code is None:
        return False
    is_awaited = inquiry is not None and inquiry.awaits is Awaited.CODE
    if not (is_awaited or _is_late_code(talk)):
        return False
    account = talk.world.opened_by(code)
    if account is None:
        talk.effects.append(RefuseCode())
        talk.say(Text.CODE_REFUSED if is_awaited else Text.CODE_TOO_LATE)
        return True
    talk.effects.append(AcceptCode())
    talk.go(State.AI_FREE)
    talk.say(Text.VERIFIED, customer=account.name)
    if inquiry:
        talk.take_as(inquiry.question)
        accounts.ANSWERS[inquiry.question](talk, account)
        talk.memory.inquiry = Inquiry(question=inquiry.question)
    return True


def _is_late_code(talk: Talk) -> bool:
    """Six digits alone after a recent request, unless an agent has just asked for something."""
    if not (codes.stands_alone(talk.text) and talk.world.asked_for_code):
        return False
    return not (talk.world.question and talk.world.question.is_latest)


def _command(talk: Talk, inquiry: Inquiry) -> bool:
    command = answers.command(talk.text) if inquiry.awaits else None
    if command is None:
        return False
    talk.memory.inquiry = None
    if command is Command.CANCEL:
        talk.effects.append(DropCode())
        talk.say(Text.FLOW_CANCELLED)
    return command is Command.CANCEL


def _document(talk: Talk, inquiry: Inquiry) -> bool:
    if documents.find(talk.text):
        if inquiry.awaits is not Awaited.DOCUMENT and _NEW_REQUEST.search(fold(talk.text)):
            return False
        talk.take_as(inquiry.question)
        talk.go(State.AI_FREE)
        serve(talk, inquiry.question)
        return True
    if inquiry.document and codes.asks_for_another(talk.text):
        _send(talk, inquiry.question, inquiry.document)
        return True
    return False


def _repeat(talk: Talk, inquiry: Inquiry) -> bool:
    """Ask again after a mistyped number, and once after words that ask for nothing else."""
    if inquiry.awaits is None or not talk.text or protocols.find(talk.text):
        return False
    if talk.offered or talk.world.question or certain.menu_digit(talk.text) is not None:
        return False
    digits = sum(map(str.isdigit, talk.text))
    if digits < FEWEST_DIGITS or digits < len("".join(words(talk.text))) / 3:
        is_command = answers.command(talk.text) is not None
        if is_command or inquiry.repeated or talk.world.glance(talk.text).intent not in MISSES:
            return False
        inquiry.repeated = True
    talk.say(_REPEATS[inquiry.awaits])
    return True


def _send(talk: Talk, question: Intent, document: str) -> None:
    if not talk.world.may_ask_for_code:
        talk.offer(Offer.PERSON, Text.TOO_MANY_CODES)
        return
    talk.effects.append(SendCode(document))
    talk.memory.inquiry = Inquiry(question=question, awaits=Awaited.CODE, document=document)
    talk.say(Text.CODE_SENT, minutes=codes.LIFETIME.seconds // 60)
