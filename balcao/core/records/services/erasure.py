"""Finding all that hangs off a record, to export or to erase it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models import Model, QuerySet
from django.db.models.fields.files import FieldFile

from balcao.core.records.models import TransitionLog

Holdings = dict[type[Model], list[Model]]

IDS_IN_A_QUERY = 500


def dependants(rows: QuerySet[Any], above: tuple[type[Model], ...] = ()) -> Iterator[QuerySet[Any]]:
    """These rows, and those that deleting them cascades to. A model can come more than once."""
    yield rows
    relation: Any
    for relation in rows.model._meta.get_fields(include_hidden=True):
        child = relation.related_model
        if getattr(relation, "on_delete", None) is models.CASCADE and child not in above:
            below = child._base_manager.filter(**{f"{relation.field.name}__in": rows})
            yield from dependants(below, (*above, rows.model))


def holdings(*roots: QuerySet[Any]) -> Holdings:
    found: dict[type[Model], dict[Any, Model]] = defaultdict(dict)
    for root in roots:
        for rows in dependants(root):
            for row in rows.order_by("pk"):
                found[rows.model][row.pk] = row
    return {model: list(rows.values()) for model, rows in found.items()}


def files(held: Holdings) -> Iterator[FieldFile]:
    for model, rows in held.items():
        for field in model._meta.concrete_fields:
            if isinstance(field, models.FileField):
                yield from filter(None, (getattr(row, field.name) for row in rows))


def state_changes(held: Holdings) -> Iterator[QuerySet[TransitionLog]]:
    for model, ids in _ids(held):
        yield TransitionLog.objects.filter(record_type=model._meta.label_lower, record_id__in=ids)


def admin_entries(held: Holdings) -> Iterator[QuerySet[LogEntry]]:
    for model, ids in _ids(held):
        kind = ContentType.objects.get_for_model(model)
        yield LogEntry.objects.filter(content_type=kind, object_id__in=ids)


def _ids(held: Holdings) -> Iterable[tuple[type[Model], list[str]]]:
    for model, rows in held.items():
        if not model._meta.auto_created:
            for start in range(0, len(rows), IDS_IN_A_QUERY):
                yield model, [str(row.pk) for row in rows[start : start + IDS_IN_A_QUERY]]
