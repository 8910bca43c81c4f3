"""Pages that keep themselves current, with one request every two seconds.

The page polls its own address. It sends a digest of each region that it shows and the id of its
last message, and gets back the regions that differ and the messages that follow, or a 204.
Messages are appended and never redrawn, so audio keeps playing and a selection stays.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.turns.models import Message
from balcao.core.turns.views import transcripts

# The id of the element in console/poller.html.
POLLER = "poller"


@dataclass(frozen=True)
class Region:
    name: str
    html: SafeString

    @property
    def digest(self) -> str:
        return hashlib.blake2s(self.html.encode(), digest_size=8).hexdigest()

    def wrapped(self) -> SafeString:
        return format_html(
            '<div id="live-{}" class="live" data-region="{}" data-digest="{}" hx-swap-oob="true">'
            "{}</div>",
            self.name,
            self.name,
            self.digest,
            self.html,
        )


def show(
    request: StaffRequest,
    template: str,
    context: Mapping[str, Any],
    *,
    regions: Mapping[str, str],
    transcript: QuerySet[Message] | None = None,
) -> HttpResponse:
    """Answer with the page, or with what changed if the page is polling.

    `regions` maps names to templates, and the page places each as `{{ live.name }}`. A region
    must render the same while nothing changes, so it holds no CSRF token; nor anything typed.
    """
    drawn = [
        Region(name, render_to_string(path, context, request)) for name, path in regions.items()
    ]
    if request.htmx.trigger != POLLER:
        live = {region.name: region.wrapped() for region in drawn}
        return pages.show(request, template, {**context, "live": live, "transcript": transcript})

    changes = [
        region.wrapped()
        for region in drawn
        if region.digest != request.GET.get(f"digest-{region.name}")
    ]
    if transcript is not None:
        lines = transcripts.following(transcript, transcripts.cursor(request, "after") or 0)
        if lines:
            news = {**context, "lines": lines}
            changes.append(render_to_string("console/new_messages.html", news, request))
        changes += [
            render_to_string("console/voice_note.html", {"note": note, "is_news": True})
            for note in transcripts.heard(transcript, request)
        ]
    return HttpResponse("".join(changes)) if changes else HttpResponse(status=HTTPStatus.NO_CONTENT)
