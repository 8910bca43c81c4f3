"""Where WhatsApp providers post. Never throttled: a refusal makes them send the batch again."""

from http import HTTPStatus

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from balcao.core import failures
from balcao.core.console import links
from balcao.core.console.home import Panel
from balcao.core.db import encryption
from balcao.core.models import OutboxEntry
from gatte.channels.models import Channel
from gatte.channels.rules.values import Malformed
from gatte.channels.services import arrivals, connections

# Meta's batches reach 3 MB, which is more than Django reads by itself.
MAX_BODY_BYTES = 4 * 1024 * 1024


@csrf_exempt
@require_http_methods(["GET", "POST"])
def whatsapp(request: HttpRequest, path: str) -> HttpResponse:
    channel = next((each for each in connections.channels().values() if each.path == path), None)
    if channel is None or not channel.is_active:
        return _answer(HTTPStatus.NOT_FOUND)
    if encryption.is_sealed(channel.settings):
        # Nothing can be authenticated, and this answer has the provider send it again.
        return _answer(HTTPStatus.SERVICE_UNAVAILABLE)
    wire = channel.provider
    if request.method == "GET":
        challenge = wire.handshake({name: request.GET.get(name, "") for name in request.GET})
        return _answer(HTTPStatus.OK, challenge) if challenge else _answer(HTTPStatus.FORBIDDEN)
    body = request.read(MAX_BODY_BYTES + 1)
    if len(body) > MAX_BODY_BYTES:
        return _answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if not wire.authentic(body, request.headers):
        return _answer(HTTPStatus.FORBIDDEN)
    try:
        arrivals.store(channel, wire.fit_to_store(body))
    except Malformed:
        return _answer(HTTPStatus.BAD_REQUEST)
    return _answer(HTTPStatus.OK)


def held(user: User) -> Panel | None:
    """For the home page. Agents see it too, since their replies are among those that wait."""
    channels = list(Channel.objects.filter(is_active=True, is_held=True).order_by("pk"))
    if not channels:
        return None
    labels = [each.label for each in channels]
    waiting = OutboxEntry.objects.filter(destination__in=labels, status=OutboxEntry.Status.PENDING)
    return Panel(
        _("Messages held"),
        "cell_tower",
        waiting.count(),
        note=" ".join(
            f"{each}: {failures.told(failures.cause_alone(each.last_error))}" for each in channels
        ),
        url=links.to_record(channels[0]) if user.has_perm("gatte.view_channel") else "",
        link_text=_("Open the channel"),
        needs_attention=True,
    )


def _answer(status: HTTPStatus, text: str = "") -> HttpResponse:
    return HttpResponse(text or status.phrase, "text/plain; charset=utf-8", status)


app_name = "gatte-hooks"
# A provider does not follow the redirect that would add or drop a slash.
urlpatterns = [re_path(r"^whatsapp/(?P<path>[A-Za-z0-9_-]+)/?$", whatsapp, name="whatsapp")]
