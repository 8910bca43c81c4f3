"""Completed flows, to search and to export."""

import datetime as dt
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, exports, filters
from balcao.core.console.admin_base import LogAdmin
from balcao.core.tables import sheets
from gatte.contacts.services import contacts, search
from gatte.flows.models import FlowRun
from gatte.flows.rules.definition import Type
from gatte.flows.services import runs, versions


def _titles() -> dict[str, str]:
    """Of the flows that were ever completed, as some are no longer published."""
    names = runs.completed().order_by("flow").values_list("flow", flat=True).distinct()
    published = versions.current().flows
    return {name: published[name].title if name in published else name for name in names}


@admin.register(FlowRun)
class FlowRunAdmin(LogAdmin):
    empty_hint = _("Each time a customer finishes one of the bot's flows, their answers come here.")
    list_display = ("title", "contact", "summary", columns.when("created_at", _("ended")))
    list_filter = (filters.among("flow", _titles), "created_at")
    list_select_related = ("contact",)
    search_fields = ("words", "title", *search.contact_fields())
    search_help_text = _("Any answer, or a name or phone")
    fields = ("title", "contact", "conversation", "created_at")
    panels = ("gatte/flows/answers.html",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[FlowRun]:
        return runs.completed().order_by(*self.ordering)

    def also_matching(self, term: str) -> Q:
        return search.by_address(term)

    def page_context(self, request: HttpRequest, record: FlowRun) -> dict[str, Any]:
        return {"entries": runs.entries(record)}

    def export_rows(self, request: HttpRequest, rows: QuerySet[Any], extension: str) -> Any:
        phone = exports.Computed(
            _("Contact's phone"), lambda run: contacts.phone(run.contact), "contact__identities"
        )
        fields = ("id", "title", "created_at", "contact")
        return exports.download(rows, [*fields, phone, *_answer_columns(rows)], extension)

    @admin.display(description=_("answers"))
    def summary(self, run: FlowRun) -> str:
        said = " · ".join(f"{each.label}: {each.shown}" for each in runs.entries(run) if each.shown)
        return format_html('<span class="excerpt">{}</span>', Truncator(said).chars(140))


def _answer_columns(rows: QuerySet[FlowRun]) -> list[exports.Computed]:
    """One for each slot, under its latest label. Flows that agree on both share the column."""
    labels: dict[tuple[str, str], str] = {}
    made: set[str] = set()
    for flow, questions, results in rows.order_by("-pk").values_list(
        "flow", "questions", "results"
    ):
        made.update(results)
        for each in questions:
            labels.setdefault((flow, each["slot"]), each["label"])
    flows: dict[tuple[str, str], set[str]] = {}
    for (flow, slot), label in labels.items():
        flows.setdefault((slot, label), set()).add(flow)
    titles = [label for _slot, label in flows]
    asked = [
        exports.Computed(
            label if titles.count(label) == 1 else f"{label} ({slot})", partial(_cell, slot, names)
        )
        for (slot, label), names in flows.items()
    ]
    return asked + [
        exports.Computed(label, partial(_result, name))
        for name, label in runs.RESULTS.items()
        if name in made
    ]


def _result(name: str, run: FlowRun) -> sheets.Value:
    return str(run.results.get(name, ""))


def _cell(slot: str, flows: set[str], run: FlowRun) -> sheets.Value:
    """Numbers and dates stay such."""
    entry = runs.answer(run, slot) if run.flow in flows else None
    if entry is None or entry.plain is None:
        return None
    if entry.type is Type.DATE:
        return dt.date.fromisoformat(str(entry.plain))
    if entry.type is Type.DATETIME:
        return timezone.make_naive(dt.datetime.fromisoformat(str(entry.plain)))
    return entry.plain if entry.type is Type.NUMBER else entry.shown
