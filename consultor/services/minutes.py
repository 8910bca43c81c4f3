"""Reading the text of attached minutes. It is slow, so hold no lock."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

from django.conf import settings

from balcao.core import confined
from balcao.core.documents import blocks, formats
from balcao.core.inference import voice
from balcao.core.models import Attachment
from balcao.core.tables import signatures
from balcao.core.tables.values import Unreadable
from consultor.rules import tabular
from consultor.rules.items import Attached

LONGEST = 100_000
SAMPLE = 32_000
DOCUMENTS = (".pdf", ".docx", ".doc", ".odt", ".rtf", *formats.MARKDOWN)


@dataclass
class Sorted:
    texts: list[Attached] = field(default_factory=list)
    sheets: list[Attachment] = field(default_factory=list)
    # What could not be read, and why, for the reply.
    notes: list[str] = field(default_factory=list)


def read(attachments: Iterable[Attachment]) -> Sorted:
    """A recording is in none of the lists: core has transcribed it into the message."""
    found = Sorted()
    for attachment in attachments:
        if voice.is_audio(attachment.content_type):
            continue
        suffix = PurePath(attachment.name).suffix.lower()
        if suffix not in DOCUMENTS and (suffix not in formats.TEXT or _is_a_table(attachment)):
            found.sheets.append(attachment)
            continue
        try:
            text, notes = text_of(attachment.file.path, attachment.name)
        except Unreadable as error:
            text, notes = "", [str(error)]
        found.notes += [f"{attachment.name}: {note}" for note in notes]
        if text:
            found.texts.append(Attached(attachment.name, text))
    return found


def _is_a_table(attachment: Attachment) -> bool:
    with attachment.file.open("rb") as file:
        opening = file.read(SAMPLE)
    # Its shape shows in any encoding, once the byte order mark and UTF-16's padding are gone.
    opening = opening.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    is_a_format = signatures.form_of(opening) in signatures.READ
    return is_a_format or tabular.is_a_table(opening.decode("latin-1"))


def text_of(path: str, name: str) -> tuple[str, list[str]]:
    """A document's text, and notes on what was left out. Raises `Unreadable`."""
    request = formats.Request(path, name, settings.MAX_UPLOAD_BYTES)
    content = confined.FILES.run(formats.read_whole, request)
    parts = (("\n" if b.is_tight else "\n\n") + blocks.plain(b.text) for b in content.blocks)
    text = "".join(parts).strip()
    if not text:
        raise Unreadable(" ".join(["Não há texto para ler.", *content.notes]))
    if len(text) > LONGEST:
        raise Unreadable("O texto passa de 100 mil caracteres. Envie uma parte por vez.")
    return text, content.notes
