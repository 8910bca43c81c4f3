"""What is known of a customer, and what a list adds to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from balcao.core.text.normalising import fold

UNNAMED_CERTIFICATE = "Certificado digital"


@dataclass(frozen=True)
class Subscription:
    name: str
    is_active: bool = True


@dataclass(frozen=True)
class Validity:
    """A certificate. Only a list may leave its name empty."""

    name: str
    expires_on: date


@dataclass(frozen=True)
class Details:
    """None says nothing about a field. A tuple is the whole list."""

    name: str | None = None
    email: str | None = None
    services: tuple[Subscription, ...] | None = None
    certificates: tuple[Validity, ...] | None = None


def changes(stored: Details, listed: Details) -> Details:
    """The fields to write. A list adds and corrects, and never removes."""
    services = _with_services(stored.services or (), listed.services or ())
    certificates = _with_certificates(stored.certificates or (), listed.certificates or ())
    return Details(
        name=listed.name if listed.name and listed.name != stored.name else None,
        email=listed.email
        if listed.email and listed.email != (stored.email or "").lower()
        else None,
        services=services if services != (stored.services or ()) else None,
        certificates=certificates if certificates != (stored.certificates or ()) else None,
    )


def _with_services(
    stored: tuple[Subscription, ...], listed: Iterable[Subscription]
) -> tuple[Subscription, ...]:
    """A service that staff switched off stays off."""
    known = {fold(service.name) for service in stored}
    added: dict[str, Subscription] = {}
    for service in listed:
        if fold(service.name) not in known:
            added.setdefault(fold(service.name), service)
    return (*stored, *added.values())


def _with_certificates(
    stored: tuple[Validity, ...], listed: tuple[Validity, ...]
) -> tuple[Validity, ...]:
    """A new date renews the certificate that it can only be about; otherwise it adds one."""
    result = list(stored)
    named_first = sorted(listed, key=lambda wanted: not wanted.name)
    for wanted in named_first:
        alike = [held for held in result if _is_called(held, wanted)]
        if any(held.expires_on == wanted.expires_on for held in alike):
            continue
        if len(alike) == 1 and not any(_describes(other, alike[0]) for other in listed):
            result[result.index(alike[0])] = Validity(alike[0].name, wanted.expires_on)
        else:
            result.append(Validity(wanted.name or UNNAMED_CERTIFICATE, wanted.expires_on))
    return tuple(result)


def _is_called(held: Validity, wanted: Validity) -> bool:
    return not wanted.name or fold(held.name) == fold(wanted.name)


def _describes(wanted: Validity, held: Validity) -> bool:
    return _is_called(held, wanted) and held.expires_on == wanted.expires_on
