"""Taking in an uploaded file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.files import File
from django.db.models.fields.files import FieldFile
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.tables.values import Limits, Options, Unreadable

if TYPE_CHECKING:
    from balcao.core.tables.table import Table


def check_size(file: "File[Any]") -> None:
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        limit = filesizeformat(settings.MAX_UPLOAD_BYTES)
        raise Invalid(_("A file can have at most %(limit)s.") % {"limit": limit}, field="file")


def table(file: FieldFile, name: str, options: Options, max_rows: int) -> "Table":
    """Read the file. It can take seconds, so no transaction may be open. Raises Unreadable."""
    # Polars loads only when a file is read.
    from balcao.core.tables import reading

    path, limits = Path(file.path), Limits(settings.MAX_UPLOAD_BYTES, max_rows)
    if not path.exists():
        raise Unreadable("O arquivo não está mais no servidor. Envie-o de novo.")
    return reading.read(path, name=name, limits=limits, options=options)
