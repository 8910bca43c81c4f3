"""The bases of every admin page."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import smart_split, unescape_string_literal
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin, TabularInline

from balcao.core.console import exports, forms, paging
from balcao.core.db import reliance, searches
from balcao.core.errors import Refusal
from balcao.core.text.normalising import storable

BACKEND = "django.contrib.auth.backends.ModelBackend"

# Each word adds a query for each searched field.
SEARCH_WORDS = 10


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def _words(term: str) -> list[str]:
    """What is in quotes counts as one word."""
    return [
        unescape_string_literal(word) if word[0] in "\"'" and word[0] == word[-1] else word
        for word in list(smart_split(term))[:SEARCH_WORDS]
    ]


class Rows(TabularInline):  # type: ignore[misc]
    """A record's related rows, edited on its page."""

    extra = 0
    hide_title = True


class RecordAdmin(ModelAdmin):  # type: ignore[misc]
    """Saves only the fields that were edited. Override `create` and `edit` to call a service."""

    # Shown instead of an empty list: how records get here, or what to do next.
    empty_hint: StrOrPromise = ""
    # Templates shown under the fields of a stored record; `page_context` feeds them.
    panels: tuple[str, ...] = ()
    # Columns that an export has besides the labelled fields, such as `contact__address`.
    also_exported: tuple[str | exports.Computed, ...] = ()

    change_list_template = "admin/records/list.html"
    change_form_template = "admin/records/record.html"
    formfield_overrides = {models.TextField: {"form_class": forms.LinesField}}
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    warn_unsaved_form = True

    def create(self, request: HttpRequest, record: Any) -> Model:
        """Store a new record, and return it or the one that took its place."""
        new: Model = record
        new.save()
        return new

    def edit(self, request: HttpRequest, record: Any, fields: Collection[str]) -> None:
        stamps = [each.name for each in self.opts.fields if getattr(each, "auto_now", False)]
        record.save(update_fields=[*fields, *stamps])

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        return {}

    def also_matching(self, term: str) -> Q:
        """What a search finds besides its words in `search_fields`."""
        return Q()

    def computed_columns(self) -> list[exports.Computed]:
        """For an export, the columns that are known only when it is made."""
        return []

    def workers(self) -> QuerySet[User]:
        """The people to whom one of these records can be given."""
        permission = f"{self.opts.app_label}.change_{self.opts.model_name}"
        holders = User.objects.with_perm(permission, backend=BACKEND)
        return holders.order_by("username")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            plain = {field.name for field in self.opts.concrete_fields}
            if fields := [name for name in form.changed_data if name in plain]:
                self.edit(request, obj, fields)
        elif (stored := self.create(request, obj)) is not obj:
            # The admin goes on with `obj`, for the related rows and the redirect.
            obj.pk, obj._state.adding = stored.pk, False
            obj.refresh_from_db()

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # The save was rolled back. A second pass shows why, beside what was typed.
            vars(request)["refusal"] = refusal
            return super().changeform_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        plain = super().get_form(request, obj, change=change, **kwargs)
        form = forms.watchful(plain, vars(request).get("refusal"))
        for name, field in form.base_fields.items():
            if hasattr(field.widget, "can_delete_related"):
                field.widget.can_delete_related = field.widget.can_change_related = False
            if getattr(getattr(field, "queryset", None), "model", None) is User:
                # Without the menu of links to users' pages, which few may open.
                field.widget = getattr(field.widget, "widget", field.widget)
                # Someone who has left stays on the records that they had.
                holder = User.objects.filter(pk=getattr(obj, f"{name}_id", 0) or 0)
                field.queryset = self.workers() | holder
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["show_save_and_add_another"] = False
        if (record := kwargs.get("obj")) is not None:
            context.update(self.page_context(request, record), panels=self.panels)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        protected += [f"{each}: {why}" for each in objs if (why := reliance.why_it_stays(each))]
        # A lacking permission would be shown instead, and is not the reason.
        return listed, counts, set() if protected else lacking, protected

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        record = context["object"]
        if why := reliance.why_it_stays(record):
            self.message_user(request, why, messages.ERROR)
            return redirect(self.url("change", record.pk))
        return super().render_delete_form(request, context)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = storable(search_term).strip()
        fields = self.get_search_fields(request)
        if not (term and fields):
            return queryset, False
        every_word = searches.every_word(self.model, _words(term), fields)
        matches = searches.united(self.model, every_word | self.also_matching(term))
        return queryset.filter(matches), False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[paging.Listing]:
        return paging.Listing

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **more: Any
    ) -> paging.Pages:
        # A list and an autocomplete field name the page differently.
        return paging.Pages(queryset, per_page, request.GET.get("p") or request.GET.get("page", ""))

    def get_urls(self) -> list[URLPattern]:
        own = [
            self.route(f"export.{each}", partial(self.export_list, extension=each), each)
            for each in exports.FORMATS
        ]
        return [*own, *super().get_urls()]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        if "_popup" not in request.GET:
            for extension, label in exports.FORMATS.items():
                name = f"export_{extension}"
                actions[name] = (partial(RecordAdmin.export_rows, extension=extension), name, label)
        return actions

    def export_list(self, request: HttpRequest, extension: str) -> Any:
        """Every page of the list, as it is searched, filtered and sorted."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        try:
            rows = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            return redirect(self.url("changelist"))
        return self.export_rows(request, rows, extension)

    def export_rows(self, request: HttpRequest, rows: QuerySet[Any], extension: str) -> Any:
        paths = [*exports.columns(self.model), *self.also_exported, *self.computed_columns()]
        return exports.download(rows, paths, extension)

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        guarded: Callable[..., HttpResponse] = self.admin_site.admin_view(view)
        return path(pattern, guarded, name=self._url_name(name))

    def url(self, name: str, *args: object) -> str:
        return reverse(f"admin:{self._url_name(name)}", args=args)

    def record_to_change(self, request: HttpRequest, object_id: str) -> Any:
        """The record behind a button. Looked up through `get_queryset`, so members only."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        record = self.get_object(request, object_id)
        if record is None:
            raise Http404
        if not self.has_change_permission(request, record):
            raise PermissionDenied
        return record

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        """A page of our own inside the admin's shell."""
        shell = {**self.admin_site.each_context(request), "opts": self.opts}
        return TemplateResponse(request, template, {**shell, **context})

    def _url_name(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"


class NoAdding:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class NoDeleting:
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class LogAdmin(NoAdding, NoDeleting, RecordAdmin):
    """Records that the system writes, and people only read."""

    ordering = ("-pk",)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SuperuserOnly:
    """For pages that hand out access: no role or permission opens them."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)
