"""Moving all that points at one record to another of its kind.

Relations are found rather than listed, so that a new one is covered.
"""

from collections.abc import Iterator
from typing import Any

from django.db import IntegrityError, models, transaction
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.records.services import erasure

_CONTENT = (models.CharField, models.TextField, models.JSONField, models.FileField)


def repoint(record: Model, into: Model) -> None:
    """Afterwards, deleting `record` deletes nothing else. Call inside a transaction.

    Where only one row may exist, a bare repeat of what `into` has is dropped: a link, a mark, a
    counter. Any other raises Conflict, unless the caller has settled it beforehand.
    """
    for name, rows in _pointing_at(record):
        if not _moved(rows, name, into):
            for row in rows.order_by("pk"):
                if not _moved(rows.filter(pk=row.pk), name, into):
                    _drop(row, rows.filter(pk=row.pk))


def hand_history_over(record: Model, into: Model) -> None:
    """The logs name a record by its id, with no foreign key."""
    held = {type(record): [record]}
    for changes in erasure.state_changes(held):
        changes.update(record_id=str(into.pk))
    for entries in erasure.admin_entries(held):
        entries.update(object_id=str(into.pk))


def fill_in(into: Model, record: Model, *names: str) -> None:
    """Give `into` the values that it lacks, and the links of both. The caller saves it."""
    for name in names:
        kept, other = getattr(into, name), getattr(record, name)
        are_objects = isinstance(kept, dict) and isinstance(other, dict)
        setattr(into, name, {**other, **kept} if are_objects else kept or other)
    for field in into._meta.many_to_many:
        getattr(into, field.name).add(*getattr(record, field.name).all())


def _pointing_at(record: Model) -> Iterator[tuple[str, QuerySet[Any]]]:
    relation: Any
    for relation in record._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name = relation.field.name
            yield name, relation.related_model._base_manager.filter(**{name: record.pk})


def _moved(rows: QuerySet[Any], name: str, into: Model) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{name: into.pk})
    except IntegrityError:
        return False
    return True


def _drop(row: Model, alone: QuerySet[Any]) -> None:
    has_content = any(
        isinstance(field, _CONTENT) and not field.choices and getattr(row, field.attname)
        for field in row._meta.concrete_fields
    )
    if has_content or any(rows.exists() for _name, rows in _pointing_at(row)):
        raise Conflict(
            _("Nothing was merged: both have a record of which there can be only one (%(kind)s).")
            % {"kind": row._meta.verbose_name}
        )
    alone.delete()
