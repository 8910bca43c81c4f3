"""Asking a firm's own system. No transaction may be open.

A failure holds only our own words: the path names a customer, and a reply may hold anything.
"""

import ssl
from http import HTTPStatus
from http.client import HTTPException
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.debug import sensitive_variables

from balcao.core import failures
from balcao.core.db import encryption
from balcao.core.delivery.services import outbound
from balcao.core.jobs.services import pacing
from balcao.core.jobs.services.broker import Queue
from gatte.flows.models import Connection
from gatte.flows.rules import replies, shares
from gatte.flows.rules.requests import Request

SECONDS = 8.0
MOST_BYTES = 1024 * 1024

GONE = gettext_noop("The connection no longer exists.")
NOT_PUBLIC = gettext_noop(
    "This address is private. To allow it, add its host to BALCAO_WEBHOOK_ALLOWED_HOSTS."
)
UNREACHABLE = gettext_noop("The system could not be reached, or broke off its answer.")
UNTRUSTED = gettext_noop("The system's certificate is not valid.")
SLOW = gettext_noop("The system took too long to answer.")
BUSY = gettext_noop("Too many look-ups were already waiting for an answer.")
REDIRECTED = gettext_noop("The system redirected the request. Use the final address.")
DENIED = gettext_noop("The system denied access. Check the headers.")
NOTHING_THERE = gettext_noop("The system answered that there is nothing at this path.")
REFUSED = gettext_noop("The system answered with an error.")
HUGE = gettext_noop("The answer is larger than 1 MB.")
NOT_JSON = gettext_noop("The answer is not valid JSON.")
DEEP = gettext_noop("The answer is nested too deeply.")

_shares = shares.Shares()


class Failed(Exception):
    """There is no answer that can be used. Its text is as `failures.stored` writes it."""


class NotFound(Failed):
    pass


def ask(name: str, request: Request, key: str) -> Any:
    """The reply's JSON. The system gets the same `key` whenever this request is repeated."""
    connection = Connection.called(name)
    if connection is None:
        raise Failed(GONE)
    # Not one whose address was changed meanwhile.
    stored = Connection.objects.filter(pk=connection.pk, base_url=connection.base_url)
    try:
        reply = _reply(connection, request, key)
    except NotFound:
        raise
    except Failed as failure:
        stored.update(last_error=str(failure), last_error_at=timezone.now(), is_failing=True)
        raise
    if connection.is_failing:
        stored.update(is_failing=False)
    return reply


@sensitive_variables()
def _reply(connection: Connection, request: Request, key: str) -> Any:
    try:
        secret = {name: str(value) for name, value in connection.headers.items()}
    except encryption.Unreadable:
        raise Failed(encryption.UNREADABLE) from None
    usual = {"Accept": "application/json", "User-Agent": "Balcao", "Idempotency-Key": key}
    if request.body is not None:
        usual["Content-Type"] = "application/json"
    replaced = {name.lower() for name in secret}
    headers = {name: value for name, value in usual.items() if name.lower() not in replaced}
    answer = _send(connection, request, headers | secret)
    _check(answer.status)
    if not request.is_read or answer.status == HTTPStatus.NO_CONTENT:
        return None
    if len(answer.body) > MOST_BYTES:
        raise Failed(HUGE)
    try:
        return replies.read(answer.body, answer.content_type, secret)
    except ValueError as error:
        raise Failed(DEEP if isinstance(error, replies.TooDeep) else NOT_JSON) from None


def _send(connection: Connection, request: Request, headers: dict[str, str]) -> outbound.Answer:
    base = connection.base_url
    url = (base.rstrip("/") if request.target.startswith("/") else base) + request.target
    limits: dict[str, Any] = {"seconds": SECONDS, "limit": MOST_BYTES + 1}
    limits["allowed_hosts"] = settings.WEBHOOK_ALLOWED_HOSTS
    try:
        with pacing.waiting(), _shares.place(connection.pk, settings.WORKER_THREADS[Queue.TURNS]):
            if request.body is None:
                return outbound.get_guarded(url, headers, **limits)
            return outbound.post_guarded(url, request.body, headers, **limits)
    except shares.Full:
        raise Failed(BUSY) from None
    except outbound.ForbiddenAddress:
        raise Failed(NOT_PUBLIC) from None
    except TimeoutError:
        raise Failed(failures.stored(SLOW, f"{SECONDS:g} s")) from None
    except ssl.SSLCertVerificationError:
        raise Failed(UNTRUSTED) from None
    except (OSError, HTTPException, ValueError) as error:
        raise Failed(failures.stored(UNREACHABLE, type(error).__name__)) from None


def _check(status: int) -> None:
    if status == HTTPStatus.NOT_FOUND:
        raise NotFound(failures.stored(NOTHING_THERE, f"HTTP {status}"))
    if status // 100 == 2:
        return
    is_denied = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    cause = DENIED if is_denied else REDIRECTED if status // 100 == 3 else REFUSED
    raise Failed(failures.stored(cause, f"HTTP {status}"))
