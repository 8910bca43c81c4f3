"""Taking in an uploaded file."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.db.models.fields.files import FieldFile
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from balcao.core.errors import Invalid
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Limits, Options, Unreadable

# Django's and DRF's file fields say this. Naming it puts our translation before a misspelt one.
EMPTY = gettext_noop("The submitted file is empty.")


def check_size(file: "File[Any]") -> None:
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        limit = filesizeformat(settings.MAX_UPLOAD_BYTES)
        raise Invalid(_("A file can have at most %(limit)s.") % {"limit": limit}, field="file")


def table(file: FieldFile, name: str, options: Options, max_rows: int) -> Stored:
    """For a function that `confined.FILES` runs. Raises Unreadable."""
    path = Path(file.path).absolute()
    if not path.exists():
        raise Unreadable("O arquivo não está mais no servidor. Envie-o de novo.")
    return Stored(path, name, Limits(settings.MAX_UPLOAD_BYTES, max_rows), options)
