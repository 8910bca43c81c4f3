"""Serving uploaded files: to those who may read them, and never as active content."""

import re
from http import HTTPStatus
from typing import IO
from uuid import UUID

from django.contrib.auth.models import User
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from balcao.core.turns.models import Attachment, Author
from balcao.core.turns.services import assistants

BINARY = "application/octet-stream"
# What a browser shows without running anything. SVG and PDF can hold scripts, so they download.
VIEWABLE = frozenset(
    [f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")]
    + [f"audio/{name}" for name in ("ogg", "opus", "mpeg", "mp4", "x-m4a", "aac", "webm")]
    + ["audio/wav", "audio/x-wav", "video/mp4"]
)
HEADERS = {
    # The sender declares the type, so the browser must not look for a livelier one.
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": (
        "sandbox; default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'"
    ),
    "Cache-Control": "private, no-store",
    "Accept-Ranges": "bytes",
}
_RANGE = re.compile(r"bytes=([0-9]{1,15})-([0-9]{0,15})")


def viewable_type(attachment: Attachment) -> str:
    """The type to show a file as, or nothing if it can only be downloaded."""
    declared = attachment.content_type.partition(";")[0].strip()
    return declared if declared in VIEWABLE else ""


def serve(request: HttpRequest, user: User, public_id: UUID, *, inline: bool) -> HttpResponseBase:
    found = get_object_or_404(
        Attachment.objects.select_related("message__thread"), public_id=public_id
    )
    assistant = assistants.named(found.message.thread.assistant)
    if not assistant.may_read(user, found.message.thread):
        raise Http404
    if found.message.author == Author.NOTE and not assistant.may_read_notes(user):
        raise Http404
    return content_of(request, found, inline=inline)


def content_of(request: HttpRequest, found: Attachment, *, inline: bool) -> HttpResponseBase:
    """The caller has checked who asks."""
    try:
        content = found.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    shown_as = viewable_type(found)
    wanted = _RANGE.fullmatch(request.headers.get("Range", ""))
    if shown_as and wanted and (part := _part(content, wanted, found.size, shown_as)):
        return part
    return FileResponse(
        content,
        filename=" ".join(found.name.split()),
        as_attachment=not (inline and shown_as),
        content_type=shown_as or BINARY,
        headers=HEADERS,
    )


def _part(content: IO[bytes], wanted: re.Match[str], size: int, kind: str) -> HttpResponse | None:
    """A player seeks by asking for ranges, and Safari plays nothing without them."""
    first, last = int(wanted[1]), min(int(wanted[2] or size), size - 1)
    if first > last:
        return None
    with content:
        content.seek(first)
        data = content.read(last - first + 1)
    headers = {**HEADERS, "Content-Range": f"bytes {first}-{last}/{size}"}
    return HttpResponse(data, kind, HTTPStatus.PARTIAL_CONTENT, headers=headers)
