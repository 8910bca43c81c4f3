"""Where WhatsApp providers post. Never throttled: a refusal makes them send the batch again."""

from http import HTTPStatus

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import re_path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from balcao.core import failures
from balcao.core.console import links
from balcao.core.console.home import Button, Panel, Row
from balcao.core.db import encryption
from balcao.core.models import OutboxEntry
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import Malformed
from gatte.channels.services import arrivals, connections, health

# Meta's batches reach 3 MB, which is more than Django reads by itself.
MAX_BODY_BYTES = 4 * 1024 * 1024


@csrf_exempt
@require_http_methods(["GET", "POST"])
def whatsapp(request: HttpRequest, path: str) -> HttpResponse:
    channel = connections.at(path)
    if channel is None or not channel.is_remote:
        return _answer(HTTPStatus.NOT_FOUND)
    if encryption.is_sealed(channel.settings):
        # Nothing can be authenticated, and this answer has the provider send it again.
        return _answer(HTTPStatus.SERVICE_UNAVAILABLE)
    wire = channel.remote
    if request.method == "GET":
        challenge = wire.handshake({name: request.GET.get(name, "") for name in request.GET})
        if challenge:
            health.note_acceptance(channel)
            return _answer(HTTPStatus.OK, challenge)
        # Without a query, it is someone who opened the URL in a browser.
        if "hub.challenge" in request.GET:
            health.note_refusal(channel, Cause.WRONG_VERIFY_TOKEN)
        return _answer(HTTPStatus.FORBIDDEN)
    body = request.read(MAX_BODY_BYTES + 1)
    if len(body) > MAX_BODY_BYTES:
        return _answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if not wire.authentic(body, request.headers):
        health.note_refusal(channel, Cause.WRONG_SECRET)
        return _answer(HTTPStatus.FORBIDDEN)
    health.note_acceptance(channel)
    try:
        arrivals.store(channel, wire.fit_to_store(body))
    except Malformed:
        return _answer(HTTPStatus.BAD_REQUEST)
    return _answer(HTTPStatus.OK)


def failing(user: User) -> Panel | None:
    """For the home page. Agents see it too, since their replies are among those that wait."""
    rows = []
    for channel in health.failing():
        entries = OutboxEntry.objects.filter(destination=channel.label)
        count = entries.filter(status=OutboxEntry.Status.PENDING).count()
        waiting = ngettext("%(count)d message waits.", "%(count)d messages wait.", count)
        cause = failures.told(failures.cause_alone(channel.trouble))
        test = Button(_("Try now"), reverse("admin:gatte_channel_test", args=[channel.pk]))
        rows.append(
            Row(
                str(channel),
                f"{cause} {waiting % {'count': count}}" if count else cause,
                links.to_record(channel) if user.has_perm("gatte.view_channel") else "",
                test if user.has_perm("gatte.change_channel") else None,
            )
        )
    if not rows:
        return None
    return Panel(
        _("Channels that are not working"), "cell_tower", len(rows), rows, needs_attention=True
    )


def _answer(status: HTTPStatus, text: str = "") -> HttpResponse:
    return HttpResponse(text or status.phrase, "text/plain; charset=utf-8", status)


app_name = "gatte-hooks"
# A provider does not follow the redirect that would add or drop a slash.
urlpatterns = [re_path(r"^whatsapp/(?P<path>[A-Za-z0-9_-]+)/?$", whatsapp, name="whatsapp")]
