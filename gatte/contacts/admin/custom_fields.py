"""Defining a firm's own fields, and showing them on the pages of their records."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from balcao.core.console.admin_base import RecordAdmin
from balcao.core.console.exports import Computed
from gatte.contacts import forms
from gatte.contacts.models import CustomField
from gatte.contacts.services import custom_fields


@admin.register(CustomField)
class CustomFieldAdmin(RecordAdmin):
    empty_hint = _(
        "Add what your firm keeps about a contact, a ticket or a lead, such as a plan or an "
        "order's number. Agents fill it in beside the conversation."
    )
    list_display = ("name", "record", "kind", "key")
    list_filter = ("record", "kind")
    search_fields = ("name", "key")

    def get_fields(self, request: HttpRequest, obj: CustomField | None = None) -> Any:
        if obj is None:
            return ("name", "record", "kind", "options")
        options = ("options",) if obj.kind == CustomField.Kind.CHOICE else ()
        return ("name", "record", "kind", *options, "key")

    def get_readonly_fields(self, request: HttpRequest, obj: CustomField | None = None) -> Any:
        # The values that are stored would no longer fit.
        return ("record", "kind", "key") if obj else ()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, *obstacles = super().get_deleted_objects(objs, request)
        filled = sum(custom_fields.holders(each).count() for each in objs)
        return listed, {**counts, _("values filled in"): filled}, *obstacles

    def delete_model(self, request: HttpRequest, obj: CustomField) -> None:
        custom_fields.delete(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[CustomField]) -> None:
        for field in queryset:
            custom_fields.delete(field)


class CustomisableAdmin(RecordAdmin):
    """`create` and `edit` find the values in the record's `custom_fields`."""

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        usual = super().get_fieldsets(request, obj)
        may_fill = self.has_change_permission(request, obj) or obj is None
        if not (may_fill and (names := list(forms.inputs(self.model, obj)))):
            return usual
        return [*usual, (capfirst(CustomField._meta.verbose_name_plural), {"fields": names})]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        base: Any = kwargs.get("form", self.form)
        kwargs["form"] = type(base.__name__, (base,), forms.inputs(self.model, obj))
        return super().get_form(request, obj, change, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if changes := forms.changes(form):
            obj.custom_fields = custom_fields.changed(obj, changes)
            form.changed_data.append("custom_fields")
        super().save_model(request, obj, form, change)
        if changes:
            # The page's history names the fields themselves.
            form.changed_data.remove("custom_fields")

    def also_matching(self, term: str) -> Q:
        return custom_fields.matching(self.model, term)

    def computed_columns(self) -> list[Computed]:
        return [
            Computed(each.name, partial(custom_fields.cell, each))
            for each in custom_fields.of(self.model)
        ]
