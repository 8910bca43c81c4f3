"""Channels as destinations of the outbox."""

from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.delivery import destinations
from gatte.channels.models import Channel
from gatte.channels.services import dispatch, health, holds


def _names() -> dict[str, str]:
    names = {channel.label: str(channel) for channel in Channel.objects.order_by("pk")}
    return names | {dispatch.NOWHERE: _("No channel")} if names else {}


def _end_rest(destination: str) -> None:
    for channel in Channel.objects.filter(is_held=True):
        if channel.label == destination and holds.is_resting(channel):
            Channel.objects.filter(pk=channel.pk).update(last_error_at=timezone.now() - holds.REST)


def _reported() -> list[str]:
    """A refused webhook is another failure, which does not say why messages wait."""
    return [channel.label for channel in health.failing() if channel.is_held or channel.fault]


KIND = destinations.Kind(Channel.PREFIX, _names, lambda entry: _("Message"), _end_rest, _reported)
