"""Events for other systems."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.debug import sensitive_variables
from django_stubs_ext import StrOrPromise

from balcao.core import failures, registry
from balcao.core.db import snapshots
from balcao.core.delivery import destinations
from balcao.core.delivery import rules as signatures
from balcao.core.delivery.models import OutboxEntry, WebhookEndpoint
from balcao.core.delivery.services import outbound, outbox, series
from balcao.core.turns.models import Message

TEST = "webhook.test"
SWITCHED_OFF = gettext_noop("The webhook is off, or no longer takes this event.")
NO_ANSWER = gettext_noop("The webhook's server did not answer.")
NOT_PUBLIC = gettext_noop(
    "The host is not public. To allow it, add it to BALCAO_WEBHOOK_ALLOWED_HOSTS."
)


@dataclass(frozen=True)
class Event:
    name: str
    label: StrOrPromise
    # It tells of records that only their members may see, so it is the superuser's alone.
    members_only: bool = False


def hidden_from(user: User) -> set[str]:
    return {each.name for each in registry.of(Event) if each.members_only and not user.is_superuser}


def endpoints_for(user: User) -> QuerySet[WebhookEndpoint]:
    """Whoever can change a URL can read what goes to it, so a hidden event hides its endpoint."""
    hidden, rows = hidden_from(user), WebhookEndpoint.objects.values_list("pk", "events")
    return WebhookEndpoint.objects.filter(
        pk__in=[pk for pk, chosen in rows if hidden.isdisjoint(chosen)]
    )


def deliveries_for(user: User) -> QuerySet[OutboxEntry]:
    return OutboxEntry.objects.exclude(event__in=hidden_from(user))


def subscribers(event: str) -> list[str]:
    """The destinations that want an event. One query, for callers whose payload costs more."""
    if not any(each.name == event for each in registry.of(Event)):
        raise LookupError(f"No app registered the event {event!r}.")
    return [f"{WebhookEndpoint.PREFIX}{pk}" for pk, chosen in _active() if event in chosen]


@snapshots.kept(WebhookEndpoint)
def _active() -> list[tuple[int, Any]]:
    return list(WebhookEndpoint.objects.filter(is_active=True).values_list("pk", "events"))


def publish(
    event: str,
    payload: Mapping[str, Any],
    thread_id: int | None = None,
    *,
    message: Message | None = None,
) -> None:
    """Call inside the transaction that makes the change."""
    for destination in subscribers(event):
        outbox.queue(destination, event, payload, thread_id=thread_id, message=message)


def queue_test(endpoint: WebhookEndpoint) -> OutboxEntry:
    return outbox.queue(endpoint.destination, TEST, {"endpoint": endpoint.name})


def replace_secret(endpoint: WebhookEndpoint) -> None:
    endpoint.secret = signatures.new_secret()
    endpoint.save(update_fields=["secret"])


@transaction.atomic
def remove(endpoint: WebhookEndpoint) -> None:
    unsent = (OutboxEntry.Status.PENDING, OutboxEntry.Status.FAILED)
    OutboxEntry.objects.filter(destination=endpoint.destination, status__in=unsent).update(
        status=OutboxEntry.Status.CANCELLED
    )
    endpoint.delete()


def send(entry: OutboxEntry) -> Callable[[], None]:
    row = WebhookEndpoint.objects.filter(pk=entry.destination.removeprefix(WebhookEndpoint.PREFIX))
    endpoint = row.first()
    if endpoint is None or not _wants(endpoint, entry.event):
        raise outbox.Undeliverable(SWITCHED_OFF)
    supersede = series.admit(entry)
    try:
        _post(endpoint, entry)
    except Exception as error:
        row.update(error=outbox.cause_of(error))
        if entry.event == TEST:
            raise outbox.Undeliverable(outbox.cause_of(error)) from error
        raise
    if endpoint.error:
        row.update(error="")
    return supersede


def _wants(endpoint: WebhookEndpoint, event: str) -> bool:
    return event == TEST or (endpoint.is_active and event in endpoint.events)


@sensitive_variables()
def _post(endpoint: WebhookEndpoint, entry: OutboxEntry) -> None:
    told = {"type": entry.event, "timestamp": entry.created_at.isoformat(), "data": entry.payload}
    body = json.dumps(told, ensure_ascii=False).encode()
    now = int(timezone.now().timestamp())
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Balcao",
        **signatures.headers(endpoint.secret, f"msg_{entry.key.hex}", now, body),
    }
    try:
        answer = outbound.post_guarded(
            endpoint.url, body, headers, allowed_hosts=settings.WEBHOOK_ALLOWED_HOSTS
        )
    except outbound.ForbiddenAddress as host:
        raise outbox.Undeliverable(failures.stored(NOT_PUBLIC, host)) from host
    except (OSError, HTTPException) as error:
        raise ConnectionError(failures.stored(NO_ANSWER, error)) from error
    if answer.status == HTTPStatus.GONE:
        raise outbox.Undeliverable(f"HTTP {answer.status}")
    if not HTTPStatus.OK <= answer.status < HTTPStatus.MULTIPLE_CHOICES:
        raise ConnectionError(f"HTTP {answer.status}")


def _names() -> dict[str, str]:
    return {each.destination: each.name for each in WebhookEndpoint.objects.only("name")}


def _subject(entry: OutboxEntry) -> str:
    labels = {each.name: each.label for each in registry.of(Event)}
    return str((labels | {TEST: _("Test")}).get(entry.event, ""))


KIND = destinations.Kind(WebhookEndpoint.PREFIX, _names, _subject)
