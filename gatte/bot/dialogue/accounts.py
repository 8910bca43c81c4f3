"""Telling a verified contact a customer's services and certificates. No model writes these."""

from collections.abc import Callable

from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.scene import Account, CertificateFacts
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent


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
