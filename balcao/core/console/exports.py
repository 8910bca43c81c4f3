"""A list's rows as a spreadsheet to download."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import reduce
from typing import Any

from django.contrib.admin.utils import get_fields_from_path
from django.db import models
from django.db.models import Model, QuerySet
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.http import content_disposition_header
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from balcao.core.tables import sheets

FORMATS = {"xlsx": gettext_lazy("Export to Excel"), "csv": gettext_lazy("Export to CSV")}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
PAGE = 500

# A webhook's URL often is its own credential.
_SECRET = re.compile(r"(?:^|_)(?:password|secret|token|digest|url)(?:_|$)")
# A delivery's JSON can hold a verification code.
_OPAQUE = (models.JSONField, models.FileField, models.BinaryField)


@dataclass(frozen=True)
class Computed:
    """A column that is no field."""

    title: StrOrPromise
    read: Callable[[Any], sheets.Value]
    # The relation that it reads, to fetch for a whole page at once.
    needs: str = ""


def columns(model: type[Model]) -> list[str]:
    """The id, and the fields that have a label for people. The rest are the system's own."""
    return [
        field.name
        for field in model._meta.concrete_fields
        if (field.primary_key or isinstance(field.verbose_name, Promise))
        and not isinstance(field, _OPAQUE)
        and not _SECRET.search(field.name)
    ]


def download(
    rows: QuerySet[Any], wanted: Sequence[str | Computed], extension: str
) -> HttpResponseBase:
    """A text names a field, as in a filter: `state`, or `contact__address`."""
    paths = [each for each in wanted if isinstance(each, str)]
    computed = [each for each in wanted if isinstance(each, Computed)]
    fields = [get_fields_from_path(rows.model, path)[-1] for path in paths]
    # Excel takes a CSV that starts with "ID" for another format.
    header = [capfirst(str(field.verbose_name)).replace("ID", "Id") for field in fields]
    header += [str(each.title) for each in computed]
    labels: list[dict[Any, str]] = [_labels(field) for field in fields]
    values = (
        [_value(record, path, known) for path, known in zip(paths, labels, strict=True)]
        + [each.read(record) for each in computed]
        for record in _paged(rows, paths, [each.needs for each in computed if each.needs])
    )
    name = f"{slugify(rows.model._meta.verbose_name_plural)}-{timezone.localdate()}.{extension}"
    if extension == "csv":
        return StreamingHttpResponse(
            sheets.csv_lines(header, values),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
    file = tempfile.TemporaryFile()  # noqa: SIM115  # the response closes it
    sheets.write_xlsx(file, header, values)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type=XLSX)


def _labels(field: Any) -> dict[Any, str]:
    if isinstance(field, models.BooleanField):
        return {True: _("Yes"), False: _("No")}
    return {value: str(label) for value, label in field.flatchoices}


def _paged(rows: QuerySet[Any], paths: Sequence[str], needed: Sequence[str]) -> Iterator[Model]:
    """A page at a time, so that a slow download keeps no cursor open on the database."""
    ids = list(dict.fromkeys(rows.values_list("pk", flat=True)))
    joined = [join for path in paths for join in _joins(rows.model, path)]
    source = rows.model._default_manager.select_related(*joined).prefetch_related(*needed)
    for start in range(0, len(ids), PAGE):
        page = ids[start : start + PAGE]
        found = source.in_bulk(page)
        yield from (found[pk] for pk in page if pk in found)


def _joins(model: type[Model], path: str) -> list[str]:
    target: Any = get_fields_from_path(model, path)[-1].related_model
    if target is None:
        return [path.rpartition("__")[0]] if "__" in path else []
    # A record's name often includes its parent's.
    return [path, *(f"{path}__{each.name}" for each in target._meta.fields if each.many_to_one)]


def _value(record: Model, path: str, labels: dict[Any, str]) -> sheets.Value:
    value: Any = reduce(
        lambda owner, name: owner and getattr(owner, name), path.split("__"), record
    )
    if value in labels:
        return labels[value]
    if isinstance(value, datetime):
        return timezone.localtime(value).replace(tzinfo=None, microsecond=0)
    return value if value is None or isinstance(value, int | float | Decimal | date) else str(value)
