"""Addresses of records in the admin. Each is empty for a model that the admin does not have."""

from django.contrib import admin
from django.db.models import Model
from django.urls import reverse
from django.utils.http import urlencode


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
