"""The files that `say` steps send."""

from functools import partial
from pathlib import PurePath
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminTextInputWidget

from balcao.core.console.admin_base import RecordAdmin
from balcao.core.records.services import uploads
from balcao.core.turns.services import files
from gatte.flows.models import FlowFile
from gatte.flows.services import uses


class FileForm(forms.ModelForm[FlowFile]):
    upload = forms.FileField(label=_("File"), widget=UnfoldAdminFileFieldWidget)
    name = forms.CharField(
        label=_("Name"),
        required=False,
        help_text=_("As the customer gets it. Left blank, it is the file's own."),
        widget=UnfoldAdminTextInputWidget,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["upload"].required = False
            self.fields["upload"].help_text = _("Choose one only to replace the saved file.")

    def clean_name(self) -> str:
        """The extension tells the customer's phone how to open it."""
        upload = self.cleaned_data.get("upload")
        own = upload.name if upload else self.instance.name
        name: str = " ".join((self.cleaned_data["name"] or own).replace("/", " ").split())
        extension = PurePath(own).suffix
        return name if name.lower().endswith(extension.lower()) else name + extension


@admin.register(FlowFile)
class FlowFileAdmin(RecordAdmin):
    empty_hint = _("Add a price list, a form or a picture, for a flow's message to send.")
    form = FileForm
    fields = ("upload", "name")
    list_display = ("name", "used_in")
    search_fields = ("name",)

    def save_model(self, request: HttpRequest, obj: FlowFile, form: Any, change: bool) -> None:
        if upload := form.cleaned_data["upload"]:
            uploads.check_size(upload)
            _discard(obj)
            obj.file = upload
        obj.save()

    def delete_model(self, request: HttpRequest, obj: FlowFile) -> None:
        obj.delete()
        _discard(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[FlowFile]) -> None:
        for each in queryset:
            self.delete_model(request, each)

    def page_context(self, request: HttpRequest, record: FlowFile) -> dict[str, Any]:
        return {"links": [{"label": _("Download"), "url": self.url("download", record.pk)}]}

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<str:object_id>/download/", self.download, "download"),
            *super().get_urls(),
        ]

    def download(self, request: HttpRequest, object_id: str) -> Any:
        record = self.record_to_change(request, object_id)
        try:
            content = record.file.open("rb")
        except FileNotFoundError:
            raise Http404 from None
        return FileResponse(
            content,
            filename=record.name,
            as_attachment=True,
            content_type=files.BINARY,
            headers=files.HEADERS,
        )

    @admin.display(description=_("used in"))
    def used_in(self, record: FlowFile) -> str:
        return ", ".join(uses.places(record)) or "-"


def _discard(record: FlowFile) -> None:
    if record.file:
        transaction.on_commit(partial(record.file.storage.delete, str(record.file)))
