"""Calling a channel's provider."""

import http.client
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import urljoin

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from balcao.core import failures
from balcao.core.db import snapshots
from balcao.core.delivery.services import outbound
from balcao.core.text.normalising import storable
from gatte.channels.contract import Remote
from gatte.channels.models import Channel
from gatte.channels.rules import causes
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import Failure, Request, Verdict

SECONDS = 10.0
FILE_SECONDS = 40.0
ANSWER_BYTES = 1024 * 1024
MAX_REDIRECTS = 3
# Meta's file servers answer a request that has none with a web page.
AGENT = {"User-Agent": "Balcao/1.0.0"}


class Failed(Exception):
    def __init__(self, failure: Failure, *, may_have_arrived: bool = False) -> None:
        super().__init__(describe(failure))
        self.failure, self.may_have_arrived = failure, may_have_arrived

    @property
    def is_final(self) -> bool:
        return self.failure.verdict is Verdict.FINAL

    @property
    def may_have_gone(self) -> bool:
        """Also after an answer that is no refusal: a time-out, a proxy's error, no id."""
        cause, code = self.failure.cause, self.failure.code
        if cause == Cause.PROVIDER_DOWN:
            return code in range(500, 600) and code != HTTPStatus.SERVICE_UNAVAILABLE
        return self.may_have_arrived or cause == (Cause.NO_ANSWER if code else Cause.UNEXPECTED)


@snapshots.kept(Channel)
def channels() -> dict[str, Channel]:
    """By label, oldest first, and only to read."""
    return {channel.label: channel for channel in Channel.objects.order_by("pk")}


def active(label: str) -> Channel | None:
    channel = channels().get(label)
    return channel if channel and channel.is_active else None


def all_active() -> list[Channel]:
    return [channel for channel in channels().values() if channel.is_active]


def writing_first() -> list[Channel]:
    """The active ones that can write to a phone that has never written to them."""
    return [channel for channel in all_active() if channel.is_remote]


def at(path: str) -> Channel | None:
    """The active channel whose URLs have this part."""
    return next((channel for channel in all_active() if channel.path == path), None)


def webhook_path(channel: Channel) -> str:
    return reverse("gatte-hooks:whatsapp", args=[channel.path])


def call(
    wire: Remote,
    request: Request,
    *,
    seconds: float = SECONDS,
    limit: int = ANSWER_BYTES,
) -> bytes:
    """The body of a 2xx answer, cut at `limit`. Raises Failed. No transaction may be open."""
    for _ in range(MAX_REDIRECTS + 1):
        if not wire.may_receive_token(request.url):
            raise Failed(causes.failure(Cause.FOREIGN_HOST))
        try:
            answer = outbound.request(
                request.method,
                request.url,
                request.body,
                {**AGENT, **request.headers},
                seconds=seconds,
                limit=limit,
            )
            if request.method == "GET" and answer.status // 100 == 3 and answer.location:
                request = replace(request, url=urljoin(request.url, answer.location))
                continue
        except (OSError, http.client.HTTPException) as error:
            was_sent = not isinstance(error, outbound.NotConnected)
            raise Failed(wire.failure(None), may_have_arrived=was_sent) from None
        except ValueError:
            # Its text could quote a header, and with it the token.
            raise Failed(causes.failure(Cause.UNEXPECTED)) from None
        if answer.status // 100 != 2:
            raise Failed(wire.failure(answer.status, answer.body))
        return answer.body
    raise Failed(causes.failure(Cause.UNEXPECTED))


def describe(failure: Failure) -> str:
    said = storable(f"{failure.code or ''} {failure.detail}").strip()
    return failures.stored(failure.cause, said)


@transaction.atomic
def note_error(channel_id: int, error: str) -> None:
    """Hold no thread's lock: whoever handles arrivals locks the channel first."""
    at = timezone.now() if error else None
    Channel.objects.filter(pk=channel_id).update(last_error=error, last_error_at=at)
