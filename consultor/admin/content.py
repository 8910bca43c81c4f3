"""What a consultant edits: sector adapters and playbooks."""

from typing import Any

import pydantic
from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from balcao.core.console import columns
from balcao.core.console.admin_base import RecordAdmin
from consultor.admin.lists import Entries, OnePerLine
from consultor.models import Playbook, SectorAdapter
from consultor.rules import catalog

HOW_TO_WRITE = _(
    "A dash starts an entry, and each line holds one “field: value”. To add one, copy another."
    " Put text that has a colon or a # between quotes."
)


def _lines(model: Any, field: str, hint: StrOrPromise) -> OnePerLine:
    label = capfirst(model._meta.get_field(field).verbose_name)
    help_text = format_lazy("{} {}", _("One per line."), hint)
    return OnePerLine(label=label, required=False, help_text=help_text)


def _entries(field: str, shape: type[pydantic.BaseModel]) -> Entries:
    stored: Any = SectorAdapter._meta.get_field(field)
    names = ", ".join(
        f"{name}*" if each.is_required() else name for name, each in shape.model_fields.items()
    )
    hint = format_lazy("{} {} <code>{}</code>", HOW_TO_WRITE, _("Fields (* is required):"), names)
    return Entries(shape, label=capfirst(stored.verbose_name), required=False, help_text=hint)


class AdapterForm(forms.ModelForm[SectorAdapter]):
    tags = _lines(SectorAdapter, "tags", _("A client who says one is taken to be in this sector."))
    methods = _lines(SectorAdapter, "methods", _("Each is the method of a playbook."))
    kpis = _entries("kpis", catalog.Kpi)
    questions = _entries("questions", catalog.Question)
    causes = _entries("causes", catalog.Cause)
    flows = _entries("flows", catalog.Flow)
    profile = _entries("profile", catalog.Criterion)

    def clean_methods(self) -> list[str]:
        methods: list[str] = self.cleaned_data["methods"]
        known = set(Playbook.objects.values_list("method", flat=True))
        if unknown := set(methods) - known - set(self.instance.methods):
            raise forms.ValidationError(
                _("No playbook has the method “%(method)s”. Choose from: %(known)s."),
                params={"method": min(unknown), "known": ", ".join(sorted(known))},
            )
        return methods


@admin.register(SectorAdapter)
class SectorAdapterAdmin(RecordAdmin):
    empty_hint = _("An adapter holds what you know about a sector. Write the first one.")
    form = AdapterForm
    list_filter = ("updated_at",)
    list_display = (
        "name",
        "sector",
        "contents",
        "priority",
        columns.when("updated_at", _("updated")),
    )
    search_fields = ("name", "sector")
    fieldsets = (
        (None, {"fields": ("name", "sector", "priority", "tags", "methods")}),
        (_("What to measure and ask"), {"fields": ("kpis", "questions")}),
        (_("What is typical"), {"fields": ("causes", "flows", "profile")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """Sessions refer to an adapter by its sector."""
        return ("sector",) if obj else ()

    @admin.display(description=_("contents"))
    def contents(self, row: SectorAdapter) -> str:
        counts = {name: len(getattr(row, name)) for name in ("kpis", "causes", "flows")}
        return _("KPIs: %(kpis)s · causes: %(causes)s · processes: %(flows)s") % counts


class PlaybookForm(forms.ModelForm[Playbook]):
    aliases = _lines(Playbook, "aliases", _("Asking for any of them runs this method."))
    tags = _lines(Playbook, "tags", _("The subjects for which it is suggested."))
    columns = _lines(Playbook, "columns", _("With columns it is an analysis; without, a document."))


@admin.register(Playbook)
class PlaybookAdmin(RecordAdmin):
    empty_hint = _("A playbook describes a method and when to use it. Write the first one.")
    form = PlaybookForm
    list_display = (
        "title",
        "code",
        "category",
        "is_active",
        columns.when("updated_at", _("updated")),
    )
    list_filter = ("category", "is_active")
    search_fields = ("title", "method", "content")
    fields = (
        "title",
        ("method", "category"),
        "content",
        "applicability",
        ("aliases", "tags"),
        "formula",
        "columns",
        "is_active",
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """Adapters refer to a playbook by its method."""
        return ("method",) if obj else ()

    @admin.display(description=_("method"), ordering="method")
    def code(self, row: Playbook) -> str:
        return format_html("<code>{}</code>", row.method)
