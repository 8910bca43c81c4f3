"""Serving uploaded files: to those who may read the thread, and never as active content."""

from uuid import UUID

from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404

from balcao.core import assistants
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Attachment

# What a browser shows without running anything. SVG and PDF can hold scripts, so they download.
VIEWABLE = frozenset(
    [f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")]
    + [f"audio/{name}" for name in ("ogg", "opus", "mpeg", "mp4", "x-m4a", "aac", "webm")]
    + ["audio/wav", "audio/x-wav"]
)
POLICY = "sandbox; default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'"


def viewable_type(attachment: Attachment) -> str:
    """The type to show a file as, or nothing if it can only be downloaded."""
    declared = attachment.content_type.partition(";")[0].strip()
    return declared if declared in VIEWABLE else ""


@pages.page()
def serve(request: StaffRequest, public_id: UUID) -> FileResponse:
    attachment = get_object_or_404(
        Attachment.objects.select_related("message__thread"), public_id=public_id
    )
    thread = attachment.message.thread
    if not assistants.named(thread.assistant).may_read(request.user, thread):
        raise Http404
    try:
        content = attachment.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    shown_as = viewable_type(attachment)
    return FileResponse(
        content,
        filename=" ".join(attachment.name.split()),
        as_attachment=not shown_as,
        content_type=shown_as or "application/octet-stream",
        # The sender declares the type, so the browser must not look for a livelier one.
        headers={"X-Content-Type-Options": "nosniff", "Content-Security-Policy": POLICY},
    )
