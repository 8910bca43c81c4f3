"""Addresses of records in the admin. Each is empty for a model that the admin does not have."""

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import capfirst


def to_list(model: type[Model], **filters: str) -> str:
    if not admin.site.is_registered(model):
        return ""
    address = reverse(f"{_prefix(model)}_changelist")
    query = urlencode({name: value for name, value in filters.items() if value})
    return f"{address}?{query}" if query else address


def to_record(record: Model) -> str:
    if not admin.site.is_registered(type(record)):
        return ""
    return reverse(f"{_prefix(type(record))}_change", args=[record.pk])


def _prefix(model: type[Model]) -> str:
    return f"admin:{model._meta.app_label}_{model._meta.model_name}"


def to_related(request: HttpRequest, record: Model) -> list[dict[str, str]]:
    """Links to the admin's lists that hold something of this record's."""
    found = []
    for relation in record._meta.related_objects:
        model, field = relation.related_model, relation.field.name
        if not admin.site.is_registered(model):
            continue
        pages = admin.site.get_model_admin(model)
        may_see = pages.has_view_permission(request)
        if may_see and (count := pages.get_queryset(request).filter(**{field: record}).count()):
            label = f"{capfirst(model._meta.verbose_name_plural)} ({count})"
            found.append({"label": label, "url": to_list(model, **{field: str(record.pk)})})
    return found
