"""Connections. No header's value reaches a page, not even one that was just typed."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminPasswordToggleWidget, UnfoldAdminTextInputWidget

from balcao.core import failures
from balcao.core.console import columns
from balcao.core.console.admin_base import RecordAdmin
from balcao.core.console.columns import Colour
from balcao.core.text.normalising import storable
from gatte.flows.models import Connection
from gatte.flows.rules import replies
from gatte.flows.rules.requests import Request
from gatte.flows.services import connections, lookups

BLANK_ROWS = 2
FIELDS_SHOWN = 100


class ConnectionForm(forms.ModelForm[Connection]):
    # The names of the two fields of each header.
    rows: Sequence[tuple[str, str]] = ()

    def clean(self) -> None:
        super().clean()
        self.headers: dict[str, str | None] = {}
        for row in self.rows:
            name, value = (self.cleaned_data.get(each) for each in row)
            if name in self.headers or (value and not name):
                self.add_error(row[0], _("Give each header a name of its own."))
            elif name:
                self.headers[name] = value or None

    def ask_again(self) -> None:
        """A form that comes back has lost what was typed, and a blank would keep the old value."""
        for _name, value in self.rows if self.errors else ():
            if self.data.get(value):
                self.add_error(value, _("Enter it again: a secret is never sent back to a page."))


class PathForm(forms.Form):
    path = forms.RegexField(
        r"^[/?][^#]*$",
        label=_("Path to ask"),
        strip=True,
        required=False,
        max_length=1000,
        help_text=_("What a step would ask, with real values, such as /clientes/123."),
        error_messages={"invalid": _("Start it with / or ?, and leave out any #.")},
        widget=UnfoldAdminTextInputWidget({"autofocus": True}),
    )


def _rows(connection: Connection | None) -> dict[tuple[str, str], str]:
    """The two fields of each row, and the stored header that it shows."""
    stored = sorted(connection.headers) if connection else []
    return {
        (f"header_{n}", f"secret_{n}"): name for n, name in enumerate(stored + [""] * BLANK_ROWS)
    }


@admin.register(Connection)
class ConnectionAdmin(RecordAdmin):
    empty_hint = _(
        "Add your ERP or another system that answers in JSON, for flows to look things up."
    )
    list_display = ("name", "base_url", "health", "failure")
    list_filter = ("is_failing",)
    search_fields = ("name", "base_url")
    readonly_fields = ("failure",)

    def get_fieldsets(self, request: HttpRequest, obj: Connection | None = None) -> Any:
        failure = ("failure",) if obj and obj.last_error else ()
        about = _(
            "Sent with every request, such as Authorization with “Bearer …”. Values are "
            "encrypted and never shown. A blank value keeps the saved one. To remove a header, "
            "clear its name."
        )
        return (
            (None, {"fields": ("name", "base_url", *failure)}),
            (_("Secret headers"), {"fields": list(_rows(obj)), "description": about}),
        )

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        declared: dict[str, Any] = {"rows": list(_rows(obj))}
        for (name, value), stored in _rows(obj).items():
            declared[name] = forms.CharField(
                label=_("Header"),
                required=False,
                initial=stored,
                widget=UnfoldAdminTextInputWidget({"autocomplete": "off"}),
            )
            hint = _("Saved") if stored else ""
            attributes = {"autocomplete": "new-password", "placeholder": hint}
            declared[value] = forms.CharField(
                label=_("Value"), required=False, widget=UnfoldAdminPasswordToggleWidget(attributes)
            )
        kwargs["form"] = type("ConnectionForm", (ConnectionForm,), declared)
        return super().get_form(request, obj, change, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["adminform"].form.ask_again()
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Connection, form: Any, change: bool) -> None:
        connections.save(obj, form.headers)

    def page_context(self, request: HttpRequest, record: Connection) -> dict[str, Any]:
        return {"links": [{"label": _("Test the connection"), "url": self.url("test", record.pk)}]}

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<str:object_id>/test/", self.test_view, "test"), *super().get_urls()]

    def test_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        connection = self.record_to_change(request, object_id)
        form = PathForm(request.POST if request.method == "POST" else None)
        return self.page(
            request,
            "gatte/flows/connection_test.html",
            title=_("Test the connection"),
            subject=f"GET {connection.base_url}",
            button=_("Send a test"),
            original=connection,
            form=form,
            back=self.url("change", connection.pk),
            **(_tried(connection, form.cleaned_data["path"]) if form.is_valid() else {}),
        )

    @admin.display(description=_("state"))
    def health(self, connection: Connection) -> str:
        return columns.badge(_("Failing"), Colour.RED) if connection.is_failing else "-"

    @admin.display(description=_("latest error"))
    def failure(self, connection: Connection) -> str:
        if connection.last_error_at is None:
            return "-"
        when = columns.short_time(connection.last_error_at)
        return f"{when} · {failures.told(connection.last_error)}"


def _tried(connection: Connection, path: str) -> dict[str, Any]:
    try:
        reply = lookups.ask(connection.name, Request("GET", path), str(uuid4()))
    except lookups.Failed as failure:
        return {"failure": failures.told(str(failure))}
    found = [
        (storable(name), Truncator(storable(json.dumps(value, ensure_ascii=False))).chars(200))
        for name, value in islice(replies.fields(reply), FIELDS_SHOWN + 1)
    ]
    return {"found": found[:FIELDS_SHOWN], "has_more": len(found) > FIELDS_SHOWN}
