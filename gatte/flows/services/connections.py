"""Saving a connection. No refusal repeats what was typed, which may be a secret."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from balcao.core.delivery.services import outbound
from balcao.core.errors import Invalid
from gatte.flows.models import Connection
from gatte.flows.services import lookups

MOST_HEADERS = 20
_HOST = re.compile(r"[\w.:-]+")
_HEADER_NAME = re.compile(r"[A-Za-z0-9_.-]{1,100}")
_HEADER_VALUE = re.compile(r"[ -~]{1,4000}")
# Each request sets these itself.
_OURS = ("host", "content-length", "transfer-encoding", "accept-encoding", "idempotency-key")


@sensitive_variables()
@transaction.atomic
def save(connection: Connection, headers: Mapping[str, str | None] | None) -> Connection:
    """`headers` replaces the stored ones. None keeps them all, and None as a value keeps one."""
    origin = _checked_origin(connection.base_url)
    stored = Connection.objects.select_for_update().filter(pk=connection.pk).first()
    held = stored.headers if stored else {}
    wanted = dict.fromkeys(held) if headers is None else headers
    _check_headers(wanted, held)
    if stored and None in wanted.values() and origin != _origin(stored.base_url):
        cause = _("The saved headers are not sent to a new address. Enter their values again.")
        raise Invalid(cause, field="headers")
    connection.headers = {name: value or held[name] for name, value in wanted.items()}
    if stored and (any(wanted.values()) or stored.base_url != connection.base_url):
        connection.is_failing = False
    connection.save()
    return connection


def _origin(url: str) -> tuple[str, str, int]:
    """Raises ValueError."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if parts.scheme not in outbound.PORTS or not _HOST.fullmatch(host) or not url.isprintable():
        raise ValueError
    return parts.scheme, host, parts.port or outbound.PORTS[parts.scheme]


def _checked_origin(url: str) -> tuple[str, str, int]:
    try:
        origin = _origin(url)
    except ValueError:
        cause = _("Write an address that starts with https:// or http://.")
        raise Invalid(cause, field="base_url") from None
    if "@" in urlsplit(url).netloc or "?" in url or "#" in url:
        cause = _("The address takes no login, “?” or “#”. Put secrets in the headers.")
        raise Invalid(cause, field="base_url")
    if outbound.is_surely_forbidden(url, settings.WEBHOOK_ALLOWED_HOSTS):
        raise Invalid(_(lookups.NOT_PUBLIC), field="base_url")
    return origin


def _check_headers(wanted: Mapping[str, str | None], held: Mapping[str, str]) -> None:
    names = {name.lower() for name in wanted}
    if len(names) != len(wanted) or len(names) > MOST_HEADERS:
        cause = _("Give at most %(count)d headers, each once.") % {"count": MOST_HEADERS}
    elif not all(map(_HEADER_NAME.fullmatch, wanted)):
        cause = _("A header's name has only letters, digits and hyphens, as in X-Api-Key.")
    elif ours := names.intersection(_OURS):
        cause = _("Balcão sets the header %(name)s itself.") % {"name": min(ours)}
    elif not all(
        name in held if value is None else _HEADER_VALUE.fullmatch(value)
        for name, value in wanted.items()
    ):
        cause = _("Each header needs a value: one line of up to 4000 characters, with no accents.")
    else:
        return
    raise Invalid(cause, field="headers")
