"""A deliverable as a file to hand to a client."""

from dataclasses import dataclass
from importlib import import_module

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.text.normalising import shorten
from consultor.models import Deliverable, Firm, Version
from consultor.rules import logos
from consultor.rules.exports import blocks, text
from consultor.rules.kinds import Kind
from consultor.rules.palette import Palette
from consultor.services import content

_OFFICE = "application/vnd.openxmlformats-officedocument"
TYPES = {
    "pptx": f"{_OFFICE}.presentationml.presentation",
    "pdf": "application/pdf",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "md": "text/markdown; charset=utf-8",
    "bpmn": "application/xml; charset=utf-8",
    "svg": "image/svg+xml",
}
# Formats that a version already holds, by field, and those written by a module of `rules.exports`.
STORED = {"bpmn": "xml", "svg": "svg"}
WRITERS = {"pdf": "pdf", "docx": "word", "xlsx": "workbook"}
DECK_WRITERS = WRITERS | {"pdf": "deck.pdf", "pptx": "deck.powerpoint"}


@dataclass(frozen=True)
class Export:
    content: bytes
    content_type: str
    filename: str


def formats(deliverable: Deliverable) -> list[str]:
    """Those that apply, the one that was asked for first."""
    version = deliverable.current
    if version is None:
        return []
    applies = {
        "pptx": deliverable.type == Kind.DECK,
        "xlsx": "<table" in version.html,
        "bpmn": version.xml,
        "svg": version.svg,
    }
    asked = deliverable.as_order.format
    offered = (name for name in TYPES if applies.get(name, True))
    return sorted(offered, key=lambda name: name != asked or name == "md")


def export(deliverable: Deliverable, format: str) -> Export:
    version = deliverable.current
    if version is None:
        raise Conflict(_("This deliverable has not been written yet."))
    if format not in (offered := formats(deliverable)):
        message = _("This deliverable exports as: %(formats)s.") % {"formats": ", ".join(offered)}
        raise Invalid(message, field="format")
    if format in STORED:
        data = getattr(version, STORED[format]).encode()
    elif format == "md":
        data = text.write(version.markdown, version.charts)
    else:
        writers = DECK_WRITERS if deliverable.type == Kind.DECK else WRITERS
        writer = import_module(f"consultor.rules.exports.{writers[format]}")
        data = writer.write(_document(deliverable, version))
    name = slugify(f"{deliverable.title} {deliverable.session.company}")[:80] or deliverable.type
    return Export(data, TYPES[format], f"{name}-v{version.number}.{format}")


def _document(deliverable: Deliverable, version: Version) -> blocks.Document:
    firm = content.firm()
    footer = [
        shorten(deliverable.title, 60),
        shorten(deliverable.session.company, 40),
        f"versão {version.number}, de {timezone.localdate(version.created_at):%d/%m/%Y}",
    ]
    return blocks.Document(
        title=deliverable.title,
        blocks=blocks.parse(version.markdown, version.charts),
        firm=firm.name,
        logo=logo(firm),
        diagram=version.xml,
        palette=Palette(firm.colour),
        footer=" · ".join(filter(None, footer)),
    )


def logo(firm: Firm) -> bytes:
    """A lost or broken logo must not take an export or the client's page with it."""
    if not firm.logo:
        return b""
    try:
        with firm.logo.open("rb") as file:
            return logos.as_png(file.read())
    except OSError:
        return b""
