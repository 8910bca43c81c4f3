"""Proving, by a code e-mailed to a customer, that a contact may ask about that customer.

Nothing here can tell whether a document is a customer's, so no reply can give that away.
"""

import re
from collections.abc import Callable

from balcao.core.text.normalising import fold
from gatte.bot.dialogue import drafts, handover
from gatte.bot.dialogue.effects import AcceptCode, DropCode, RefuseCode, SendCode
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.scene import Account, CertificateFacts
from gatte.company.rules.texts import Text
from gatte.contacts.rules import codes
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Expectation, Inquiry, Kind, Offer, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules.definition import Type, Verify
from gatte.flows.rules.program import Node

_ANOTHER_CUSTOMER = re.compile(r"\boutr[oa] (?:empresa|cliente|cnpj|cpf|loja|filial)\b")


def serve(out: Outcome, question: Intent, document: str | None) -> None:
    """Answer a question about services or certificates, or start the verification that it needs."""
    out.converse()
    known = [each for each in out.scene.accounts if document in (None, each.document)]
    if not (document or known):
        document = out.memory.given.get(Slot.DOCUMENT)
    if known and (document or not _ANOTHER_CUSTOMER.search(fold(out.message.text))):
        for account in known:
            ANSWERS[question](out, account)
        if not out.is_in_flow:
            out.memory.inquiry = Inquiry(question=question)
    elif out.is_in_flow:
        out.say(Text.VERIFY_AFTER_FLOW if out.scene.can_send_mail else Text.NOT_VERIFIED)
    elif not out.scene.can_send_mail:
        out.offer(Offer.PERSON, Text.NOT_VERIFIED, about=out.message.text)
    elif document:
        _send(out, question, document)
    else:
        await_document(out, question)
        out.say(Text.ASK_DOCUMENT)


def step(out: Outcome, node: Node, verify: Verify) -> bool:
    """A flow goes on only for a contact who is verified for the document that it asked for."""
    draft, asks, scene = out.draft, out.running.asks, out.scene
    given = [said for slot, said in drafts.answers(out).items() if asks[slot].type is Type.DOCUMENT]
    document = (given[-1] if given else "") or draft.answers.get(Slot.DOCUMENT)
    accounts = [*scene.accounts, *filter(None, [out.verified])]
    if not document and len(accounts) == 1:
        document = draft.answers[Slot.DOCUMENT] = accounts[0].document
    if account := next((each for each in accounts if each.document == document), None):
        draft.found[node.key] = {"customer.name": account.name, "customer.document": document}
        draft.code_for = ""
        return True
    out.go(State.FLOW)
    if document and draft.code_for == document:
        out.say(Text.BAD_CODE)
    elif not (scene.can_send_mail or (accounts and not document)):
        handover.give_up(out, Text.NOT_VERIFIED)
    elif not document:
        draft.code_for = ""
        out.say(Text.ASK_DOCUMENT)
    elif not scene.may_ask_for_code:
        handover.give_up(out, Text.TOO_MANY_CODES)
    else:
        draft.code_for = document
        _send_code(out, document)
    draft.question = out.paragraphs[-1]
    return False


def await_document(out: Outcome, question: Intent) -> None:
    out.memory.inquiry = Inquiry(question=question, awaits=Kind.DOCUMENT)


def check(out: Outcome, code: str | None) -> None:
    """None asks for another code."""
    if code is None:
        out.draft.code_for = ""
        return
    inquiry, is_step = out.memory.inquiry, bool(out.draft.code_for)
    account = out.scene.opened_by(code)
    if account is None:
        out.effects.append(RefuseCode())
        out.say(
            Text.CODE_REFUSED if is_step or (inquiry and inquiry.awaits) else Text.CODE_TOO_LATE
        )
        out.is_complete = is_step
        return
    out.effects.append(AcceptCode())
    out.verified = account
    out.converse()
    out.say(Text.VERIFIED, customer=account.name)
    if inquiry:
        ANSWERS[inquiry.question](out, account)
        out.memory.inquiry = Inquiry(question=inquiry.question)


def ask_again(out: Outcome, asked: Expectation) -> None:
    if out.memory.inquiry:
        out.memory.inquiry.repeated = True
    out.keep_expecting()
    out.say(Text.BAD_CODE if asked.kind is Kind.CODE else Text.BAD_DOCUMENT)


def cancel(out: Outcome) -> None:
    out.memory.inquiry = None
    out.effects.append(DropCode())
    out.say(Text.FLOW_CANCELLED)


def let_lapse(out: Outcome) -> None:
    """The contact has gone on to something else. Only a code is still awaited: e-mail is slow."""
    if out.memory.inquiry and out.memory.inquiry.awaits is not Kind.CODE:
        out.memory.inquiry = None


def _send(out: Outcome, question: Intent, document: str) -> None:
    if not out.scene.may_ask_for_code:
        out.offer(Offer.PERSON, Text.TOO_MANY_CODES)
        return
    out.memory.inquiry = Inquiry(question=question, awaits=Kind.CODE, document=document)
    _send_code(out, document)


def _send_code(out: Outcome, document: str) -> None:
    out.effects.append(SendCode(document))
    out.say(Text.CODE_SENT, minutes=codes.LIFETIME.seconds // 60)


def _services(out: Outcome, account: Account) -> None:
    lines = "\n".join(f"• {service}" for service in account.services)
    out.say(Text.SERVICES if lines else Text.NO_SERVICES, customer=account.name, services=lines)


def _certificates(out: Outcome, account: Account) -> None:
    lines = "\n".join(f"• {_certificate_line(out, each)}" for each in account.certificates)
    text = Text.CERTIFICATES if lines else Text.NO_CERTIFICATES
    out.say(text, customer=account.name, certificates=lines)


ANSWERS: dict[Intent, Callable[[Outcome, Account], None]] = {
    Intent.QUERY_SERVICES: _services,
    Intent.QUERY_CERTIFICATE: _certificates,
}


def _certificate_line(out: Outcome, certificate: CertificateFacts) -> str:
    today = out.scene.now.date()
    if certificate.expires_on == today:
        text = Text.CERTIFICATE_LAST_DAY
    else:
        text = (
            Text.CERTIFICATE_VALID if certificate.expires_on > today else Text.CERTIFICATE_EXPIRED
        )
    return out.scene.wording(text, name=certificate.name, date=f"{certificate.expires_on:%d/%m/%Y}")
