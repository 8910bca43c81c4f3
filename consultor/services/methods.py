"""A method that the firm wrote, from its file to a playbook."""

from pathlib import PurePath
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import slugify
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.tables.values import Unreadable
from balcao.core.text import prose
from balcao.core.text.normalising import shorten, words
from consultor.models import Playbook
from consultor.services import library, minutes

# It keeps a file named "pareto" from replacing the analysis.
PREFIX = "own-"
HEADING, OPENING = 80, 240


def upload(file: "UploadedFile[Any]", title: str = "") -> tuple[Playbook, list[str]]:
    """Returns it, with notes on what was left out. The same title replaces the earlier text."""
    name = file.name or ""
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        limit = {"limit": settings.MAX_UPLOAD_BYTES // 2**20}
        raise Invalid(_("A method's file has at most %(limit)s MB.") % limit, field="file")
    with NamedTemporaryFile() as copy:
        copy.writelines(file.chunks())
        copy.flush()
        try:
            text, notes = minutes.text_of(copy.name, name)
        except Unreadable as error:
            raise Invalid(str(error), field="file") from error
    stem = PurePath(name).stem.replace("_", " ").replace("-", " ")
    heading, _break, body = text.partition("\n")
    # A first line can be a letterhead, which would make one method replace another.
    is_its_name = body and len(heading) <= HEADING and set(words(stem)) <= set(words(heading))
    title = shorten(title.strip() or (heading if is_its_name else prose.capital(stem)), 160)
    text = body.strip() if body and words(heading) == words(title) else text
    # Its opening says what it is for, and is searched as a playbook's "when to use" is.
    opening = next((line for line in text.splitlines() if line.endswith(".")), "")
    fields = {"title": title, "content": text, "applicability": shorten(opening, OPENING)}
    method = f"{PREFIX}{slugify(title)}"[:50]
    row, _created = Playbook.objects.update_or_create(
        method=method, defaults={**fields, "is_active": True}
    )
    library.index_playbooks()
    return row, notes
