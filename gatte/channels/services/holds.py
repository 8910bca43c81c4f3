"""While a provider refuses a channel's token, its messages wait, and one is tried now and then."""

from datetime import timedelta

from django.db import transaction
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
    if Channel.objects.filter(pk=channel.pk, is_held=False).update(is_held=True):
        with translation.override("pt-br"):
            email = emails.CHANNEL_HELD.fill(channel=str(channel), cause=failures.told(error))
        announcing.alert("channel.held", *email, None)


def is_resting(channel: Channel) -> bool:
    refused_at = channel.last_error_at
    return channel.is_held and refused_at is not None and timezone.now() < refused_at + REST


@transaction.atomic
def release(channel: Channel) -> None:
    """Call when the token has worked, or has been replaced."""
    if Channel.objects.filter(pk=channel.pk, is_held=True).update(is_held=False):
        outbox.hasten(OutboxEntry.objects.filter(destination=channel.label))
