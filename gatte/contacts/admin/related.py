from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst


def links(
    request: HttpRequest, record: Model, *paths: tuple[type[Model], str]
) -> list[dict[str, str]]:
    """Links to the lists that hold something of this record's; a path is a model and its field."""
    found = []
    for model, field in paths:
        may_see = admin.site.get_model_admin(model).has_view_permission(request)
        if may_see and (count := model._default_manager.filter(**{field: record}).count()):
            url = reverse(f"admin:gatte_{model._meta.model_name}_changelist")
            label = f"{capfirst(model._meta.verbose_name_plural)} ({count})"
            found.append({"label": label, "url": f"{url}?{field}={record.pk}"})
    return found
