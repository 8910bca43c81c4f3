"""Editing a channel, and telling its provider where to post."""

from collections.abc import Collection
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from gatte.models import Channel
from gatte.services.channels import connections


def edit(channel: Channel, fields: Collection[str]) -> None:
    """Save only these fields, so that an error noted meanwhile stays."""
    # Otherwise whoever can edit the address can read the stored key, on a server of their own.
    if "base_url" in fields and "access_token" not in fields:
        raise Invalid(_("A new server address needs the API key again."), field="base_url")
    channel.full_clean()
    channel.save(update_fields=fields)


def webhook_url(channel: Channel, request: HttpRequest) -> str:
    """Behind a proxy a request looks like plain HTTP, so a configured origin comes first."""
    path = connections.webhook_path(channel)
    origins = [origin for origin in settings.CSRF_TRUSTED_ORIGINS if "*" not in origin]
    origins.sort(key=lambda origin: urlsplit(origin).netloc != request.get_host())
    return origins[0].rstrip("/") + path if origins else request.build_absolute_uri(path)
