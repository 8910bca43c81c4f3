"""List filters that several apps use."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


def held_by(field: str, heading: StrOrPromise) -> type[admin.SimpleListFilter]:
    """Filters on a field that names a user: me, someone else, or nobody."""

    class HeldBy(admin.SimpleListFilter):
        title = heading
        parameter_name = f"{field}_is"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [("me", _("Me")), ("other", _("Someone else")), ("nobody", _("Nobody"))]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            mine, free = {field: request.user}, {field: None}
            return {
                "me": queryset.filter(**mine),
                "other": queryset.exclude(**mine).exclude(**free),
                "nobody": queryset.filter(**free),
            }.get(self.value() or "", queryset)

    return HeldBy


def whether(name: str, heading: StrOrPromise, **blank: Any) -> type[admin.SimpleListFilter]:
    """Yes or no. The rows that match `blank` are the noes."""

    class Whether(admin.SimpleListFilter):
        title = heading
        parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [("yes", _("Yes")), ("no", _("No"))]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            choices = {"yes": queryset.exclude(**blank), "no": queryset.filter(**blank)}
            return choices.get(self.value() or "", queryset)

    return Whether


def among(field: str, labels: Callable[[], Mapping[str, StrOrPromise]]) -> tuple[str, type[Any]]:
    """Offers known values by name. The admin's own filter reads the whole table to list them."""

    class Among(admin.AllValuesFieldListFilter):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.labels = labels()
            vars(self)["lookup_choices"] = list(self.labels)

        def choices(self, changelist: Any) -> Iterator[Any]:
            for choice in super().choices(changelist):
                value = str(choice["display"])
                yield {**choice, "display": self.labels.get(value, value)}

    return field, Among
