"""Verification codes: their limits, and finding one in a message."""

import re
import secrets
from datetime import timedelta

from balcao.core.text.normalising import fold, words
from balcao.core.text.phrases import phrases
from gatte.company.rules.emails import Letter

DIGITS = 6
LIFETIME = timedelta(minutes=10)
MOST_TRIES = 3
# Only unused codes count, so that an accountant can verify many customers in one day.
LIMIT_WINDOW = timedelta(hours=24)
MOST_FOR_A_CONTACT = 5
MOST_FOR_A_CUSTOMER = 10
HIDDEN = "******"
LETTER = Letter(
    "{company}: código de verificação",
    "Olá!\n\nAlguém pediu, no nosso atendimento por mensagem, acesso aos serviços, certificados e "
    "chamados de {customer}. Para autorizar, envie este código naquela conversa:\n\n{code}\n\n"
    "Ele vale por {minutes} minutos. Se você não conhece esse pedido, não passe o código a ninguém."
    "\n\n{company}",
)

# Six digits that are no part of a longer number, a document, a phone or a "BR-" protocol.
_CODE = re.compile(
    r"(?<![0-9])(?<![0-9][./-])(?<![Bb][Rr]-)"
    r"(?:[0-9]{6}|(?<![0-9] )(?:[0-9]{3}[ -][0-9]{3}|[0-9]{2}(?:[ -][0-9]{2}){2}"
    r"|[0-9](?:[ -][0-9]){5})(?! [0-9]))"
    r"(?![0-9]|[./-][0-9])"
)
_AROUND_A_CODE = re.compile(
    r"o|e|eh|meu|esse|este|aqui|ta|esta|segue|foi|ok|cod|codigo|de|do|verificacao|que|chegou"
    r"|recebi|veio|no|email|mail|[0-9]+"
)
_RESEND = phrases(
    r"reenvi\w+|(?:novo|outro) codigo|nao (?:recebi|chegou|veio)"
    r"|(?:mand|envi)\w+ (?:o codigo )?(?:de novo|novamente|outro)"
)


def generate() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}d}"


def find(text: str) -> str | None:
    found = _CODE.search(text)
    return re.sub(r"[ -]", "", found[0]) if found else None


def stands_alone(text: str) -> bool:
    """Whether a message says nothing but its number."""
    return all(_AROUND_A_CODE.fullmatch(word) for word in words(text))


def hide(text: str) -> str:
    """The text without anything that could be a code."""
    return _CODE.sub(HIDDEN, text)


def asks_for_another(text: str) -> bool:
    return bool(_RESEND.search(fold(text)))
