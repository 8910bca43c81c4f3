"""Editing a channel, and telling its provider where to post."""

from collections.abc import Collection, Iterator

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.ops.monitoring.findings import Finding, fault, note, ok
from gatte.channels.models import Channel
from gatte.channels.services import connections


def edit(channel: Channel, fields: Collection[str]) -> None:
    """Save only these fields, so that an error noted meanwhile stays."""
    # Otherwise whoever can edit the address can read the stored key, on a server of their own.
    if "base_url" in fields and "access_token" not in fields:
        raise Invalid(_("A new server address needs the API key again."), field="base_url")
    channel.full_clean()
    channel.save(update_fields=fields)


def webhook_url(channel: Channel, request: HttpRequest) -> str:
    path = connections.webhook_path(channel)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def check() -> Iterator[Finding]:
    channels = Channel.objects.filter(is_active=True).order_by("pk")
    if not channels:
        yield note("none is active, so messages come through the API only.")
    for channel in channels:
        try:
            yield ok(f"{channel} is connected as {connections.check(channel)}.")
        except Conflict as refusal:
            yield fault(f"{channel}: {refusal.reason}")
