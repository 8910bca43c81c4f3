"""Datasets and analyses. They are made, and read in full, on their own pages."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core.console import columns
from balcao.core.console.admin_base import LogAdmin
from balcao.core.console.columns import Colour
from consultor.admin.members import MembersOnly, SessionFilter
from consultor.models import Analysis, Dataset

COLOURS: dict[str, Colour] = {
    Dataset.State.PENDING: Colour.ORANGE,
    Dataset.State.DONE: Colour.GREEN,
    Dataset.State.FAILED: Colour.RED,
}
CREATED = columns.when("created_at", _("created"))


class JobAdmin(MembersOnly, LogAdmin):
    # The stored preview or result, which a list has no use for.
    bulky: str

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer(self.bulky)

    @admin.display(description=_("state"), ordering="state")
    def standing(self, job: Dataset | Analysis) -> str:
        return columns.badge(job.get_state_display(), COLOURS[job.state])

    @admin.display(description=_("details"))
    def details(self, job: Dataset | Analysis) -> str:
        page = reverse(f"consultor:{job._meta.model_name}", args=[job.pk])
        return columns.link(page, pgettext_lazy("verb", "Open"))


@admin.register(Dataset)
class DatasetAdmin(JobAdmin):
    bulky = "preview"
    empty_hint = _("Attach a spreadsheet in a session's chat, or upload it in the Data tab.")
    list_display = ("name", "sheet", "standing", CREATED, "in_session", "details")
    list_filter = (SessionFilter, "state")
    list_select_related = ("session",)
    search_fields = ("name", "session__company")
    readonly_fields = ("standing", "file_size", "details")
    fields = (
        ("name", "sheet"),
        ("standing", "file_size"),
        "error",
        ("session", "created_at"),
        "details",
    )

    @admin.display(description=_("size"))
    def file_size(self, dataset: Dataset) -> str:
        return filesizeformat(dataset.size)


@admin.register(Analysis)
class AnalysisAdmin(JobAdmin):
    bulky = "result"
    empty_hint = _("Run an analysis on a spreadsheet in a session's Data tab.")
    list_display = ("title", "dataset", "standing", CREATED, "in_session", "details")
    list_filter = (SessionFilter, "state")
    list_select_related = ("session", "dataset")
    search_fields = ("title", "method", "dataset__name", "session__company")
    readonly_fields = ("standing", "details")
    fields = (
        ("title", "standing"),
        *("dataset", "evidence", "error"),
        ("session", "computed_on"),
        "details",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(Analysis.IS_UNANSWERED)
