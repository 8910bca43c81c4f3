"""While a provider will take nothing from a channel, its messages wait, and some are tried."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation

from balcao.core import failures
from balcao.core.delivery.services import outbox
from balcao.core.models import OutboxEntry
from gatte.channels.models import Channel
from gatte.company.rules import emails
from gatte.contacts.services import announcing

# After a refusal, the provider is left alone for this long.
REST = timedelta(seconds=3)


@transaction.atomic
def hold(channel: Channel, error: str) -> None:
    if Channel.objects.filter(pk=channel.pk, is_held=False).update(is_held=True, fault=error):
        with translation.override("pt-br"):
            email = emails.CHANNEL_HELD.fill(channel=str(channel), cause=failures.told(error))
        announcing.alert("channel.held", *email, None)


def is_resting(channel: Channel) -> bool:
    refused_at = channel.last_error_at
    return channel.is_held and refused_at is not None and timezone.now() < refused_at + REST


@transaction.atomic
def release(channel: Channel) -> None:
    """Call when the connection has worked, or its settings have changed."""
    troubled = Channel.objects.filter(pk=channel.pk).exclude(is_held=False, fault="")
    troubled.filter(last_error=F("fault")).update(last_error="", last_error_at=None)
    if troubled.update(is_held=False, fault=""):
        outbox.hasten(OutboxEntry.objects.filter(destination=channel.label))
