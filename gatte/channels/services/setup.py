"""Adding, editing and checking channels."""

from collections.abc import Collection, Iterator, Mapping

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.ops.monitoring.findings import Finding, fault, note, ok
from gatte.channels.models import Channel
from gatte.channels.services import connections, health, holds


@transaction.atomic
def save(channel: Channel, changes: Mapping[str, str], fields: Collection[str] = ()) -> Channel:
    """Store these settings, and of a stored channel only these fields, so a noted error stays."""
    declared = channel.provider.settings()
    if channel.pk:
        # Otherwise whoever can edit the address can read the stored key, on a server of their own.
        for name in changes.keys() & declared.keys():
            if (secret := declared[name].receives) and secret not in changes:
                raise Invalid(_("A new server address needs the API key again."), field=name)
        channel.settings = Channel.objects.select_for_update().get(pk=channel.pk).settings
    channel.settings = {**channel.settings, **changes}
    channel.full_clean()
    channel.save(update_fields=[*fields, "settings"] if channel.pk else None)
    if changes:
        holds.release(channel)
    if any(declared[name].is_secret for name in changes.keys() & declared.keys()):
        health.note_acceptance(channel)
        Channel.objects.filter(pk=channel.pk).update(refused_at=None)
    return channel


def try_out(channel: Channel) -> str:
    """Test a channel that was just saved, once that has committed. Returns what is wrong."""
    channel.refresh_from_db()
    try:
        if channel.is_active and channel.is_remote:
            health.check(channel)
    except Conflict as refusal:
        return refusal.reason
    finally:
        channel.refresh_from_db()
    return ""


def learn(channel: Channel, given: Mapping[str, str]) -> None:
    """Fill in blank settings with what a webhook gave away. Call inside a transaction."""
    if all(channel.settings.get(name) for name in given):
        return
    stored = Channel.objects.select_for_update(no_key=True).get(pk=channel.pk)
    stored.settings |= {name: given[name] for name in given if not stored.settings.get(name)}
    stored.save(update_fields=["settings"])


def webhook_url(channel: Channel, request: HttpRequest) -> str:
    return _public(connections.webhook_path(channel), request) if channel.is_remote else ""


def embedding(channel: Channel, request: HttpRequest) -> dict[str, str]:
    """For a web chat, its hosted page and the line that puts it on a site."""
    if channel.is_remote:
        return {}
    page, script = (
        _public(reverse(f"gatte-chat:{name}", args=[channel.path]), request)
        for name in ("page", "script")
    )
    return {"page_url": page, "snippet": f'<script src="{script}" async></script>'}


def _public(path: str, request: HttpRequest) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def check() -> Iterator[Finding]:
    channels = Channel.objects.filter(is_active=True).order_by("pk")
    if not channels:
        yield note("none is active, so messages come through the API only.")
    for channel in channels:
        yield _connection(channel) if channel.is_remote else _reach(channel)


def _connection(channel: Channel) -> Finding:
    try:
        return ok(f"{channel} is connected as {health.check(channel)}.")
    except Conflict as refusal:
        return fault(f"{channel}: {refusal.reason}")


def _reach(channel: Channel) -> Finding:
    page = reverse("gatte-chat:page", args=[channel.path])
    if settings.PUBLIC_URL:
        return ok(f"{channel} is served at {settings.PUBLIC_URL}{page}.")
    return note(f"{channel} is served at {page}. A public site needs BALCAO_PUBLIC_URL.")
