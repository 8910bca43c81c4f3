"""Exports as downloads, and pictures as addresses that carry their own content."""

from base64 import b64encode

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from consultor.models import Deliverable, Firm, Version
from consultor.services import exports


def download(deliverable: Deliverable, format: str) -> HttpResponse:
    file = exports.export(deliverable, format)
    headers = {
        "Content-Disposition": content_disposition_header(True, file.filename),
        "Content-Security-Policy": "sandbox; default-src 'none'",
    }
    return HttpResponse(file.content, content_type=file.content_type, headers=headers)


def diagram(version: Version | None) -> str:
    """For an <img>, in which an SVG can run nothing."""
    return address("image/svg+xml", version.svg.encode()) if version and version.svg else ""


def logo(firm: Firm) -> str:
    content = exports.logo(firm)
    return address("image/png", content) if content else ""


def address(content_type: str, content: bytes) -> str:
    return f"data:{content_type};base64,{b64encode(content).decode()}"
